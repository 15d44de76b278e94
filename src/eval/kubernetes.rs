//! What is particular to Kubernetes.

use super::built_in::{BuiltIn, Trigger};
use super::tolerating::{NANOS, Timed, Tolerations};
use crate::model::{Effect, READY, Taint, Toleration, TolerationOperator};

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

/// The taints that every pod bears for a while, unless it says otherwise.
pub(crate) const TOLERATED_BY_DEFAULT: [&str; 2] = [NOT_READY, UNREACHABLE];
const DEFAULT_SECONDS: i64 = 300;

fn exists(key: &str, effect: Effect, toleration_seconds: Option<i64>) -> Toleration {
    let operator = Some(TolerationOperator::Exists);
    Toleration { key: Some(key.into()), operator, value: None, effect: Some(effect), toleration_seconds }
}

/// Admission looks at key and effect alone, so a toleration that matches nothing can still keep the default out.
pub(crate) fn suppresses_default(toleration: &Toleration, key: &str) -> bool {
    toleration.key.as_deref().is_none_or(|own| own == key)
        && matches!(toleration.effect, None | Some(Effect::NoExecute))
}

/// What the DaemonSet controller, and then admission, add to a pod.
pub(super) fn inject(tolerations: &mut Tolerations, daemon_set: Option<bool>) {
    if let Some(host_network) = daemon_set {
        let keys =
            [NOT_READY, UNREACHABLE, DISK_PRESSURE, MEMORY_PRESSURE, PID_PRESSURE, UNSCHEDULABLE, NETWORK_UNAVAILABLE];
        for key in keys.into_iter().filter(|key| host_network || *key != NETWORK_UNAVAILABLE) {
            let effect = if TOLERATED_BY_DEFAULT.contains(&key) { Effect::NoExecute } else { Effect::NoSchedule };
            add_or_replace(tolerations, exists(key, effect, None));
        }
    }
    for key in TOLERATED_BY_DEFAULT {
        if !tolerations.list.iter().any(|toleration| suppresses_default(toleration, key)) {
            tolerations.list.push(exists(key, Effect::NoExecute, Some(DEFAULT_SECONDS)));
            tolerations.injected_by.push(Some("DefaultTolerationSeconds admission"));
        }
    }
}

/// Each one that differs only in its seconds is replaced in place, and loses them.
fn add_or_replace(tolerations: &mut Tolerations, new: Toleration) {
    const BY: Option<&str> = Some("the DaemonSet controller");
    let mut replaced = false;
    for (old, by) in tolerations.list.iter_mut().zip(&mut tolerations.injected_by) {
        if (Toleration { toleration_seconds: None, ..old.clone() }) == new {
            (*by, replaced) = (old.toleration_seconds.take().and(BY), true);
        }
    }
    if !replaced {
        tolerations.list.push(new);
        tolerations.injected_by.push(BY);
    }
}

/// The fewest seconds, from when the controller sees the taint. Seconds that wrap around to a negative time are never.
pub(super) fn deadline<'t>(timed: &[Timed<'t, '_>]) -> Option<(&'t Taint, i64)> {
    let (taint, _, seconds) = timed.iter().min_by_key(|(.., seconds)| *seconds)?;
    let nanos = (*seconds).max(0).wrapping_mul(NANOS);
    (nanos >= 0).then_some((taint, nanos / NANOS))
}

/// How long a new node may go without a `Ready` condition before that counts as `Unknown`.
pub(crate) const STARTUP_GRACE_SECONDS: i64 = 60;

/// What admission gives every new node, beside the taints that its kubelet registers.
pub(crate) fn admission_taint() -> Taint {
    Taint::new(NOT_READY, "", Effect::NoSchedule)
}
