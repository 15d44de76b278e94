//! Which taints a workload tolerates, and for how long.

use super::built_in::BuiltIn;
use crate::model::{
    Constraints, Effect, Labels, Taint, Toleration, TolerationFaults, TolerationOperator, Workload, plain_integer,
};
use crate::options::Options;

/// The controllers turn seconds into 64-bit nanoseconds, which wrap around past this many.
pub(crate) const LONGEST_SECONDS: i64 = i64::MAX / NANOS;
pub(crate) const NANOS: i64 = 1_000_000_000;

/// When a workload is evicted, and for which taint.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline<'t> {
    pub taint: &'t Taint,
    /// Rounded down.
    pub after_seconds: i64,
}

/// An evicting taint, the toleration that it took, and that toleration's seconds.
pub(crate) type Timed<'t, 'o> = (&'t Taint, &'o Toleration, i64);

/// The tolerations in force.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tolerations {
    pub list: Vec<Toleration>,
    /// For each, what put it there, unless its author did.
    pub injected_by: Vec<Option<&'static str>>,
}

impl Tolerations {
    pub fn as_written(workload: &Workload) -> Self {
        let list = workload.constraints.tolerations.clone();
        Self { injected_by: vec![None; list.len()], list }
    }

    pub fn push(&mut self, toleration: Toleration, injected_by: Option<&'static str>) {
        self.list.push(toleration);
        self.injected_by.push(injected_by);
    }
}

/// What is particular to one platform's scheduler and evictions.
pub(crate) trait Profile: Sync {
    fn target_kind(&self) -> &'static str;

    fn built_in(&self) -> &'static [BuiltIn];

    fn toleration_faults(&self, toleration: &Toleration, options: &Options) -> TolerationFaults;

    /// The earliest eviction, when every evicting taint is tolerated and these for a time.
    fn deadline<'t>(&self, scheduler: Scheduler, taints: &'t [Taint], timed: &[Timed<'t, '_>]) -> Option<Deadline<'t>>;

    /// Among feasible targets, lower is better. It is given the alternative that wants the target, and the number of
    /// `PreferNoSchedule` taints that are not tolerated.
    fn rank(&self, alternative: usize, dislikes: usize) -> usize;

    /// Why nothing is evicted from a target that has no evicting taint.
    fn without_evicting_taint(&self, options: &Options) -> String;

    /// The effect that evicts.
    fn evicting_effect(&self) -> Effect {
        Effect::NoExecute
    }

    /// Whether the effect keeps new workloads away.
    fn repels(&self, effect: &Effect) -> bool {
        matches!(effect, Effect::NoSchedule | Effect::NoExecute)
    }

    /// The toleration that a taint takes. Unless the platform says otherwise, it is the first that matches, not the best.
    fn taken(&self, scheduler: Scheduler, tolerations: &[Toleration], taint: &Taint) -> Option<usize> {
        tolerations.iter().position(|toleration| scheduler.matches(toleration, taint))
    }

    fn tolerations_in_force(&self, workload: &Workload, _: &Options) -> Tolerations {
        Tolerations::as_written(workload)
    }

    /// If no taint can evict the workload, whatever it tolerates, a phrase that says why.
    fn never_evicted(&self, _: &Workload) -> Option<&'static str> {
        None
    }

    /// The labels that every target must have, if its workloads have a field for just that.
    fn node_selector(&self, _: &Constraints) -> Labels {
        Labels::default()
    }

    /// Whether `Lt` and `Gt` work.
    fn compares_numbers(&self, _: &Options) -> bool {
        false
    }

    /// The switch that is off and so prevents every eviction.
    fn eviction_switch(&self, _: &Options) -> Option<&'static str> {
        None
    }

    /// Whether a timer that runs for a tolerated taint never moves.
    fn has_fixed_timers(&self) -> bool {
        false
    }

    /// If the taint does not keep a workload off a target that it has already, a phrase about the workload that says so.
    fn spares_resident(&self, _: &Taint) -> Option<&'static str> {
        None
    }

    /// If a workload leaves a target where it could no longer be placed, a phrase about the workload that says so.
    fn leaves_unwanted(&self) -> Option<&'static str> {
        None
    }

    /// If people write one of these keys for the other, a phrase that says so.
    fn confusion(&self, _keys: [&str; 2]) -> Option<&'static str> {
        None
    }
}

/// One platform's rules for tolerations, under some options.
#[derive(Clone, Copy)]
pub(crate) struct Scheduler<'a> {
    pub profile: &'static dyn Profile,
    pub options: &'a Options,
}

impl Scheduler<'_> {
    pub fn matches(self, toleration: &Toleration, taint: &Taint) -> bool {
        let numbers = || {
            let both = plain_integer(taint.value()).zip(plain_integer(toleration.value()));
            both.filter(|_| self.profile.compares_numbers(self.options))
        };
        toleration.effect.as_ref().is_none_or(|effect| *effect == taint.effect)
            && toleration.key.as_ref().is_none_or(|key| *key == taint.key)
            && match toleration.operator() {
                TolerationOperator::Exists => true,
                TolerationOperator::Equal => toleration.value() == taint.value(),
                TolerationOperator::Lt => numbers().is_some_and(|(value, bound)| value < bound),
                TolerationOperator::Gt => numbers().is_some_and(|(value, bound)| value > bound),
                TolerationOperator::Other(_) => false,
            }
    }

    pub fn taken(self, tolerations: &[Toleration], taint: &Taint) -> Option<usize> {
        self.profile.taken(self, tolerations, taint)
    }

    pub fn blocks(self, tolerations: &[Toleration], taint: &Taint) -> bool {
        self.profile.repels(&taint.effect) && self.taken(tolerations, taint).is_none()
    }

    /// For a taint that takes no toleration, a phrase that says so.
    pub fn untolerated(self, tolerations: &[Toleration], taint: &Taint) -> &'static str {
        let has_run_out = tolerations.iter().any(|toleration| self.matches(toleration, taint));
        if has_run_out { "no longer tolerated, as the seconds have run out" } else { "not tolerated" }
    }

    /// What is due once the taints have changed, if a timer was `running`. Only an untolerated taint moves a fixed one.
    pub fn restart<'t>(
        self,
        running: Option<Deadline<'t>>,
        due: Deadline<'t>,
        tolerations: &[Toleration],
    ) -> Deadline<'t> {
        let is_fixed = self.profile.has_fixed_timers() && self.taken(tolerations, due.taint).is_some();
        running.filter(|running| is_fixed && running.after_seconds != due.after_seconds).unwrap_or(due)
    }

    /// The earliest time: the controllers also limit their rate of evictions.
    pub fn eviction<'t>(self, taints: &'t [Taint], tolerations: &[Toleration]) -> Option<Deadline<'t>> {
        if self.profile.eviction_switch(self.options).is_some() {
            return None;
        }
        let (mut timed, evicting) = (Vec::new(), self.profile.evicting_effect());
        for taint in taints.iter().filter(|taint| taint.effect == evicting) {
            let Some(toleration) = self.taken(tolerations, taint).and_then(|place| tolerations.get(place)) else {
                return Some(Deadline { taint, after_seconds: 0 });
            };
            timed.extend(toleration.toleration_seconds.map(|seconds| (taint, toleration, seconds)));
        }
        self.profile.deadline(self, taints, &timed)
    }
}
