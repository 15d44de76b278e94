//! The result of `place`.

use serde::Serialize;

use super::reason::Reason;
use crate::diagnostic::{Diagnostic, Ref};
use crate::eval::Advice;
use crate::model::{Labels, SchedulerMessage, Taint, Toleration};
use crate::text::Text;

/// What `place` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Placements {
    /// In the order of their first workloads.
    pub placements: Vec<Placement>,
    /// Of what the input shows running somewhere, soonest first.
    pub evictions: Vec<Eviction>,
    /// What the scheduler said, each distinct message once. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<SchedulerMessage>", optional))]
    pub messages: Vec<SchedulerMessage>,
    /// About the taints of known origin that block or evict something. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<Advice>", optional))]
    pub advice: Vec<Advice>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Where some workloads may run. Workloads that place alike share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Placement {
    pub workloads: Vec<Ref>,
    /// The places in `workloads` of the pods that have no node. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<number>", optional))]
    pub pending: Vec<usize>,
    /// The other workloads that have an owner. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<Owned>", optional))]
    pub owners: Vec<Owned>,
    /// In force, injected ones included.
    pub tolerations: Vec<Toleration>,
    /// In force, after admission. Absent when empty.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    #[cfg_attr(test, ts(type = "Record<string, string>", optional))]
    pub node_selector: Labels,
    /// Best first.
    pub allowed: Vec<Text>,
    /// False where only some of `allowed` are taken, by scores or by a test that is not evaluated. Otherwise absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "false", optional))]
    pub exact: Option<bool>,
    /// Where they cannot be placed. That evicts nothing that runs there.
    pub blocked: Vec<Blocked>,
    /// Where they are evicted if they run there, soonest first.
    pub evicted_from: Vec<EvictedFrom>,
}

/// Workloads with one owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Owned {
    /// The topmost that the input shows.
    pub owner: Ref,
    /// Their places in the placement's `workloads`.
    pub workloads: Vec<usize>,
}

/// Targets that refuse a workload for the same reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Blocked {
    pub targets: Vec<Text>,
    pub reasons: Vec<Reason>,
}

/// Targets that evict a workload at the same time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EvictedFrom {
    pub targets: Vec<Text>,
    pub after_seconds: i64,
}

/// A running workload that a taint evicts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Eviction {
    pub workload: Ref,
    pub target: Text,
    #[cfg_attr(test, ts(type = "TargetKind"))]
    pub target_kind: &'static str,
    pub taint: Taint,
    /// Whole seconds from now, at the earliest.
    pub after_seconds: i64,
    /// No other target allows it.
    pub stranded: bool,
    /// Other targets allow it, and each would evict it too. Absent when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(type = "true", optional))]
    pub evicted_everywhere: bool,
}
