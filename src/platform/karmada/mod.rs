//! Karmada: its kinds and their admission, ClusterTaintPolicy, the built-in taints, and evictions from clusters.

mod built_in;
mod control_plane;
mod decode;
mod lint;
mod names;
mod policy;
mod proofs;
mod taint_controller;
mod tolerations;

pub(super) use control_plane::Karmada;
pub use policy::{ClusterTaintPolicy, MatchCondition};
pub(super) use tolerations::Scheduling;
