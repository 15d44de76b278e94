//! What a change does to where workloads may run.

use serde::Serialize;

use super::input::scheduled;
use super::place::{allowed, evicted_from, evictions};
use super::placements::{EvictedFrom, Eviction};
use super::shapes::Shapes;
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::{Code, Key, Ref, Report};
use crate::eval::{Detail, Feasibility, World};
use crate::limits::PLACEMENTS_IN_ALL;
use crate::model::{Effect, Workload};
use crate::platform::PLATFORMS;
use crate::position::Site;
use crate::text::Text;

/// How the placement of some workloads changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkloadDiff {
    pub workloads: Vec<Ref>,
    /// The apps that they are parts of. A policy that claims none stands for itself.
    pub apps: Vec<Ref>,
    /// Where they could be placed, and now cannot.
    pub blocked: Vec<Text>,
    /// Where they could not be placed, and now can.
    pub allowed: Vec<Text>,
    /// Where they are now evicted, or evicted sooner, if they run there.
    pub evicted_from: Vec<EvictedFrom>,
    /// Nothing allows them now, though something did or they are new.
    pub stranded: bool,
}

/// An eviction that a change puts off or cancels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reprieve {
    pub workload: Ref,
    pub target: Text,
    /// When it was due.
    pub before_seconds: i64,
    /// When it is due now. Absent when it is cancelled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seconds: Option<i64>,
}

/// A placement without its reasons, which are most of the work.
#[derive(Default)]
struct Outline {
    workloads: Vec<Ref>,
    allowed: Box<[Text]>,
    evicted_from: Vec<EvictedFrom>,
    has_targets: bool,
    /// None of the workloads needs a target.
    is_idle: bool,
}

impl Outline {
    fn of_shape(feasibility: &Feasibility, alike: &[&Workload], is_idle: bool) -> Self {
        Self {
            workloads: alike.iter().map(|workload| workload.id.clone()).collect(),
            allowed: allowed(feasibility).into(),
            evicted_from: evicted_from(feasibility),
            has_targets: !feasibility.candidates.targets.is_empty(),
            is_idle,
        }
    }

    /// Only its own target counts, so what becomes of the daemon's other pods is no change to this one.
    fn of_tied(feasibility: &Feasibility, pod: &Workload) -> Self {
        let home = pod.running_on.first().and_then(|name| feasibility.candidates.place_of(name));
        let is_allowed = home.and_then(|home| feasibility.rank(home)).is_some();
        Self {
            workloads: vec![pod.id.clone()],
            allowed: if is_allowed { pod.running_on.as_slice().into() } else { Box::default() },
            evicted_from: feasibility
                .evictions(pod)
                .map(|(name, _, due)| EvictedFrom { targets: vec![name.clone()], after_seconds: due.after_seconds })
                .collect(),
            has_targets: home.is_some(),
            is_idle: false,
        }
    }
}

/// What a comparison needs of `place`, for one side.
#[derive(Default)]
pub(super) struct Placed {
    outlines: Vec<Outline>,
    /// Soonest first.
    pub evictions: Vec<Eviction>,
    workloads: Vec<Workload>,
}

impl Placed {
    /// Nothing past `PLACEMENTS_IN_ALL`. With one setting, it leaves out the workloads that the change cannot reach.
    pub fn on_both(
        [before, after]: [&World; 2],
        [old, new]: [Vec<Workload>; 2],
        has_one_setting: bool,
        report: &mut Report,
    ) -> Option<[Self; 2]> {
        let [old, new] =
            [(before, old), (after, new)].map(|(world, own)| scheduled(world, own, &mut Report::default()));
        let platforms = PLATFORMS.iter().filter(|_| has_one_setting);
        let unmoved = &platforms.flat_map(|platform| platform.unmoved([&old, &new])).collect();
        Some([Self::new(before, old, unmoved, report)?, Self::new(after, new, unmoved, report)?])
    }

    fn new(world: &World, workloads: Vec<Workload>, unmoved: &HashSet<Key>, report: &mut Report) -> Option<Self> {
        let evicts = |place| world.taints_in_force(place).iter().any(|taint| taint.effect == Effect::NoExecute);
        let evicting: HashSet<_> =
            (0..).zip(&world.targets).filter(|own| evicts(own.0)).map(|own| &own.1.name).collect();
        let may_differ = |own: &&Workload| {
            !unmoved.contains(&own.id.key()) || own.running_on.iter().any(|name| evicting.contains(name))
        };
        let (shapes, mut placed) =
            (Shapes::new(world, &workloads, workloads.iter().filter(may_differ)), Self::default());
        let refuse = |report: &mut Report| {
            let message = format_args!(
                "{} workloads on {} clusters or nodes are over {PLACEMENTS_IN_ALL} placements to compare; compare one \
                 namespace at a time",
                workloads.len(),
                world.targets.len()
            );
            report.error(Code::LimitExceeded, Site::default(), message).consequence("no placement was compared");
            None
        };
        if shapes.placements() > PLACEMENTS_IN_ALL {
            return refuse(report);
        }
        let mut placements = 0;
        shapes.each(&mut |feasibility, alike| {
            shapes.placers.split(feasibility, alike, Detail::Verdicts, &mut |feasibility, lot| {
                placed.evictions.extend(lot.iter().flat_map(|workload| evictions(feasibility, workload)));
                if lot.first().is_some_and(|first| first.is_tied()) {
                    placed.outlines.extend(lot.iter().map(|pod| Outline::of_tied(feasibility, pod)));
                } else {
                    let is_idle = shapes.placers.ask(feasibility, |placer| lot.iter().all(|own| placer.is_idle(own)));
                    placed.outlines.push(Outline::of_shape(feasibility, lot, is_idle == Some(true)));
                }
                placements += feasibility.verdicts.len();
                placements <= PLACEMENTS_IN_ALL
            });
        });
        if placements > PLACEMENTS_IN_ALL {
            return refuse(report);
        }
        drop(shapes);
        placed.evictions.sort_by_cached_key(|eviction| eviction.after_seconds);
        Some(Self { workloads, ..placed })
    }
}

