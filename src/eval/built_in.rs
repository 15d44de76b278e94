//! The taints that a platform manages by itself, as rows of a table.

use super::{Cause, Ledger};
use crate::model::{Action, Effect, STATUSES, Taint, Target};

pub(crate) struct BuiltIn {
    /// As a `Cause` names it.
    pub name: &'static str,
    pub key: &'static str,
    pub effect: Effect,
    pub when: When,
}

/// When a built-in taint is added and removed.
#[derive(Clone, Copy)]
pub(crate) enum When {
    /// Added while any entry of the condition has the status, and removed otherwise.
    Any { condition: &'static str, status: &'static str },
    /// Added when the first entry of `Ready`, or of what the kind has in its place, has the status, and removed when it has another of the three.
    Ready {
        status: &'static str,
        /// What a missing `Ready` does to it.
        when_absent: Option<Action>,
        /// The key of a taint that this one is swapped for. The swap writes this one afresh, without its value.
        replaces: Option<&'static str>,
    },
    /// Added while `spec.unschedulable` is set, and removed otherwise.
    Cordoned,
}

impl BuiltIn {
    pub fn taint(&self) -> Taint {
        Taint::new(self.key, "", self.effect.clone())
    }

    pub fn manages(&self, taint: &Taint) -> bool {
        *self.key == *taint.key && self.effect == taint.effect
    }

    pub fn action(&self, target: &Target) -> Option<Action> {
        let add_if = |holds| if holds { Action::Add } else { Action::Remove };
        match self.when {
            _ if self.is_undecided(target) => None,
            When::Any { condition, status } => Some(add_if(target.statuses(condition).any(|seen| **seen == *status))),
            When::Cordoned => Some(add_if(target.unschedulable)),
            When::Ready { status, when_absent, .. } => match target.ready() {
                Some(seen) => STATUSES.contains(&seen).then(|| add_if(seen == status)),
                None => when_absent,
            },
        }
    }

    /// Whether the input leaves out what the rule looks at.
    #[inline]
    pub fn is_undecided(&self, target: &Target) -> bool {
        match self.when {
            When::Any { condition, .. } => target.unknown.conditions && target.statuses(condition).next().is_none(),
            When::Ready { .. } => target.unknown.conditions && target.ready().is_none(),
            When::Cordoned => target.unknown.cordon && !target.unschedulable,
        }
    }

    fn is_swapped_in(&self, target: &Target) -> bool {
        let When::Ready { replaces: Some(key), .. } = self.when else { return false };
        target.taints.iter().any(|taint| taint.effect == self.effect && *taint.key == *key)
    }
}

/// A table of rules, listed in a ledger.
#[derive(Clone, Copy)]
pub(crate) struct BuiltIns {
    rules: &'static [BuiltIn],
    first_listing: usize,
}

impl BuiltIns {
    pub fn list(rules: &'static [BuiltIn], ledger: &mut Ledger) -> Self {
        let first_listing = ledger.len();
        for (turn, rule) in (first_listing..).zip(rules) {
            ledger.list(rule.taint(), Cause::BuiltIn { name: rule.name.into() }, turn);
        }
        Self { rules, first_listing }
    }

    pub fn act(self, target: &Target, ledger: &mut Ledger) {
        for (listing, rule) in (self.first_listing..).zip(self.rules) {
            let Some(action) = rule.action(target) else { continue };
            if action == Action::Add && rule.is_swapped_in(target) {
                ledger.act(listing, Action::Remove);
            }
            ledger.act(listing, action);
        }
    }
}
