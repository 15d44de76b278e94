use std::collections::BTreeMap;

use serde::Serialize;

use super::input::world_with_workloads;
use super::reason::{self, Obstacles, Reason};
use crate::collections::IndexMap;
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::{Candidates, Feasibility, Tolerations, World};
use crate::lint::{self, Alike};
use crate::model::{Constraints, Labels, Taint, Toleration, Workload};
use crate::options::Options;
use crate::platform::{self, PLATFORMS};
use crate::read::Source;
use crate::text::Text;

/// What `place` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Placements {
    /// In the order of their first workloads.
    pub placements: Vec<Placement>,
    /// Of what the input shows running somewhere, soonest first.
    pub evictions: Vec<Eviction>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Where some workloads may run. Workloads that place alike share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Placement {
    pub workloads: Vec<Ref>,
    /// In force, injected ones included.
    pub tolerations: Vec<Toleration>,
    /// In force, after admission. Absent when empty.
    #[serde(skip_serializing_if = "Labels::is_empty")]
    #[cfg_attr(test, ts(type = "Record<string, string>", optional))]
    pub node_selector: Labels,
    /// Best first.
    pub allowed: Vec<Text>,
    /// Where they cannot be placed. That evicts nothing that runs there.
    pub blocked: Vec<Blocked>,
    /// Where they are evicted if they run there, soonest first.
    pub evicted_from: Vec<EvictedFrom>,
}

/// Targets that refuse a workload for the same reasons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Blocked {
    pub targets: Vec<Text>,
    pub reasons: Vec<Reason>,
}

/// Targets that evict a workload at the same time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct EvictedFrom {
    pub targets: Vec<Text>,
    pub after_seconds: i64,
}

/// A running workload that a taint evicts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Eviction {
    pub workload: Ref,
    pub target: Text,
    #[cfg_attr(test, ts(type = "TargetKind"))]
    pub target_kind: &'static str,
    pub taint: Taint,
    /// Whole seconds from now, at the earliest.
    pub after_seconds: i64,
    /// No other target allows it.
    pub stranded: bool,
}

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
    let (world, workloads) = world_with_workloads(sources, options, &mut report);
    let placed = place_all(&world, &workloads, &mut report);
    Placements { diagnostics: report.finish(sources), ..placed }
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
    for ((.., exempt), (candidates, alike)) in &shapes {
        let Some((first, others)) = alike.split_first() else { continue };
        let feasibility = Feasibility::new(candidates, first);
        lint_alike(&mut Alike { feasibility: &feasibility, first, others, report });
        if exempt.iter().any(|target| feasibility.rank(*target).is_some()) {
            exempted.extend_from_slice(alike);
        }
        placed.evictions.extend(alike.iter().flat_map(|workload| evictions(&feasibility, workload)));
        let workloads = alike.iter().map(|workload| workload.id.clone()).collect();
        placed.placements.push(Placement { workloads, ..placement(&feasibility) });
    }
    lint_workloads(world, workloads, &exempted, report);
    placed.evictions.sort_by_cached_key(|eviction| eviction.after_seconds);
    placed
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
    Placement {
        workloads: Vec::new(),
        tolerations: feasibility.tolerations.list.clone(),
        node_selector: feasibility.scheduler().profile.node_selector(feasibility.constraints),
        allowed: ranked.into_values().flatten().collect(),
        blocked: blocked.into_values().collect(),
        evicted_from: due.into_iter().map(|(after_seconds, targets)| EvictedFrom { targets, after_seconds }).collect(),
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
