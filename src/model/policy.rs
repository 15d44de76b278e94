use serde::Serialize;

use super::{Condition, ConditionState, Requirement, Taint};
use crate::text::Text;

/// What a rule does to a taint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Add,
    Remove,
}

/// Whether a policy's conditions call for adding its taints, and for removing them. If both, removal wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub adds: bool,
    pub removes: bool,
}

/// An object that adds and removes the taints of targets by their conditions.
pub(crate) trait TaintPolicy {
    fn target_kind(&self) -> &'static str;
    fn selector(&self) -> &[Requirement];
    fn taints(&self) -> &[Taint];
    /// Those that it looks at, in the order written, repeats included.
    fn condition_types(&self) -> Vec<&Text>;
    /// A state of one of its conditions that does not keep it from firing.
    fn telling_state(&self, condition_type: &str) -> ConditionState;
    /// For a target that it selects.
    fn decide(&self, conditions: &[Condition]) -> Decision;

    /// Whether it only reports what it would do.
    fn is_dry_run(&self) -> bool {
        false
    }

    /// Whether deleting it takes its taints away. Its controller then gets a last run, with it marked as deleting.
    fn cleans_up(&self) -> bool {
        false
    }
}
