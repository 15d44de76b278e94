//! How nodes are drained, and how far that gets.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Ref;
use crate::text::Text;

/// How nodes are drained. The default is one at a time, with no fresh ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Drain {
    /// How many nodes at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub together: Option<NonZeroUsize>,
    /// As kubectl's `--force`: a pod with no controller is deleted too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub force: bool,
    /// For an upgrade: each drained node is deleted, and a fresh one like it joins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replace: Option<Replace>,
}

/// Whether a fresh node joins before or after the drain of the one that it replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Replace {
    Before,
    After,
}

/// How the drain of one node ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DrainedNode {
    pub name: Text,
    pub status: DrainStatus,
    /// The pods that keep it from being drained.
    pub left: Vec<LeftPod>,
    /// False where it could end otherwise, by chance or by something that an app has `unchecked`.
    pub exact: bool,
    /// It is drained only if what was not checked allows. `left` then has the pods that may stay. Otherwise absent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub unchecked: bool,
}

impl DrainedNode {
    pub(crate) fn is_surely_drained(&self) -> bool {
        self.status == DrainStatus::Drained && !self.unchecked
    }
}

/// How far the drain of a node gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DrainStatus {
    Drained,
    /// Some pod never goes.
    Blocked,
    /// kubectl cordons it, and evicts nothing.
    Refused,
    /// An earlier drain does not finish.
    NotReached,
}

/// A pod that keeps its node from being drained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct LeftPod {
    /// The name of one that is not in the input ends in `-*`.
    pub pod: Ref,
    pub app: Ref,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Ref>,
    /// A phrase of one line, whose subject is the pod.
    pub summary: String,
}

/// The command that a drain rehearses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DrainCommand {
    /// For several nodes it has `NODE`, and is run for each once the cluster has settled.
    pub line: String,
    /// Those whose pods stay, by `--ignore-daemonsets`.
    pub daemon_sets: Vec<Ref>,
    /// The apps that lose the data in an `emptyDir`, by `--delete-emptydir-data`.
    pub empty_dirs: Vec<Ref>,
}
