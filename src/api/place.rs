use std::collections::BTreeMap;

use super::cases::as_shown;
use super::input::world_with_messages;
use super::messages::sort_messages;
use super::ownership::Ownership;
use super::placements::{Blocked, EvictedFrom, Eviction, Owned, Placement, Placements};
use super::reason::{self, Obstacles};
use super::shapes::Shapes;
use super::{advice, lookup, scheduler_messages};
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::{Code, Key, Ref, Report};
use crate::eval::{Advice, Detail, Feasibility, Reason, World};
use crate::limits::RESULT_BYTES;
use crate::lint::{self, Alike};
use crate::model::{Constraints, Workload};
use crate::options::Options;
use crate::platform::{self, PLATFORMS};
use crate::position::Site;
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
    place_some(sources, &PlaceQuery::All, options)
}

/// Which workloads to place. The others still hold their room.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceQuery {
    All,
    Only(Vec<Ref>),
    /// Of a large input: those that have no place or are evicted, and those of the first few apps.
    Brief,
}

/// Up to so many workloads times targets, a brief answer is the whole one.
const BRIEF_PLACEMENTS: usize = 200_000;
const BRIEF_APPS: usize = 25;
const BRIEF_REPLICAS: usize = 50;

/// [`place`] for a part of the workloads. A whole answer grows with the workloads times the targets.
pub fn place_some(sources: &[Source], query: &PlaceQuery, options: &Options) -> Placements {
    let mut report = Report::default();
    let (world, workloads, messages) = world_with_messages(sources, options, as_shown, &mut report);
    let (messages, events) = sort_messages(messages);
    let mut placed = Placements { events, ..place_all(&world, &workloads, query, &mut report) };
    scheduler_messages::explain(&world, &workloads, messages, &mut placed);
    let mut diagnostics = report.finish(sources);
    // A message says itself what to fetch.
    diagnostics.retain(|note| note.code != Code::NoWorkloads || placed.messages.len() + placed.events.len() == 0);
    Placements { diagnostics, ..placed }
}

pub(super) fn place_all(world: &World, workloads: &[Workload], query: &PlaceQuery, report: &mut Report) -> Placements {
    let shapes = match query {
        PlaceQuery::Only(wanted) => Shapes::new(world, workloads, named(workloads, wanted, report)),
        _ => Shapes::new(world, workloads, workloads),
    };
    let (owners, mut placed, mut firsts) = (Ownership::new(workloads), Placements::default(), Vec::new());
    let is_brief =
        *query == PlaceQuery::Brief && workloads.len().saturating_mul(world.targets.len()) > BRIEF_PLACEMENTS;
    let shown = is_brief.then(|| first_apps(workloads, &owners));
    let mut bytes = if is_brief { 0 } else { shapes.bytes_of_names() };
    if bytes <= RESULT_BYTES {
        bytes = 0;
        lint_each(world, (workloads, &shapes), report, &mut |feasibility, all| {
            let is_listed = |own: &&Workload| {
                shown
                    .as_ref()
                    .is_none_or(|shown| shown.contains(&own.id.key()) || !shapes.placers.is_settled(feasibility, own))
            };
            let alike: &Vec<_> = &all.iter().copied().filter(is_listed).collect();
            placed.omitted += all.len() - alike.len();
            let mut add = |feasibility: &Feasibility, lot: &[&Workload]| {
                let mut placement = with_workloads(placement(feasibility), lot, &owners);
                if placement.allowed.is_empty() {
                    let is_idle = |own| shapes.placers.ask(feasibility, |placer| placer.is_idle(own)) == Some(true);
                    placement.idle = (0..).zip(lot).filter(|(_, own)| is_idle(own)).map(|(place, _)| place).collect();
                }
                bytes += placement.bytes();
                firsts.push((lot.first().and_then(|first| workloads.element_offset(first)), placement));
                placed.evictions.extend(lot.iter().flat_map(|workload| evictions(feasibility, workload)));
                bytes <= RESULT_BYTES
            };
            shapes.placers.split(feasibility, alike, Detail::Reasons, &mut add);
            bytes <= RESULT_BYTES
        });
    }
    if bytes > RESULT_BYTES {
        let message = format_args!(
            "{} workloads on {} clusters or nodes make a result of over {} MiB; ask about some workloads \
             or one namespace, or ask what if",
            workloads.len(),
            world.targets.len(),
            RESULT_BYTES >> 20
        );
        report.error(Code::LimitExceeded, Site::default(), message).consequence("nothing was placed");
        return Placements::default();
    }
    firsts.sort_by_cached_key(|(first, _)| *first);
    placed.placements = firsts.into_iter().map(|(_, placement)| placement).collect();
    placed.evictions.sort_by_cached_key(|eviction| eviction.after_seconds);
    placed.advice = advise(world, &placed);
    placed
}

/// Their workloads. Of a large app, the templates stand for the replicas that run.
fn first_apps(workloads: &[Workload], owners: &Ownership) -> HashSet<Key> {
    let mut apps = IndexMap::<Key, Vec<&Workload>>::default();
    workloads.iter().for_each(|own| apps.entry(owners.top_of(own).key()).or_default().push(own));
    let listed = |all: &Vec<&Workload>| -> Vec<Key> {
        all.iter()
            .filter(|own| all.len() <= BRIEF_REPLICAS || own.running_on.is_empty())
            .map(|own| own.id.key())
            .collect()
    };
    apps.values().take(BRIEF_APPS).flat_map(listed).collect()
}

/// In the input's order.
fn named<'w>(workloads: &'w [Workload], wanted: &[Ref], report: &mut Report) -> Vec<&'w Workload> {
    let ids: Vec<_> = workloads.iter().map(|own| own.id.clone()).collect();
    let mut places: Vec<_> = wanted.iter().filter_map(|id| lookup::find(id, "workload", &ids, report)).collect();
    places.sort_unstable();
    places.dedup();
    places.into_iter().filter_map(|place| workloads.get(place)).collect()
}

