//! What the steps of scheduling pass on.

use super::super::binding::Binding;
use super::super::placement::Placement;
use crate::model::Target;
use crate::options::Options;
use crate::outage::{OutcomeReason, ReasonType};

/// A cluster that passed the filters.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'c> {
    pub cluster: &'c Target,
    /// 0 for a group's own clusters, and then each of its `overflowAffinities`.
    pub tier: usize,
    /// Whether the binding has it now.
    pub is_current: bool,
    /// The replicas that the binding has there.
    pub assigned: u64,
    /// How many more fit.
    pub room: u64,
}

impl Candidate<'_> {
    pub fn available(&self) -> u64 {
        self.room + self.assigned
    }
}

pub(super) fn available(candidates: &[Candidate]) -> u64 {
    candidates.iter().map(Candidate::available).sum()
}

/// A stable sort, with the largest key first.
pub(super) fn most_first(candidates: &mut [Candidate], key: fn(&Candidate) -> u64) {
    candidates.sort_by_cached_key(|candidate| -key(candidate).cast_signed());
}

/// One attempt to schedule a binding.
pub(super) struct Cycle<'b> {
    pub binding: &'b Binding,
    pub placement: &'b Placement,
    pub options: &'b Options,
    /// Whether room had a say. Estimators and resource models may see other room than the status gives.
    pub rests_on_room: bool,
    /// Whether scores, or a tie that cannot be foreseen, had one.
    pub rests_on_chance: bool,
}

pub(super) fn no_room(replicas: u64, room: u64) -> OutcomeReason {
    let summary = format!("needs room for {replicas} replicas, and the feasible clusters have room for {room}");
    OutcomeReason::new(ReasonType::NoRoom, summary)
}

pub(super) fn too_few(noun: &str, wanted: usize, feasible: usize) -> OutcomeReason {
    let summary = format!("must spread over {wanted} {noun} (minGroups), and can have only {feasible}");
    OutcomeReason::new(ReasonType::Spread, summary)
}
