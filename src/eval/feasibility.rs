//! Where one kind of workload may run, across all the clusters or nodes.

use super::matching::may_select;
use super::{Deadline, Profile, Scheduler, Tolerations, World};
use crate::collections::{HashMap, IndexSet};
use crate::model::{Constraints, Effect, Group, Requirement, Taint, Target, Toleration, Workload};
use crate::text::Text;

/// The targets of one kind. Most share their taints with others, so each distinct list is looked at once.
pub(crate) struct Candidates<'w> {
    pub scheduler: Scheduler<'w>,
    /// Each with the number of its list of taints.
    pub targets: Vec<(&'w Target, usize)>,
    pub taint_lists: IndexSet<&'w [Taint]>,
    places: HashMap<&'w Text, usize>,
}

impl<'w> Candidates<'w> {
    pub fn new(world: &'w World, profile: &'static dyn Profile) -> Self {
        let (mut targets, mut taint_lists, mut places) = (Vec::new(), IndexSet::default(), HashMap::default());
        for (target, run) in world.of(profile.target_kind()) {
            places.insert(&target.name, targets.len());
            targets.push((target, taint_lists.insert_full(run.taints.as_slice()).0));
        }
        Self { scheduler: Scheduler { profile, options: &world.options }, targets, taint_lists, places }
    }

    pub fn place_of(&self, name: &Text) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn taints(&self, target: usize) -> &'w [Taint] {
        self.targets.get(target).and_then(|(_, list)| self.taint_lists.get_index(*list)).copied().unwrap_or_default()
    }

    pub fn every_taint(&self) -> impl Iterator<Item = &'w Taint> {
        self.taint_lists.iter().copied().flatten()
    }

    /// The targets that the workload has already, and whose taints would keep it out if they were checked.
    pub fn exempt(&self, workload: &Workload) -> Vec<usize> {
        let (scheduler, tolerations) = (self.scheduler, &workload.constraints.tolerations);
        let is_spared = |target: &usize| {
            let mut blocking =
                self.taints(*target).iter().filter(|taint| scheduler.blocks(tolerations, taint)).peekable();
            blocking.peek().is_some() && blocking.all(|taint| scheduler.profile.spares_resident(taint).is_some())
        };
        workload.running_on.iter().filter_map(|name| self.place_of(name)).filter(is_spared).collect()
    }
}

/// What one list of taints does to the workload.
pub(crate) struct TaintEffects<'w> {
    pub blocking: Vec<&'w Taint>,
    /// Untolerated `PreferNoSchedule` taints.
    pub dislikes: usize,
    pub eviction: Option<Deadline<'w>>,
}

/// What the filters say of one target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// The first group, and the first of its alternatives, that wants the target.
    pub wanted_by: Option<(usize, usize)>,
    pub passes_taints: bool,
}

/// The verdicts for one set of constraints.
pub(crate) struct Feasibility<'w> {
    pub candidates: &'w Candidates<'w>,
    pub constraints: &'w Constraints,
    pub tolerations: Tolerations,
    /// Why no taint evicts it, if none can.
    pub never_evicted: Option<&'static str>,
    effects: Vec<TaintEffects<'w>>,
    /// One for each target.
    pub verdicts: Vec<Verdict>,
    /// The first group with a feasible target.
    pub group: Option<usize>,
    /// Two of the targets that could take the workload anew or keep it, in any group.
    fallbacks: Vec<usize>,
    /// Whether any of those would not evict it.
    has_haven: bool,
}

impl<'w> Feasibility<'w> {
    pub fn new(candidates: &'w Candidates<'w>, workload: &'w Workload) -> Self {
        let (scheduler, constraints, exempt) =
            (candidates.scheduler, &workload.constraints, candidates.exempt(workload));
        let tolerations = scheduler.profile.tolerations_in_force(workload, scheduler.options);
        let effects_of = |taints: &&'w [Taint]| taint_effects(scheduler, constraints, &tolerations.list, taints);
        let effects: Vec<_> = candidates.taint_lists.iter().map(effects_of).collect();
        let (mut verdicts, mut group, mut fallbacks, mut has_haven) = (Vec::new(), None, Vec::new(), false);
        for (place, (target, list)) in candidates.targets.iter().enumerate() {
            let Some(effects) = effects.get(*list) else { continue };
            let (tolerated, wanted_by) = (effects.blocking.is_empty(), wanted_by(constraints, target));
            let passes_taints = tolerated || exempt.contains(&place);
            if let Some((own, _)) = wanted_by.filter(|_| passes_taints) {
                if fallbacks.len() < 2 && (tolerated || effects.eviction.is_none()) {
                    fallbacks.push(place);
                }
                has_haven |= effects.eviction.is_none();
                group = Some(own.min(group.unwrap_or(own)));
            }
            verdicts.push(Verdict { wanted_by, passes_taints });
        }
        let never_evicted = scheduler.profile.never_evicted(workload);
        Self { candidates, constraints, tolerations, never_evicted, effects, verdicts, group, fallbacks, has_haven }
    }

