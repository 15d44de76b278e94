use std::collections::BTreeMap;

use super::input::world_with_messages;
use super::placements::{Blocked, EvictedFrom, Eviction, Owned, Placement, Placements};
use super::reason::{self, Obstacles, Reason};
use super::{advice, scheduler_messages};
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::{Code, Key, Ref, Report};
use crate::eval::{Advice, Candidates, Feasibility, Tolerations, World};
use crate::lint::{self, Alike};
use crate::model::{Constraints, Workload};
use crate::options::Options;
use crate::platform::{self, PLATFORMS};
use crate::read::Source;
use crate::text::Text;

/// Where each workload may run, and which are evicted when, on the taints that `evaluate` gives.
///
/// ```
/// use kubetaint::{Instant, Options, Source, place};
///
/// let input = Source::text("
/// {kind: Node, metadata: {name: gpu}, spec: {taints: [{key: gpu, effect: NoSchedule}]}}
/// {kind: Node, metadata: {name: plain}}
/// {kind: Pod, metadata: {name: web}, spec: {}}
/// ");
/// let placed = place(&[input], &Options::at(Instant::default()));
/// assert_eq!(placed.placements[0].allowed, ["plain".into()]);
/// ```
pub fn place(sources: &[Source], options: &Options) -> Placements {
    let mut report = Report::default();
    let (world, workloads, messages) = world_with_messages(sources, options, &mut report);
    let mut placed = place_all(&world, &workloads, &mut report);
    scheduler_messages::explain(&world, &workloads, messages, &mut placed);
    let mut diagnostics = report.finish(sources);
    // A message says itself what to fetch.
    diagnostics.retain(|note| note.code != Code::NoWorkloads || placed.messages.is_empty());
    Placements { diagnostics, ..placed }
}

/// Equal for workloads that place alike.
type Shape<'w> = (&'w Constraints, Tolerations, Option<&'static str>, Vec<usize>);

fn shape_of<'w>(all: &'w [Candidates<'w>], workload: &'w Workload) -> Option<(&'w Candidates<'w>, Shape<'w>)> {
    let kind = &*workload.constraints.target_kind;
    let candidates = all.iter().find(|candidates| candidates.scheduler.profile.target_kind() == kind)?;
    let tolerations = candidates.scheduler.profile.tolerations_in_force(workload, candidates.scheduler.options);
    let never_evicted = candidates.scheduler.profile.never_evicted(workload);
    Some((candidates, (&workload.constraints, tolerations, never_evicted, candidates.exempt(workload))))
}

/// Works out each distinct shape once.
#[derive(Default)]
pub(super) struct Shapes<'w>(IndexMap<Shape<'w>, Feasibility<'w>>);

impl<'w> Shapes<'w> {
    pub fn of(&mut self, all: &'w [Candidates<'w>], workload: &'w Workload) -> Option<&Feasibility<'w>> {
        let (candidates, shape) = shape_of(all, workload)?;
        Some(self.0.entry(shape).or_insert_with(|| Feasibility::new(candidates, workload)))
    }
}

/// The work is one pass over the workloads, and one over the targets for each distinct shape.
pub(super) fn place_all(world: &World, workloads: &[Workload], report: &mut Report) -> Placements {
    let all: Vec<_> = platform::profiles().map(|profile| Candidates::new(world, profile)).collect();
    let mut shapes = IndexMap::<Shape, (&Candidates, Vec<&Workload>)>::default();
    for workload in workloads {
        let Some((candidates, shape)) = shape_of(&all, workload) else { continue };
        shapes.entry(shape).or_insert((candidates, Vec::new())).1.push(workload);
    }
    let (mut placed, mut exempted) = (Placements::default(), Vec::new());
    let mut owners = HashMap::default();
    for workload in workloads.iter().filter(|workload| workload.running_on.is_empty()) {
        owners.extend(workload.metadata.owner.as_ref().map(|owner| (workload.id.key(), owner)));
    }
    for ((.., exempt), (candidates, alike)) in &shapes {
        let Some((first, others)) = alike.split_first() else { continue };
        let feasibility = Feasibility::new(candidates, first);
        lint_alike(&mut Alike { feasibility: &feasibility, first, others, report });
        if exempt.iter().any(|target| feasibility.rank(*target).is_some()) {
            exempted.extend_from_slice(alike);
        }
        placed.evictions.extend(alike.iter().flat_map(|workload| evictions(&feasibility, workload)));
        placed.placements.push(with_workloads(placement(&feasibility), alike, &owners));
    }
    lint_workloads(world, workloads, &exempted, report);
    placed.evictions.sort_by_cached_key(|eviction| eviction.after_seconds);
    placed.advice = advise(world, &placed);
    placed
}

