//! Karmada's kinds, each with what its admission says of it.

mod affinity;
pub(super) mod cluster;
mod describe;
pub(super) mod placement;
pub(super) mod policy;
