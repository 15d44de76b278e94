//! The taints that Karmada gives a cluster by itself.

use super::names::{NOT_READY, UNREACHABLE};
use crate::eval::built_in::{BuiltIn, When};
use crate::model::{Action, Effect, Taint};

/// Karmada restores these after any change, so they have the last word over policies.
pub(super) const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "cluster-not-ready",
        key: NOT_READY,
        effect: Effect::NoSchedule,
        when: When::Ready { status: "False", when_absent: Some(Action::Add), replaces: None },
    },
    BuiltIn {
        name: "cluster-unreachable",
        key: UNREACHABLE,
        effect: Effect::NoSchedule,
        when: When::Ready { status: "Unknown", when_absent: None, replaces: None },
    },
];

/// The rule whose taint this is.
pub(super) fn managing(taint: &Taint) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|rule| rule.manages(taint))
}
