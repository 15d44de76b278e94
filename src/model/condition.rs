use super::Operator;
use crate::source::Site;
use crate::text::Text;

pub(crate) const READY: &str = "Ready";
pub(crate) const STATUSES: &[&str] = &["True", "False", "Unknown"];

/// The condition types that Karmada itself writes.
pub(crate) const CLUSTER_CONDITIONS: &[&str] = &[READY, "CompleteAPIEnablements", "ServiceDomainNameResolutionReady"];
/// The condition types that give a node a taint.
pub(crate) const NODE_CONDITIONS: &[&str] =
    &[READY, "MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable"];

/// One entry of `status.conditions`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub condition_type: Text,
    pub status: Text,
}

/// One entry of `addOnConditions` or `removeOnConditions`.
#[derive(Clone, Debug)]
pub(crate) struct MatchCondition {
    pub condition_type: Text,
    pub operator: Operator,
    pub status_values: Vec<Text>,
    /// Of the condition type.
    pub site: Site,
}
