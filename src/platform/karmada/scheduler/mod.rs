//! Karmada's scheduler: it filters the clusters, selects among them, and assigns the replicas. `what_if`, `place` and a
//! fleet all call this one.

mod assign;
mod candidate;
mod divide;
mod filter;
mod regions;
mod schedule;
mod select;

pub(super) use filter::selected_by;
pub(super) use schedule::{Attempt, RecentRuns, schedule};
