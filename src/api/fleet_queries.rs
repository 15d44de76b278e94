//! The operations, asked of a fleet as it stands. None of them changes it.

use serde::Serialize;

use super::cases::premises;
use super::check::{Check, check_world};
use super::explain::{Explanation, explain_in};
use super::explain_placement::{PlacementExplanation, explain_placement_in};
use super::explain_workload::{WorkloadExplanation, explain_workload_in};
use super::failure_domains::FailureDomain;
use super::input::{kind_of, lint_taints, resolved, scheduled};
use super::place::{PlaceQuery, place_all};
use super::placements::{Eviction, Placements};
use super::shapes::Shapes;
use super::what_if::WhatIf;
use super::what_if_each::{WhatIfEach, what_if_each_in};
use crate::collections::{HashSet, IndexMap};
use crate::diagnostic::{Key, Ref, Report};
use crate::eval::{Cause, Detail, Feasibility, Trigger};
use crate::fleet::{Fleet, Timer};
use crate::model::{Taint, Target, Workload};
use crate::outage::{Drain, Incident};
use crate::text::Text;

/// A cluster or node of a fleet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HeldTarget {
    #[cfg_attr(test, ts(type = "TargetKind"))]
    pub kind: &'static str,
    pub name: Text,
    pub taints: Vec<HeldTaint>,
}

/// A taint that a target of a fleet carries now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct HeldTaint {
    pub taint: Taint,
    /// The rule that would add it now, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Cause>,
}

impl Fleet {
    /// Each cluster and node, oldest first, with the taints that it carries.
    pub fn targets(&self) -> Vec<HeldTarget> {
        self.hold(self.all_targets())
    }

    /// [`targets`](Self::targets) for only some, at a cost that does not grow with the fleet. Any that is not there is
    /// left out.
    pub fn targets_among(&self, wanted: &[Ref]) -> Vec<HeldTarget> {
        self.hold(wanted.iter().filter_map(|id| self.target(id).cloned()).collect())
    }

    fn hold(&self, targets: Vec<Target>) -> Vec<HeldTarget> {
        let mut world = self.world_of(targets);
        let hold = |mut target: Target| {
            let held = std::mem::take(&mut target.taints);
            let added = world.controllers.reconcile(&target, self.now(), Trigger::Policies).changes;
            let by =
                |taint: &Taint| added.iter().find(|change| change.taint.is_like(taint)).map(|change| change.by.clone());
            let taints = held.into_iter().map(|taint| HeldTaint { by: by(&taint), taint }).collect();
            HeldTarget { kind: kind_of(&target), name: target.name, taints }
        };
        std::mem::take(&mut world.targets).into_iter().map(hold).collect()
    }

    /// [`explain`](crate::explain): what the next run of the policies would do to one target.
    pub fn explain(&self, target: &Ref) -> Explanation {
        let (mut world, mut report) = (self.world(), Report::default());
        world.reconcile();
        lint_taints(&world, &mut report);
        let explanation = explain_in(&world, target, &mut report);
        Explanation { diagnostics: report.finish_unplaced(), ..explanation }
    }

    /// [`check`](crate::check) of the fleet's objects.
    pub fn check(&self) -> Check {
        let (mut world, mut report) = (self.world(), Report::default());
        self.silence_warnings(&mut report);
        world.reconcile();
        lint_taints(&world, &mut report);
        check_world(&world, &resolved(&world, self.workloads(), &mut report), &mut report);
        Check { diagnostics: report.finish_unplaced() }
    }

    /// [`place`](crate::place) on the taints that the targets carry. Its evictions are the pending ones.
    pub fn place(&self) -> Placements {
        let mut report = Report::default();
        self.silence_warnings(&mut report);
        let world = self.world();
        let workloads = resolved(&world, self.workloads(), &mut report);
        let placed = place_all(&world, &workloads, &PlaceQuery::All, &mut report);
        Placements { evictions: self.pending_evictions(), diagnostics: report.finish_unplaced(), ..placed }
    }

    /// [`explain_placement`](crate::explain_placement) on the taints that the target carries. If a timer runs, it
    /// gives the time.
    pub fn explain_placement(&self, workload: &Ref, target: &Ref) -> PlacementExplanation {
        let mut report = Report::default();
        self.silence_warnings(&mut report);
        let timer = |workload: &Ref, target: &str| self.seconds_left(workload, target);
        let world = self.world();
        let workloads = resolved(&world, self.workloads(), &mut report);
        let explanation = explain_placement_in(&world, &workloads, [workload, target], &timer, &mut report);
        PlacementExplanation { diagnostics: report.finish_unplaced(), ..explanation }
    }