/// The same for one workload, on which every filter has been run.
pub(super) fn place_one(
    world: &World,
    feasibility: &Feasibility,
    workload: &Workload,
    report: &mut Report,
) -> Placements {
    lint_alike(&mut Alike { feasibility, first: workload, others: &[], report });
    lint::stranded_workload::check(feasibility, &[workload], report);
    let exempted = is_exempted(feasibility, workload).then_some(workload);
    lint_workloads(world, std::slice::from_ref(workload), exempted.as_slice(), report);
    Placements {
        placements: vec![with_workloads(placement(feasibility), &[workload], &Ownership::default())],
        ..Placements::default()
    }
}

/// Whether a target allows the workload only because its taints go unchecked for one that it has already.
fn is_exempted(feasibility: &Feasibility, workload: &Workload) -> bool {
    feasibility.candidates.exempt(workload).iter().any(|target| feasibility.rank(*target).is_some())
}

/// Reports on all the workloads, and shows each shape to `visit` until that says to stop.
pub(super) fn lint_each<'w>(
    world: &World,
    (workloads, shapes): (&[Workload], &Shapes<'w>),
    report: &mut Report,
    visit: &mut dyn FnMut(&Feasibility, &[&'w Workload]) -> bool,
) {
    let (mut exempted, mut is_visiting) = (Vec::new(), true);
    shapes.each(&mut |feasibility, alike| {
        let Some((first, others)) = alike.split_first() else { return };
        lint_alike(&mut Alike { feasibility, first, others, report });
        shapes.placers.split_evicted(feasibility, alike, &mut |feasibility, lot| {
            lint::stranded_workload::check(feasibility, lot, report)
        });
        if is_exempted(feasibility, first) {
            exempted.extend_from_slice(alike);
        }
        is_visiting = is_visiting && visit(feasibility, alike);
    });
    lint_workloads(world, workloads, &exempted, report);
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

fn with_workloads(mut placement: Placement, alike: &[&Workload], owners: &Ownership) -> Placement {
    let platform = alike.first().and_then(|first| platform::of_kind(&first.constraints.target_kind));
    let (mut groups, mut tops) = (HashMap::<Key, usize>::default(), HashMap::<&Ref, &Ref>::default());
    for (place, workload) in alike.iter().enumerate() {
        placement.workloads.push(workload.id.clone());
        if platform.is_some_and(|platform| platform.is_pending(workload)) {
            placement.pending.push(place);
            continue;
        }
        let Some(direct) = &workload.metadata.owner else { continue };
        let owner = *tops.entry(direct).or_insert_with(|| owners.top(direct));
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
}

pub(super) fn lint_workloads(world: &World, workloads: &[Workload], exempted: &[&Workload], report: &mut Report) {
    PLATFORMS.iter().for_each(|platform| platform.lint_workloads(world, workloads, exempted, report));
    lint::missing_halves::check(world, workloads, report);
}

fn placement(feasibility: &Feasibility) -> Placement {
    let (mut blocked, allowed) = (IndexMap::default(), allowed(feasibility));
    for (place, (target, _)) in feasibility.candidates.targets.iter().enumerate() {
        if feasibility.rank(place).is_none() {
            let group = || Blocked { targets: Vec::new(), reasons: reason::reasons(feasibility, place) };
            blocked.entry(Obstacles::of(feasibility, place)).or_insert_with(group).targets.push(target.name.clone());
        }
    }
    let Constraints { most_targets, is_partial, .. } = *feasibility.constraints;
    Placement {
        exact: (is_partial || most_targets.is_some_and(|most| most < allowed.len())).then_some(false),
        tolerations: feasibility.tolerations.list.clone(),
        node_selector: feasibility.scheduler().profile.node_selector(feasibility.constraints),
        allowed,
        blocked: blocked.into_values().collect(),
        evicted_from: evicted_from(feasibility),
        unchecked: feasibility.narrowing.judgement.unchecked.clone(),
        ..Placement::default()
    }
}

/// The names of the targets that have a key, by that key.
fn names_by(feasibility: &Feasibility, key: &dyn Fn(usize) -> Option<i64>) -> BTreeMap<i64, Vec<Text>> {
    let mut groups = BTreeMap::<i64, Vec<Text>>::new();
    for (place, (target, _)) in feasibility.candidates.targets.iter().enumerate() {
        key(place).into_iter().for_each(|key| groups.entry(key).or_default().push(target.name.clone()));
    }
    groups
}

pub(super) fn allowed(feasibility: &Feasibility) -> Vec<Text> {
    names_by(feasibility, &|place| Some(feasibility.rank(place)? as i64)).into_values().flatten().collect()
}

pub(super) fn evicted_from(feasibility: &Feasibility) -> Vec<EvictedFrom> {
    let due = names_by(feasibility, &|place| Some(feasibility.eviction(place)?.after_seconds));
    due.into_iter().map(|(after_seconds, targets)| EvictedFrom { targets, after_seconds }).collect()
}

pub(super) fn evictions(feasibility: &Feasibility, workload: &Workload) -> impl Iterator<Item = Eviction> {
    feasibility.evictions(workload).map(|(name, place, due)| Eviction {
        workload: workload.id.clone(),
        target: name.clone(),
        target_kind: feasibility.scheduler().profile.target_kind(),
        taint: due.taint.clone(),
        after_seconds: due.after_seconds,
        stranded: feasibility.is_stranded(workload, place),
        evicted_everywhere: feasibility.is_evicted_everywhere(workload, place),
    })
}
