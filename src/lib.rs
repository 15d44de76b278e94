//! Which taints Karmada clusters and Kubernetes nodes get, what that blocks or evicts, and why.
//!
//! Every operation takes [`Source`]s and [`Options`], and returns plain data. Bad input gives [`Diagnostic`]s beside
//! the results for the good input. Nothing here reads a clock, a file or the network.
//!
//! | To learn | Call |
//! |---|---|
//! | Which taints each cluster and node gets, and why | [`evaluate`], [`explain`] |
//! | Where each workload may run, and when it is evicted | [`place`], [`explain_placement`], [`explain_workload`] |
//! | What can go wrong with some policies, or with a change | [`check`], [`diff`], [`grid`] |
//! | What an outage or a drain does to each app | [`what_if`], [`what_if_each`], [`drain_each`] |
//! | What happens over time | [`Fleet`] |
//!
//! A source is text, anything that serializes as a manifest ([`Source::object`]), or a value of the [`model`]. With the
//! feature `k8s-openapi`, that crate's `Node`, `Pod`, `Taint` and `Toleration` convert both ways.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic))]

mod analysis;
mod api;
mod collections;
mod diagnostic;
mod error;
mod eval;
mod fleet;
pub mod limits;
mod lint;
pub mod model;
mod options;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod oracle;
mod outage;
mod platform;
mod position;
mod read;
pub mod taints;
mod text;
mod time;
#[cfg(test)]
mod typescript;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod wasm;

pub use analysis::{Difference, DifferenceType, Equivalence, Verdict};
pub use api::{
    AppDiff, AppDiffType, Blocked, ChangeVerdict, Check, Compared, Diff, Evaluation, EvictedFrom, Eviction,
    ExplainedTargets, Explanation, FailureDomain, Grid, GridCell, GridOutcome, GridQuery, HeldCondition, HeldTaint,
    HeldTarget, Inspected, Inspection, Kept, Kind, KindRole, Outage, Owned, PlaceQuery, Placement,
    PlacementExplanation, Placements, Range, RelatedKind, Remedy, Reprieve, SeenCondition, Stage, Struck, TaintVerdict,
    Target, TargetDiff, TolerationCheck, Trimmed, Uncompared, WhatIf, WhatIfEach, WorkloadDiff, WorkloadExplanation,
    check, check_tolerations, diff, drain_each, evaluate, explain, explain_placement, explain_workload, grid, inspect,
    kinds, place, place_some, trim, trim_file, what_if, what_if_each, what_if_with_progress,
};
pub use diagnostic::{Code, Diagnostic, Fix, Ref, Severity, TextEdit};
pub use error::Error;
pub use eval::{
    Advice, Cause, Change, Clause, ConditionMessage, LabelSelector, Reason, Step, StepType, Unchecked, UncheckedType,
};
pub use fleet::{
    EvictionEvent, EvictionEventType, Fleet, FleetEvent, TaintEvent, TaintEventType, WatchEvent, WatchEventType,
};
pub use model::{Action, Effect, Taint, Toleration, TolerationOperator};
pub use options::{
    AdmissionPlugins, DefaultTolerationSeconds, KarmadaOptions, KarmadaVersion, KubernetesOptions, Options,
};
pub use outage::{
    AppOutcome, AppRemedy, AppState, Drain, DrainCommand, DrainStatus, DrainedNode, Headroom, Incident, Lack, LeftPod,
    Lowest, MoreNodes, ObjectChange, Outcome, OutcomeReason, ReasonType, RemedyResult, Replace, Suggestion, Targets,
};
pub use platform::kubernetes::toleration;
pub use platform::{Platform, karmada};
pub use read::Source;
pub use text::Text;
pub use time::Instant;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
