//! The public operations, as plain Rust with results that serialize. Each joins reading, the rules and the lints.

mod app_diff;
mod check;
mod diff;
mod evaluate;
mod explain;
mod explain_placement;
mod fleet_queries;
mod grid;
mod incidents;
mod input;
mod inspect;
mod kinds;
mod lookup;
mod place;
mod reason;
mod tolerations;
mod what_if;

pub use app_diff::{AppDiff, AppDiffType};
pub use check::{Check, check, check_all};
pub use diff::{Compared, Diff, TargetDiff, WorkloadDiff, diff};
pub use evaluate::{Evaluation, Target, evaluate};
pub use explain::{Explanation, Kept, SeenCondition, explain};
pub use explain_placement::{PlacementExplanation, Remedy, TaintVerdict, explain_placement};
pub use fleet_queries::{HeldTaint, HeldTarget};
pub use grid::{Grid, GridCell, GridOutcome, GridQuery, HeldCondition, grid};
pub use inspect::{Inspected, Inspection, Range, inspect, inspect_manifests};
pub use kinds::{Kind, KindRole, kinds};
pub use place::{Blocked, EvictedFrom, Eviction, Placement, Placements, place};
pub use reason::Reason;
pub use tolerations::{TolerationCheck, check_tolerations};
pub use what_if::{FailureDomain, Outage, WhatIf, WhatIfEach, what_if, what_if_each};
