//! What is particular to Karmada.

use super::built_in::{BuiltIn, Trigger};
use crate::model::Effect;

/// Karmada restores these after any change, so they have the last word over policies.
pub(super) const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "cluster-not-ready",
        key: "cluster.karmada.io/not-ready",
        effect: Effect::NoSchedule,
        trigger: Trigger::Ready { status: "False", when_absent: true, replaces: None },
    },
    BuiltIn {
        name: "cluster-unreachable",
        key: "cluster.karmada.io/unreachable",
        effect: Effect::NoSchedule,
        trigger: Trigger::Ready { status: "Unknown", when_absent: false, replaces: None },
    },
];
