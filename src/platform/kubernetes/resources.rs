//! The objects that a pod's placement depends on, beside nodes.

use std::fmt;

use super::names::{
    BUDGET, CLAIM, CSI_DRIVER, CSI_NODE, LIMIT_RANGE, NAMESPACE, PRIORITY_CLASS, QUOTA, RUNTIME_CLASS, STORAGE_CLASS,
    VOLUME,
};
use crate::collections::HashMap;
use crate::diagnostic::Key;
use crate::model::{Detail, Resource, ResourceList, Selector, Toleration};

/// What a Namespace's annotations say. One that does not parse is an error with its key.
#[derive(Debug)]
pub(super) struct Namespace {
    pub default_tolerations: Result<Vec<Toleration>, &'static str>,
    pub whitelist: Result<Vec<Toleration>, &'static str>,
    pub node_selector: Result<Selector, &'static str>,
}

#[derive(Debug)]
pub(super) struct RuntimeClass {
    /// The node selector and tolerations of its `scheduling`.
    pub scheduling: Option<(Selector, Vec<Toleration>)>,
    pub overhead: ResourceList,
}

#[derive(Debug)]
pub(super) struct PriorityClass {
    pub value: i64,
    pub is_global_default: bool,
    pub never_preempts: bool,
}

/// A PodDisruptionBudget.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Budget {
    /// Absent, it covers no pod.
    pub selector: Option<Selector>,
    pub min_available: Option<IntOrPercent>,
    pub max_unavailable: Option<IntOrPercent>,
    /// One of those two is a variable.
    pub has_variable: bool,
    /// Its `unhealthyPodEvictionPolicy` is `AlwaysAllow`.
    pub always_allows_unhealthy: bool,
    /// From its status.
    pub expected_pods: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IntOrPercent {
    Int(u64),
    Percent(u64),
}

impl Budget {
    /// How many pods must stay healthy. Nothing if that needs the number of `expected` ones, and it is not known.
    pub fn desired_healthy(&self, expected: Option<u64>) -> Option<u64> {
        match (self.min_available, self.max_unavailable) {
            (Some(IntOrPercent::Int(count)), _) => Some(count),
            (Some(percent), _) => expected.map(|expected| percent.of(expected)),
            (None, most) => expected.zip(most).map(|(expected, most)| expected.saturating_sub(most.of(expected))),
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (field, amount) = match (self.min_available, self.max_unavailable) {
            (Some(amount), _) => ("minAvailable", amount),
            (_, Some(amount)) => ("maxUnavailable", amount),
            _ => return out.write_str("neither minAvailable nor maxUnavailable"),
        };
        match amount {
            IntOrPercent::Int(count) => write!(out, "{field}: {count}"),
            IntOrPercent::Percent(percent) => write!(out, "{field}: {percent}%"),
        }
    }
}

impl IntOrPercent {
    /// A percentage rounds up.
    pub fn of(self, total: u64) -> u64 {
        match self {
            Self::Int(count) => count,
            Self::Percent(percent) => total.saturating_mul(percent).div_ceil(100),
        }
    }
}

/// A ResourceQuota.
#[derive(Debug)]
pub(super) struct Quota {
    pub hard: ResourceList,
    pub used: ResourceList,
    /// Each is about a label that has the name of the scope.
    pub scopes: Selector,
}

/// What a LimitRange gives each container, and the most that it allows one.
#[derive(Debug, Default)]
pub(super) struct LimitRange {
    pub requests: ResourceList,
    pub limits: ResourceList,
    pub max: ResourceList,
}

/// A ResourceSlice or a DeviceTaintRule.
#[derive(Debug)]
pub(super) struct Devices {
    /// It has a `NoExecute` taint.
    pub evicts: bool,
}

impl Devices {
    pub fn evicting(resources: &[Resource]) -> Option<&Resource> {
        resources.iter().find(|own| own.details.get::<Self>().is_some_and(|devices| devices.evicts))
    }
}

impl Detail for Quota {}
impl Detail for LimitRange {}
impl Detail for Devices {}
impl Detail for Namespace {}
impl Detail for RuntimeClass {}
impl Detail for PriorityClass {}
impl Detail for Budget {}

/// Finds an object by its key.
pub(super) type Lookup<'a, 'w> = &'a dyn Fn(&Key) -> Option<&'w Resource>;

/// The kinds on which the scheduling of pods depends, beside nodes.
pub(super) const DEPENDED_ON: &[&str] = &[
    NAMESPACE,
    RUNTIME_CLASS,
    PRIORITY_CLASS,
    BUDGET,
    CLAIM,
    VOLUME,
    STORAGE_CLASS,
    CSI_NODE,
    CSI_DRIVER,
    QUOTA,
    LIMIT_RANGE,
];

pub(super) fn index(resources: &[Resource]) -> HashMap<Key, &Resource> {
    resources.iter().filter(|own| DEPENDED_ON.contains(&&*own.id.kind)).map(|own| (own.id.key(), own)).collect()
}
