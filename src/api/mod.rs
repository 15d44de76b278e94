//! The public operations, as plain Rust with results that serialize. Joins reading, rules and lints.

mod check;
mod clause;
mod diff;
mod evaluate;
mod explain;
mod explain_placement;
mod lookup;
mod place;
mod reason;
mod tolerations;

pub use check::{Check, check};
pub use clause::Clause;
pub use diff::{Diff, TargetDiff, WorkloadDiff, diff};
pub use evaluate::{Evaluation, Target, evaluate};
pub use explain::{Explanation, Kept, Step, StepType, explain};
pub use explain_placement::{PlacementExplanation, Remedy, TaintVerdict, explain_placement};
pub use place::{Blocked, EvictedFrom, Eviction, Placement, Placements, place};
pub use reason::Reason;
pub use tolerations::{TolerationCheck, check_tolerations};
