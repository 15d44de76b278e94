//! Findings about Karmada that take more than one object to see. One rule a file.

pub(super) mod condition_case;
pub(super) mod condition_not_reported;
pub(super) mod eviction_premises;
mod findings;
pub(super) mod misspelt_cluster;
pub(super) mod never_ready;
pub(super) mod prefer_no_schedule;
pub(super) mod proofs;
pub(super) mod skipped_taint_check;
pub(super) mod switches;
pub(super) mod undefined_order;
pub(super) mod unmodelled_release;
pub(super) mod unnamed_cluster;
pub(super) mod voided_update;