/// A taint that keeps a pool for other work needs no word while each workload has somewhere to run.
fn advise(world: &World, placed: &Placements) -> Vec<Advice> {
    let (mut harmful, mut urgent) = (HashSet::<Text>::default(), HashSet::<Text>::default());
    for Placement { allowed, blocked, .. } in &placed.placements {
        for reason in blocked.iter().flat_map(|group| &group.reasons) {
            if let Reason::Taint { taint, .. } = reason {
                if allowed.is_empty() { &mut urgent } else { &mut harmful }.insert(taint.key.clone());
            }
        }
    }
    placed.evictions.iter().for_each(|eviction| _ = urgent.insert(eviction.taint.key.clone()));
    let mut all = advice::gather(world, &|taint| harmful.contains(&taint.key) || urgent.contains(&taint.key));
    all.retain(|advice| !advice.tolerable || urgent.contains(&advice.key));
    all
}

/// `owners` has the owner of each workload that may itself own others.
fn with_workloads(mut placement: Placement, alike: &[&Workload], owners: &HashMap<Key, &Ref>) -> Placement {
    /// Owners may form a ring.
    const LONGEST_CHAIN: usize = 8;
    let platform = alike.first().and_then(|first| platform::of_kind(&first.constraints.target_kind));
    let mut groups = HashMap::<Key, usize>::default();
    for (place, workload) in alike.iter().enumerate() {
        placement.workloads.push(workload.id.clone());
        if platform.is_some_and(|platform| platform.is_pending(workload)) {
            placement.pending.push(place);
            continue;
        }
        let chain = std::iter::successors(workload.metadata.owner.as_ref(), |owner| owners.get(&owner.key()).copied());
        let Some(owner) = chain.take(LONGEST_CHAIN).last() else { continue };
        let group = *groups.entry(owner.key()).or_insert(placement.owners.len());
        match placement.owners.get_mut(group) {
            Some(owned) => owned.workloads.push(place),
            None => placement.owners.push(Owned { owner: owner.clone(), workloads: vec![place] }),
        }
    }
    placement
}

pub(super) fn lint_alike(alike: &mut Alike) {
    lint::shadowed_toleration::check(alike);
    lint::near_miss_toleration::check(alike);
    lint::toleration_seconds::check(alike);
    lint::selection_unknown::check(alike);
    if let Some(platform) = platform::of_kind(&alike.first.constraints.target_kind) {
        platform.lint_alike(alike);
    }
    lint::stranded_workload::check(alike);
}

pub(super) fn lint_workloads(world: &World, workloads: &[Workload], exempted: &[&Workload], report: &mut Report) {
    PLATFORMS.iter().for_each(|platform| platform.lint_workloads(world, workloads, exempted, report));
    lint::missing_halves::check(world, workloads, report);
}

fn placement(feasibility: &Feasibility) -> Placement {
    let (mut ranked, mut due) = (BTreeMap::<usize, Vec<Text>>::new(), BTreeMap::<i64, Vec<Text>>::new());
    let mut blocked = IndexMap::default();
    for (place, (target, _)) in feasibility.candidates.targets.iter().enumerate() {
        if let Some(eviction) = feasibility.eviction(place) {
            due.entry(eviction.after_seconds).or_default().push(target.name.clone());
        }
        let group = || Blocked { targets: Vec::new(), reasons: reason::reasons(feasibility, place) };
        let names = match feasibility.rank(place) {
            Some(rank) => ranked.entry(rank).or_default(),
            None => &mut blocked.entry(Obstacles::of(feasibility, place)).or_insert_with(group).targets,
        };
        names.push(target.name.clone());
    }
    let allowed: Vec<Text> = ranked.into_values().flatten().collect();
    let Constraints { most_targets, is_partial, .. } = *feasibility.constraints;
    Placement {
        exact: (is_partial || most_targets.is_some_and(|most| most < allowed.len())).then_some(false),
        tolerations: feasibility.tolerations.list.clone(),
        node_selector: feasibility.scheduler().profile.node_selector(feasibility.constraints),
        allowed,
        blocked: blocked.into_values().collect(),
        evicted_from: due.into_iter().map(|(after_seconds, targets)| EvictedFrom { targets, after_seconds }).collect(),
        ..Placement::default()
    }
}

fn evictions(feasibility: &Feasibility, workload: &Workload) -> impl Iterator<Item = Eviction> {
    feasibility.evictions(workload).map(|(name, place, due)| Eviction {
        workload: workload.id.clone(),
        target: name.clone(),
        target_kind: feasibility.scheduler().profile.target_kind(),
        taint: due.taint.clone(),
        after_seconds: due.after_seconds,
        stranded: feasibility.is_stranded(place),
    })
}
