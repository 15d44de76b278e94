//! PolicyController that hold or fail for all possible clusters, with none at hand. One rule a file.

mod add_cancelled_by_remove;
mod cannot_match;
mod fights_built_in;
mod policy_conflict;
mod proof;
mod run;
mod selects_nothing;
mod taint_never_removed;
mod taints_healthy_cluster;

pub(in super::super) use run::check;
