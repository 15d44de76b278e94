//! Kubernetes: nodes and their built-in taints, pods and their templates, and what admission gives them.

mod built_in;
mod control_plane;
mod decode;
mod lint;
mod names;
#[cfg(feature = "k8s-openapi")]
mod openapi;
mod pod;
pub(super) mod template;
pub mod toleration;
mod tolerations;

pub(super) use control_plane::Kubernetes;
pub(super) use tolerations::Scheduling;
