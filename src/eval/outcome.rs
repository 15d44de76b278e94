//! What one run of the controllers leaves of a target's taints.

use serde::Serialize;

use crate::model::{Action, Taint, Target};
use crate::text::Text;

/// The policy or built-in rule behind a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// A policy, such as a ClusterTaintPolicy.
    Policy { name: Text },
    /// A rule of the platform itself, such as `cluster-not-ready` or `node-disk-pressure`.
    BuiltIn { name: Text },
    /// In a fleet's events, a write that set the taints itself: the `caller`'s, or an `observed` one.
    Write { name: Text },
}

/// One difference between the taints before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Change {
    pub action: Action,
    pub taint: Taint,
    pub by: Cause,
}

/// One taint of one policy, by their places.
pub(crate) type PolicyTaint = (usize, usize);

/// The taint that made the API server refuse the policies' update.
#[derive(Clone, Debug)]
pub(crate) struct Voided {
    pub at: PolicyTaint,
    pub policy: Text,
    pub taint: Taint,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reconciled {
    pub taints: Vec<Taint>,
    pub changes: Vec<Change>,
    /// Those that the rules write on the target.
    pub annotations: Vec<(Text, Text)>,
    pub voided: Option<Voided>,
    /// Pairs of policies whose undefined order decided a taint.
    pub doubts: Vec<[PolicyTaint; 2]>,
}

impl Reconciled {
    pub fn unchanged(target: &Target) -> Self {
        Self { taints: target.taints.clone(), ..Self::default() }
    }

    /// The target as this run leaves it.
    pub fn applied_to(&self, target: &Target) -> Target {
        let mut target = Target { taints: self.taints.clone(), ..target.clone() };
        self.annotations.iter().for_each(|(key, value)| target.annotations.insert(key.clone(), value.clone()));
        target
    }
}
