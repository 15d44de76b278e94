//! Findings about Kubernetes that take more than one object to see. One rule a file.

pub(super) mod default_suppressed;
pub(super) mod described_pod;
pub(super) mod node_readiness;
