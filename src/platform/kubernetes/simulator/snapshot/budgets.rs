//! PodDisruptionBudgets, with the numbers that the disruption controller writes in their status.

use super::super::super::resources::Budget;
use super::super::ids::{OwnerId, SelectorId};
use crate::collections::HashMap;
use crate::diagnostic::Key;
use crate::model::Resource;

/// What the disruption controller finds above a pod.
#[derive(Clone, Debug)]
pub enum Scale {
    /// The pod has no controller.
    Unmanaged,
    /// Its controller, such as a Job or a DaemonSet, has no scale.
    Lacking,
    /// Whether its controller's kind has a scale is not known.
    Unknown,
    Of(Key, u64),
    /// Its controller is not in the input, which has that many of its pods.
    Counted(Key, u64),
}

#[derive(Debug)]
pub struct BudgetInfo<'w> {
    pub object: &'w Resource,
    pub spec: &'w Budget,
    pub selector: SelectorId,
    /// Of the pods that it selects.
    pub owners: Vec<OwnerId>,
    /// The replicas of each of their controllers.
    scales: HashMap<Key, u64>,
    /// Its status knows more of those than the rest of the input does.
    trusts_status: bool,
    /// An owner that has no scale, or is not known to have one.
    pub unscaled: Option<OwnerId>,
}

impl<'w> BudgetInfo<'w> {
    pub fn new(object: &'w Resource, spec: &'w Budget, selector: SelectorId) -> Self {
        let (owners, scales, trusts_status, unscaled) = Default::default();
        Self { object, spec, selector, owners, scales, trusts_status, unscaled }
    }

    /// Notes the owner of a pod that it selects.
    pub fn cover(&mut self, owner: OwnerId, scale: &Scale) {
        self.owners.extend((self.owners.last() != Some(&owner)).then_some(owner));
        let has_status = self.spec.expected_pods.is_some_and(|count| count > 0);
        self.trusts_status |= has_status && matches!(scale, Scale::Unknown | Scale::Counted(..));
        match scale {
            Scale::Unmanaged => {}
            Scale::Unknown if has_status => {}
            Scale::Lacking | Scale::Unknown => _ = self.unscaled.get_or_insert(owner),
            Scale::Of(controller, replicas) | Scale::Counted(controller, replicas) => {
                _ = self.scales.insert(controller.clone(), *replicas)
            }
        }
    }

    /// The replicas of those controllers of its pods that have a scale.
    pub fn replicas(&self) -> u64 {
        self.scales.values().sum::<u64>().max(self.spec.expected_pods.filter(|_| self.trusts_status).unwrap_or(0))
    }

    /// How many pods must stay healthy. Nothing if that cannot be worked out, and then it allows no eviction.
    pub fn desired_healthy(&self) -> Option<u64> {
        self.spec.desired_healthy(Some(self.replicas()).filter(|expected| *expected > 0 && self.unscaled.is_none()))
    }

    pub fn disruptions_allowed(&self, healthy: u64) -> u64 {
        self.desired_healthy().map_or(0, |desired| healthy.saturating_sub(desired))
    }
}