/// For the workloads that still run where they were being evicted from.
pub(super) fn reprieves(before: &Placed, after: &Placed) -> Vec<Reprieve> {
    if before.evictions.is_empty() {
        return Vec::new();
    }
    let mut due = HashMap::<_, Option<i64>>::default();
    for workload in &after.workloads {
        due.extend(workload.running_on.iter().map(|name| ((workload.id.key(), name), None)));
    }
    due.extend(after.evictions.iter().map(|own| ((own.workload.key(), &own.target), Some(own.after_seconds))));
    let reprieve = |Eviction { workload, target, after_seconds: was, .. }: &Eviction| {
        let is = *due.get(&(workload.key(), target)).filter(|is| is.is_none_or(|is| is > *was))?;
        Some(Reprieve { workload: workload.clone(), target: target.clone(), before_seconds: *was, after_seconds: is })
    };
    before.evictions.iter().filter_map(reprieve).collect()
}

/// Each pair of placements is compared once, however many workloads go from the one to the other.
pub(super) fn compare(before: &Placed, after: &Placed) -> Vec<WorkloadDiff> {
    let count = before.outlines.iter().map(|outline| outline.workloads.len()).sum();
    let mut places = HashMap::with_capacity_and_hasher(count, Default::default());
    for (place, outline) in before.outlines.iter().enumerate() {
        places.extend(outline.workloads.iter().map(|id| (id.key(), place)));
    }
    let (mut pairs, none) = (IndexMap::default(), Outline::default());
    for (place, new) in after.outlines.iter().enumerate() {
        for id in &new.workloads {
            let old_place = places.get(&id.key()).copied();
            let old = old_place.and_then(|place| before.outlines.get(place)).unwrap_or(&none);
            let diff = pairs.entry((old_place, place)).or_insert_with(|| compare_outlines(old, new));
            diff.iter_mut().for_each(|diff| diff.workloads.push(id.clone()));
        }
    }
    pairs.into_values().flatten().collect()
}

fn compare_outlines(old: &Outline, new: &Outline) -> Option<WorkloadDiff> {
    let mut evicted_from = Vec::new();
    for EvictedFrom { targets, after_seconds } in &new.evicted_from {
        let as_soon = old.evicted_from.iter().filter(|was| was.after_seconds <= *after_seconds);
        let targets = without(targets, &mut as_soon.flat_map(|was| &was.targets));
        evicted_from.extend((!targets.is_empty()).then_some(EvictedFrom { targets, after_seconds: *after_seconds }));
    }
    let (blocked, allowed) =
        (without(&old.allowed, &mut new.allowed.iter()), without(&new.allowed, &mut old.allowed.iter()));
    let stranded = new.allowed.is_empty()
        && !new.is_idle
        && (!blocked.is_empty() || (old.workloads.is_empty() && new.has_targets));
    let differs = blocked.len() + allowed.len() + evicted_from.len() > 0 || stranded;
    differs.then_some(WorkloadDiff {
        workloads: Vec::new(),
        apps: Vec::new(),
        blocked,
        allowed,
        evicted_from,
        stranded,
    })
}

fn without(names: &[Text], unwanted: &mut dyn Iterator<Item = &Text>) -> Vec<Text> {
    let unwanted: HashSet<_> = unwanted.collect();
    names.iter().filter(|name| !unwanted.contains(name)).cloned().collect()
}

/// Those that are new, sooner or newly stranded.
pub(super) fn evictions_since(before: &Placed, Placed { mut evictions, .. }: Placed) -> Vec<Eviction> {
    let key = |due: &Eviction| (due.workload.key(), due.target.clone());
    let earlier: HashMap<_, _> = before.evictions.iter().map(|due| (key(due), due)).collect();
    let is_worse =
        |due: &Eviction, was: &Eviction| due.after_seconds < was.after_seconds || (due.stranded && !was.stranded);
    evictions.retain(|due| earlier.get(&key(due)).is_none_or(|was| is_worse(due, was)));
    evictions
}
