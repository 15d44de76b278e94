//! Kubernetes: nodes and their built-in taints, pods and their templates, what admission gives them, and how they are
//! replaced.

mod admission;
mod autoscalers;
mod blames;
mod built_in;
mod control_plane;
mod decode;
mod disruption;
mod events;
mod fleet;
mod lint;
mod names;
mod node;
#[cfg(feature = "k8s-openapi")]
mod openapi;
mod owner;
mod pod;
mod remedies;
mod resolve;
mod resources;
mod revisions;
mod rollouts;
mod simulator;
mod stand_in_cluster;
mod storage;
pub(super) mod template;
pub mod toleration;
mod tolerations;
mod well_known;

pub(super) use control_plane::Kubernetes;
pub(super) use tolerations::Scheduling;
