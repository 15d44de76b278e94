//! Kubernetes' kinds, each with what its admission says of it.

mod autoscaler;
mod controller;
mod describe;
pub(super) mod devices;
pub(super) mod excerpts;
pub(super) mod node;
mod operators;
pub(super) mod other_kinds;
pub(super) mod pod;
mod pod_security;
mod pod_spec;
pub(super) mod quotas;
mod redact;
pub(super) mod resources;
pub(super) mod storage;
