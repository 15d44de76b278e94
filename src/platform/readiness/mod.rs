//! The node readiness controller: NodeReadinessRule, which taints a node until some of its conditions hold.

mod advice;
mod control_plane;
mod controller;
mod decode;
mod equivalence;
mod lint;
mod nodes;
mod rule;
mod steps;

pub(super) use control_plane::Readiness;
