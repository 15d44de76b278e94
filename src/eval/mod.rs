//! Matching, tolerating, placing and timing. Pure, and names no platform: each platform plugs in a `TaintController`,
//! which gives targets their taints, and a `Profile`, which says what those do to workloads.

mod advice;
pub(crate) mod built_in;
mod clause;
mod controller;
mod feasibility;
mod label_selector;
mod ledger;
pub(crate) mod matching;
mod outcome;
mod scheduler;
mod step;
mod world;

pub(crate) use advice::WellKnown;
pub use advice::{Advice, ConditionMessage};
pub use clause::Clause;
pub(crate) use controller::{Controllers, TaintController, Trigger};
pub(crate) use feasibility::{Candidates, Feasibility, wants};
pub use label_selector::LabelSelector;
pub(crate) use ledger::Ledger;
pub use outcome::{Cause, Change};
pub(crate) use outcome::{PolicyTaint, Reconciled, Voided};
pub(crate) use scheduler::{Deadline, LONGEST_SECONDS, NANOS, Profile, Scheduler, Timed, Tolerations};
pub(crate) use step::Account;
pub use step::{Step, StepType};
pub(crate) use world::World;
