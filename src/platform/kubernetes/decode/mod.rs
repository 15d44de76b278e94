//! Kubernetes' kinds, each with what its admission says of it.

mod describe;
pub(super) mod node;
pub(super) mod pod;
