//! What a fleet tells its subscribers.

use serde::Serialize;

use crate::diagnostic::Ref;
use crate::eval::Cause;
use crate::model::Taint;
use crate::text::Text;
use crate::time::Instant;

/// Something that happened in a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
#[non_exhaustive]
pub enum FleetEvent {
    Taint(TaintEvent),
    Eviction(EvictionEvent),
}

/// A change to the taints of a cluster or node, or one that was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TaintEvent {
    #[serde(rename = "type")]
    pub event_type: TaintEventType,
    pub at: Instant,
    pub target: Ref,
    /// For a voided update, the taint that the Cluster API refuses.
    pub taint: Taint,
    pub by: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TaintEventType {
    TaintAdded,
    TaintRemoved,
    UpdateVoided,
}

/// A step in the eviction of one workload from one cluster or node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EvictionEvent {
    #[serde(rename = "type")]
    pub event_type: EvictionEventType,
    pub at: Instant,
    pub workload: Ref,
    pub target: Ref,
    /// The cause.
    pub taint: Taint,
    /// When the eviction is, or was, due.
    pub due: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EvictionEventType {
    /// Again whenever its time moves.
    EvictionScheduled,
    EvictionCancelled,
    EvictionDone,
}

/// A change to a stored object, as a watch stream tells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WatchEvent {
    #[serde(rename = "type")]
    pub event_type: WatchEventType,
    /// As JSON.
    pub object: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum WatchEventType {
    Added,
    Modified,
    Deleted,
}