    pub fn scheduler(&self) -> Scheduler<'w> {
        self.candidates.scheduler
    }

    fn effects(&self, target: usize) -> Option<&TaintEffects<'w>> {
        self.effects.get(self.candidates.targets.get(target)?.1)
    }

    /// The target's taints that are not tolerated, whether or not they are checked.
    pub fn blocking(&self, target: usize) -> &[&'w Taint] {
        self.effects(target).map_or(&[], |effects| &effects.blocking)
    }

    /// A timer starts on the taints that the target was given, before the controllers have changed them.
    pub fn eviction(&self, target: usize) -> Option<Deadline<'w>> {
        let due = self.effects(target)?.eviction.filter(|_| self.never_evicted.is_none())?;
        let (scheduler, tolerations) = (self.scheduler(), self.evicting_tolerations());
        let given = self.candidates.targets.get(target).filter(|_| scheduler.profile.has_fixed_timers());
        let running = given.and_then(|(given, _)| scheduler.eviction(&given.taints, tolerations));
        Some(scheduler.restart(running, due, tolerations))
    }

    /// Where the target is feasible, its rank: lower is better.
    pub fn rank(&self, target: usize) -> Option<usize> {
        let Verdict { wanted_by, passes_taints } = *self.verdicts.get(target)?;
        let (_, alternative) = wanted_by.filter(|(group, _)| passes_taints && Some(*group) == self.group)?;
        Some(self.scheduler().profile.rank(alternative, self.effects(target)?.dislikes))
    }

    /// Whether no target but this one allows the workload.
    pub fn is_stranded(&self, target: usize) -> bool {
        self.fallbacks.iter().all(|fallback| *fallback == target)
    }

    /// Whether other targets allow the workload, and each of them would evict it too.
    pub fn is_evicted_everywhere(&self, target: usize) -> bool {
        !self.has_haven && !self.is_stranded(target)
    }

    /// Each target that the workload runs on and is evicted from, by name and by place.
    pub fn evictions<'a>(&self, workload: &'a Workload) -> impl Iterator<Item = (&'a Text, usize, Deadline<'w>)> {
        workload.running_on.iter().filter_map(|name| {
            let target = self.candidates.place_of(name)?;
            Some((name, target, self.eviction(target)?))
        })
    }

    /// The tolerations by which the workload is evicted.
    pub fn evicting_tolerations(&self) -> &[Toleration] {
        self.constraints.applied_tolerations.as_deref().unwrap_or(&self.tolerations.list)
    }

    /// Each requirement that keeps the workload off `target`, with a number of its own and its group.
    pub fn unmet(&self, target: &Target) -> impl Iterator<Item = (usize, Option<&'w Group>, &'w Requirement)> {
        let constraints = self.constraints;
        let groups = if first_group(constraints, target).is_none() { constraints.groups.as_slice() } else { &[] };
        let of_groups = groups
            .iter()
            .flat_map(|group| group.alternatives.iter().flatten().map(move |wanted| (Some(group), wanted)));
        let all = constraints.required.iter().map(|wanted| (None, wanted)).chain(of_groups);
        (0..)
            .zip(all)
            .filter(|(_, (_, wanted))| !wanted.may_hold(target))
            .map(|(at, (group, wanted))| (at, group, wanted))
    }
}

/// The kubelet, which is all that checks a pinned pod, heeds only `NoExecute`.
fn taint_effects<'w>(
    scheduler: Scheduler,
    constraints: &Constraints,
    tolerations: &[Toleration],
    taints: &'w [Taint],
) -> TaintEffects<'w> {
    let eviction = scheduler.eviction(taints, constraints.applied_tolerations.as_deref().unwrap_or(tolerations));
    let mut effects = TaintEffects { blocking: Vec::new(), dislikes: 0, eviction };
    for taint in taints {
        if taint.effect == Effect::PreferNoSchedule {
            effects.dislikes += usize::from(scheduler.taken(tolerations, taint).is_none());
        } else if scheduler.blocks(tolerations, taint) && (!constraints.pinned || taint.effect == Effect::NoExecute) {
            effects.blocking.push(taint);
        }
    }
    effects
}

/// Whether the target passes all but the taints.
pub(crate) fn wants(constraints: &Constraints, target: &Target) -> bool {
    wanted_by(constraints, target).is_some()
}

fn wanted_by(constraints: &Constraints, target: &Target) -> Option<(usize, usize)> {
    let is_wanted =
        may_select(&constraints.required, target) && constraints.filters.iter().all(|filter| filter.passes(target));
    if is_wanted { first_group(constraints, target) } else { None }
}

fn first_group(constraints: &Constraints, target: &Target) -> Option<(usize, usize)> {
    let first = |(number, group): (usize, &Group)| {
        Some((number, group.alternatives.iter().position(|selector| may_select(selector, target))?))
    };
    if constraints.groups.is_empty() { Some((0, 0)) } else { constraints.groups.iter().enumerate().find_map(first) }
}
