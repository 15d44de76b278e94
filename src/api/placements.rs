//! The result of `place`.

use serde::Serialize;

use crate::diagnostic::{Diagnostic, Ref};
use crate::eval::{Advice, Reason, Unchecked};
use crate::model::{KnownEvent, Labels, SchedulerMessage, Taint, Toleration};
use crate::text::Text;

/// What `place` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Placements {
    /// In the order of their first workloads.
    pub placements: Vec<Placement>,
    /// How many workloads a brief answer leaves out. Each runs or is idle, and is not evicted. Absent when 0.
    #[serde(skip_serializing_if = "is_zero")]
    #[cfg_attr(test, ts(type = "number", optional))]
    pub omitted: usize,
    /// Of what the input shows running somewhere, soonest first.
    pub evictions: Vec<Eviction>,
    /// What the scheduler said, each distinct message once. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<SchedulerMessage>", optional))]
    pub messages: Vec<SchedulerMessage>,
    /// The other events, and what kubectl printed, each once for each object. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<KnownEvent>", optional))]
    pub events: Vec<KnownEvent>,
    /// About the taints of known origin that block or evict something. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<Advice>", optional))]
    pub advice: Vec<Advice>,
    pub diagnostics: Vec<Diagnostic>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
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
    /// Where nothing is `allowed`, the places in `workloads` of those that need no target: they have finished, want no
    /// replicas, or run on targets that are not in the input. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<number>", optional))]
    pub idle: Vec<usize>,
    /// In force, injected ones included.
    pub tolerations: Vec<Toleration>,
    /// In force, after admission. Absent when empty.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    #[cfg_attr(test, ts(type = "Record<string, string>", optional))]
    pub node_selector: Labels,
    /// Where the scheduler would allow them now, and where they run and are not evicted. Best first.
    pub allowed: Vec<Text>,
    /// False where only some of `allowed` are taken, by scores or by a test that is not evaluated. Otherwise absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "false", optional))]
    pub exact: Option<bool>,
    /// Where they cannot be placed. That evicts nothing that runs there.
    pub blocked: Vec<Blocked>,
    /// Where they are evicted if they run there, soonest first.
    pub evicted_from: Vec<EvictedFrom>,
    /// What could keep them off the `allowed` targets, and was not checked. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<Unchecked>", optional))]
    pub unchecked: Vec<Unchecked>,
}

impl Placement {
    /// About how long its targets and reasons are as JSON. A reason's facts are taken to be as long as its summary.
    pub(super) fn bytes(&self) -> usize {
        let lists = self.blocked.iter().map(|own| &own.targets).chain(self.evicted_from.iter().map(|own| &own.targets));
        let names: usize = lists.chain([&self.allowed]).flatten().map(|name| name.len() + 3).sum();
        names + self.blocked.iter().flat_map(|own| &own.reasons).map(|own| 2 * own.summary().len() + 60).sum::<usize>()
    }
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
    /// No other target allows it, or takes its replacement.
    pub stranded: bool,
    /// Other targets allow it, and each would evict it too. Absent when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(type = "true", optional))]
    pub evicted_everywhere: bool,
}
