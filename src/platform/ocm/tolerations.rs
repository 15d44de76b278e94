//! What the taints of a cluster do to a placement.

use super::built_in::BUILT_IN;
use super::names::{CLUSTER, NO_SELECT, NO_SELECT_IF_NEW};
use super::placement::PlacementDetails;
use crate::eval::built_in::BuiltIn;
use crate::eval::{Deadline, NANOS, Profile, Scheduler, Timed};
use crate::model::{Effect, Taint, Toleration, TolerationFaults, TolerationOperator, Workload};
use crate::options::Options;

pub(super) struct Scheduling;

/// Until the toleration runs out, rounded up. The seconds wrap around as nanoseconds, and admission stamps a taint
/// that has no time.
fn seconds_left(toleration: &Toleration, taint: &Taint, options: &Options) -> i64 {
    let Some(seconds) = toleration.toleration_seconds else { return i64::MAX };
    let age = options.now.millis() - taint.time_added.unwrap_or(options.now).millis();
    (seconds.wrapping_mul(NANOS).div_euclid(1_000_000) - age + 999).div_euclid(1000)
}

/// Admission lets these through, and the scheduler then selects nothing.
pub(super) fn misconfiguration(toleration: &Toleration) -> Option<&'static str> {
    match *toleration.operator() == TolerationOperator::Exists {
        false => toleration.key.is_none().then_some("a toleration with no key needs `operator: Exists`"),
        true => toleration.value.is_some().then_some("a toleration with `operator: Exists` takes no value"),
    }
}

impl Profile for Scheduling {
    fn target_kind(&self) -> &'static str {
        CLUSTER
    }

    fn built_in(&self) -> &'static [BuiltIn] {
        &BUILT_IN
    }

    fn toleration_faults(&self, _: &Toleration, _: &Options) -> TolerationFaults {
        TolerationFaults::default()
    }

    fn evicting_effect(&self) -> Effect {
        NO_SELECT
    }

    fn repels(&self, effect: &Effect) -> bool {
        *effect == NO_SELECT || *effect == NO_SELECT_IF_NEW
    }

    /// One that has run out is passed over, so the longest counts, in any order.
    fn taken(&self, scheduler: Scheduler, tolerations: &[Toleration], taint: &Taint) -> Option<usize> {
        let matching = tolerations.iter().enumerate().filter(|(_, toleration)| scheduler.matches(toleration, taint));
        let timed = matching.map(|(place, toleration)| (place, seconds_left(toleration, taint, scheduler.options)));
        timed.rev().max_by_key(|(_, left)| *left).filter(|(_, left)| *left > 0).map(|(place, _)| place)
    }

    fn deadline<'t>(&self, scheduler: Scheduler, _: &'t [Taint], timed: &[Timed<'t, '_>]) -> Option<Deadline<'t>> {
        let due = |&(taint, toleration, _): &Timed<'t, '_>| Deadline {
            taint,
            after_seconds: seconds_left(toleration, taint, scheduler.options),
        };
        timed.iter().map(due).min_by_key(|due| due.after_seconds)
    }

    /// Neither the order of the predicates nor `PreferNoSelect` changes a score.
    fn rank(&self, _: usize, _: usize) -> usize {
        0
    }

    fn without_evicting_taint(&self, _: &Options) -> String {
        "the cluster has no NoSelect taint".into()
    }

    fn never_evicted(&self, placement: &Workload) -> Option<&'static str> {
        PlacementDetails::of(placement).frozen
    }

    fn leaves_unwanted(&self) -> Option<&'static str> {
        Some("is dropped from there at once, as it no longer selects the cluster, though no taint evicts it")
    }

    fn spares_resident(&self, taint: &Taint) -> Option<&'static str> {
        (taint.effect == NO_SELECT_IF_NEW)
            .then_some("stays there: NoSelectIfNew spares a cluster that is decided already")
    }
}
