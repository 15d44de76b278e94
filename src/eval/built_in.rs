//! The taints that a platform manages by itself, as rows of a table.

use super::{Action, karmada, kubernetes};
use crate::model::{Effect, Machine, Platform, STATUSES, Taint};

pub(crate) struct BuiltIn {
    /// As a `Cause` names it.
    pub name: &'static str,
    pub key: &'static str,
    pub effect: Effect,
    pub trigger: Trigger,
}

/// When a built-in taint is added and removed.
#[derive(Clone, Copy)]
pub(crate) enum Trigger {
    /// Added while any entry of the condition has the status, and removed otherwise.
    Any { condition: &'static str, status: &'static str },
    /// Added when the first `Ready` entry has the status, and removed when it has another of the three.
    Ready {
        status: &'static str,
        /// Whether a missing `Ready` adds it. Otherwise that leaves it alone.
        when_absent: bool,
        /// The key of a taint that this one is swapped for. The swap writes this one afresh, without its value.
        replaces: Option<&'static str>,
    },
    /// Added while `spec.unschedulable` is set, and removed otherwise.
    Cordoned,
}

pub(crate) const PLATFORMS: [Platform; 2] = [Platform::Karmada, Platform::Kubernetes];

pub(crate) fn of(platform: Platform) -> &'static [BuiltIn] {
    match platform {
        Platform::Karmada => karmada::BUILT_IN,
        Platform::Kubernetes => kubernetes::BUILT_IN,
    }
}

impl BuiltIn {
    pub fn action(&self, machine: &Machine) -> Option<Action> {
        let add_if = |holds| if holds { Action::Add } else { Action::Remove };
        match self.trigger {
            Trigger::Any { condition, status } => {
                Some(add_if(machine.statuses(condition).any(|seen| **seen == *status)))
            }
            Trigger::Cordoned => Some(add_if(machine.unschedulable)),
            Trigger::Ready { status, when_absent, .. } => match machine.ready() {
                Some(seen) => STATUSES.contains(&seen).then(|| add_if(seen == status)),
                None => when_absent.then_some(Action::Add),
            },
        }
    }

    pub fn is_swapped_in(&self, machine: &Machine) -> bool {
        let Trigger::Ready { replaces: Some(key), .. } = self.trigger else { return false };
        machine.taints.iter().any(|taint| taint.effect == self.effect && *taint.key == *key)
    }
}

/// The rule whose taint this is.
pub(crate) fn managing(platform: Platform, taint: &Taint) -> Option<&'static BuiltIn> {
    of(platform).iter().find(|rule| *rule.key == *taint.key && rule.effect == taint.effect)
}
