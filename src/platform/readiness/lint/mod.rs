//! Findings about rules, one a file.

pub(super) mod condition_not_reported;
pub(super) mod dry_run;
pub(super) mod fight;
pub(super) mod requires_trouble;
pub(super) mod selects_nothing;
pub(super) mod shared_taint;
pub(super) mod webhook;