    /// [`explain_workload`](crate::explain_workload) likewise. A fleet keeps no messages of a scheduler.
    pub fn explain_workload(&self, workload: &Ref) -> WorkloadExplanation {
        let mut report = Report::default();
        self.silence_warnings(&mut report);
        let timer = |workload: &Ref, target: &str| self.seconds_left(workload, target);
        let world = self.world();
        let workloads = resolved(&world, self.workloads(), &mut report);
        let explanation = explain_workload_in(&world, &workloads, workload, Vec::new(), &timer, &mut report);
        WorkloadExplanation { diagnostics: report.finish_unplaced(), ..explanation }
    }

    /// [`what_if`](crate::what_if) from the fleet as it stands.
    pub fn what_if(&self, incidents: &[Incident]) -> WhatIf {
        self.stage().what_if(incidents)
    }

    /// [`what_if_each`](crate::what_if_each) from the fleet as it stands.
    pub fn what_if_each(&self, by: &FailureDomain) -> WhatIfEach {
        self.lose_each(by, None)
    }

    /// [`drain_each`](crate::drain_each) from the fleet as it stands.
    pub fn drain_each(&self, by: &FailureDomain, drain: Drain) -> WhatIfEach {
        self.lose_each(by, Some(drain))
    }

    fn lose_each(&self, by: &FailureDomain, drain: Option<Drain>) -> WhatIfEach {
        let mut report = Report::default();
        self.silence_warnings(&mut report);
        let result =
            what_if_each_in(&self.world(), (&self.workloads(), None), (by, drain), &mut |_, _| {}, &mut report);
        WhatIfEach { diagnostics: report.finish_unplaced(), ..result }
    }

    /// The switches that the fleet's controllers take to be on, though neither its options nor its objects show that.
    pub fn assumed_switches(&self) -> Vec<&'static str> {
        premises(&self.world(), &self.workloads(), &mut Report::default()).map_or(Vec::new(), |own| own.unconfirmed)
    }

    /// The evictions that will happen if nothing is written, soonest first.
    ///
    /// ```
    /// use kubetaint::model::ConditionState;
    /// use kubetaint::{Fleet, Instant, Options, Ref, Source};
    ///
    /// let mut fleet = Fleet::new(&Options::at(Instant::default()));
    /// fleet.apply(&[Source::text("{kind: Node, metadata: {name: n1}}\n{kind: Pod, metadata: {name: p}, spec: {nodeName: n1}}")]);
    /// fleet.set_conditions(&Ref::new("Node", "n1"), &[("Ready", ConditionState::False)])?;
    /// fleet.advance(100_000);
    /// assert_eq!(fleet.pending_evictions()[0].after_seconds, 200);
    /// # Ok::<(), kubetaint::Error>(())
    /// ```
    pub fn pending_evictions(&self) -> Vec<Eviction> {
        let later = self.after_waits();
        let fleet = later.as_ref().unwrap_or(self);
        if fleet.eviction_timers().next().is_none() {
            return Vec::new();
        }
        let world = fleet.world();
        let mut timed = IndexMap::<Key, (&Workload, Vec<(usize, &Timer)>)>::default();
        for (order, (workload, timer)) in fleet.eviction_timers().enumerate() {
            timed.entry(workload.id.key()).or_insert((workload, Vec::new())).1.push((order, timer));
        }
        let mut workloads = scheduled(&world, fleet.workloads(), &mut Report::default());
        // One that admission would now refuse is there all the same.
        let admitted: HashSet<_> =
            workloads.iter().map(|own| own.id.key()).filter(|key| timed.contains_key(key)).collect();
        workloads.extend(timed.iter().filter(|(key, _)| !admitted.contains(key)).map(|(_, (own, _))| (*own).clone()));
        let shapes = Shapes::new(&world, &workloads, workloads.iter().filter(|own| timed.contains_key(&own.id.key())));
        let mut pending = Vec::new();
        shapes.each(&mut |feasibility, alike| {
            shapes.placers.split(feasibility, alike, Detail::Verdicts, &mut |feasibility, lot| {
                for (workload, timers) in lot.iter().filter_map(|own| timed.get(&own.id.key())) {
                    let due =
                        |(order, timer): &(usize, &Timer)| Some((*order, self.pending(feasibility, workload, timer)?));
                    pending.extend(timers.iter().filter_map(due));
                }
                true
            });
        });
        pending.sort_by_cached_key(|(order, _)| *order);
        pending.into_iter().map(|(_, eviction)| eviction).collect()
    }

    fn pending(&self, feasibility: &Feasibility, workload: &Workload, timer: &Timer) -> Option<Eviction> {
        let place = feasibility.candidates.place_of(&timer.target)?;
        let carried = feasibility.candidates.taints(place).iter().find(|taint| taint.is_like(&timer.taint));
        Some(Eviction {
            workload: workload.id.clone(),
            target: timer.target.clone(),
            target_kind: feasibility.scheduler().profile.target_kind(),
            taint: carried.unwrap_or(&timer.taint).clone(),
            after_seconds: self.now().seconds_until(timer.due),
            stranded: feasibility.is_stranded(workload, place),
            evicted_everywhere: feasibility.is_evicted_everywhere(workload, place),
        })
    }
}
