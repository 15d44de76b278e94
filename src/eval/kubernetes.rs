//! What is particular to Kubernetes.

use super::built_in::{BuiltIn, Trigger};
use crate::model::{Effect, READY};

pub(super) const NOT_READY: &str = "node.kubernetes.io/not-ready";
const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
const MEMORY_PRESSURE: &str = "node.kubernetes.io/memory-pressure";
const DISK_PRESSURE: &str = "node.kubernetes.io/disk-pressure";
const PID_PRESSURE: &str = "node.kubernetes.io/pid-pressure";
const NETWORK_UNAVAILABLE: &str = "node.kubernetes.io/network-unavailable";
const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";

const fn no_schedule(name: &'static str, key: &'static str, condition: &'static str, status: &'static str) -> BuiltIn {
    BuiltIn { name, key, effect: Effect::NoSchedule, trigger: Trigger::Any { condition, status } }
}

const fn no_execute(name: &'static str, key: &'static str, status: &'static str, other: &'static str) -> BuiltIn {
    let trigger = Trigger::Ready { status, when_absent: false, replaces: Some(other) };
    BuiltIn { name, key, effect: Effect::NoExecute, trigger }
}

pub(super) const BUILT_IN: &[BuiltIn] = &[
    no_schedule("node-not-ready", NOT_READY, READY, "False"),
    no_execute("node-not-ready", NOT_READY, "False", UNREACHABLE),
    no_schedule("node-unreachable", UNREACHABLE, READY, "Unknown"),
    no_execute("node-unreachable", UNREACHABLE, "Unknown", NOT_READY),
    no_schedule("node-memory-pressure", MEMORY_PRESSURE, "MemoryPressure", "True"),
    no_schedule("node-disk-pressure", DISK_PRESSURE, "DiskPressure", "True"),
    no_schedule("node-pid-pressure", PID_PRESSURE, "PIDPressure", "True"),
    no_schedule("node-network-unavailable", NETWORK_UNAVAILABLE, "NetworkUnavailable", "True"),
    BuiltIn { name: "node-unschedulable", key: UNSCHEDULABLE, effect: Effect::NoSchedule, trigger: Trigger::Cordoned },
];
