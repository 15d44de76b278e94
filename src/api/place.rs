use serde::Serialize;

use super::reason::{self, Reason};
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::World;
use crate::eval::built_in::PLATFORMS;
use crate::eval::placing::{Ground, Layout};
use crate::index::Index;
use crate::lint;
use crate::model::{Taint, Toleration, Workload};
use crate::options::Options;
use crate::order::sort;
use crate::read::{self, Scope};
use crate::source::Source;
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
    pub taint: Taint,
    /// Whole seconds from now, at the earliest.
    pub after_seconds: i64,
    /// No other target allows it.
    pub stranded: bool,
}

/// Where each workload may run, and which are evicted when, on the taints that `evaluate` gives.
pub fn place(sources: &[Source], options: &Options) -> Placements {
    let mut report = Report::default();
    let (world, workloads) = world_with_workloads(sources, options, &mut report);
    let placed = place_all(&world, &workloads, &mut report);
    Placements { diagnostics: report.finish(sources), ..placed }
}

pub(super) fn world_with_workloads(
    sources: &[Source],
    options: &Options,
    report: &mut Report,
) -> (World, Vec<Workload>) {
    let inventory = read::read(sources, options, Scope::Workloads, report);
    let world = World::new(inventory.machines, inventory.policies, options);
    lint::taints(&world, report);
    (world, inventory.workloads)
}

/// The work is one pass over the workloads, and one over the targets for each distinct shape.
pub(super) fn place_all(world: &World, workloads: &[Workload], report: &mut Report) -> Placements {
    let grounds = PLATFORMS.map(|platform| Ground::new(world, platform));
    let (mut numbers, mut shapes) = (Index::default(), Vec::<(&Ground, Vec<usize>, Vec<&Workload>)>::new());
    for workload in workloads {
        let Some(ground) = grounds.iter().find(|ground| ground.judge.platform == workload.demand.platform) else {
            continue;
        };
        let (exempt, mut print) = (ground.exempt(workload), workload.demand.fingerprint());
        exempt.iter().for_each(|target| print += &format!(" {target}"));
        match shapes.get_mut(numbers.number(&print).0) {
            Some((.., alike)) => alike.push(workload),
            None => shapes.push((ground, exempt, vec![workload])),
        }
    }
    let (mut placed, mut exempted) = (Placements::default(), Vec::new());
    for (ground, exempt, alike) in &shapes {
        let Some(first) = alike.first() else { continue };
        let layout = Layout::new(ground, &first.demand, exempt);
        lint::shape(&layout, alike, report);
        if exempt.iter().any(|target| layout.rank(*target).is_some()) {
            exempted.extend_from_slice(alike);
        }
        for workload in alike {
            evictions(&layout, workload, &mut placed.evictions);
        }
        placed.placements.push(Placement {
            workloads: alike.iter().map(|workload| workload.id.clone()).collect(),
            ..placement(&layout)
        });
    }
    lint::skipped_taint_check::check(&exempted, report);
    lint::workloads(world, workloads, report);
    sort(&mut placed.evictions, |a, b| a.after_seconds.cmp(&b.after_seconds));
    placed
}

fn placement(layout: &Layout) -> Placement {
    let mut placement = Placement { tolerations: layout.tolerations.list.clone(), ..Placement::default() };
    let (mut ranked, mut due) = (Vec::new(), Vec::new());
    let (mut groups, mut print) = (Index::default(), String::new());
    for (target, (machine, _)) in layout.ground.targets.iter().enumerate() {
        due.extend(
            layout.bearing(target).and_then(|bearing| bearing.due).map(|due| (due.after_seconds, &machine.name)),
        );
        if let Some(rank) = layout.rank(target) {
            ranked.push((rank as i64, &machine.name));
            continue;
        }
        reason::fingerprint(layout, target, &mut print);
        match placement.blocked.get_mut(groups.number(&print).0) {
            Some(group) => group.targets.push(machine.name.clone()),
            None => placement
                .blocked
                .push(Blocked { targets: vec![machine.name.clone()], reasons: reason::reasons(layout, target) }),
        }
    }
    let names = |list: &[(i64, &Text)]| list.iter().map(|(_, name)| (*name).clone()).collect();
    for list in [&mut ranked, &mut due] {
        sort(list, |a, b| a.0.cmp(&b.0));
    }
    placement.allowed = names(&ranked);
    for group in due.chunk_by(|a, b| a.0 == b.0) {
        placement
            .evicted_from
            .push(EvictedFrom { targets: names(group), after_seconds: group.first().map_or(0, |first| first.0) });
    }
    placement
}

fn evictions(layout: &Layout, workload: &Workload, evictions: &mut Vec<Eviction>) {
    for (name, target, due) in layout.evictions(workload) {
        let (workload, taint, stranded) = (workload.id.clone(), due.taint.clone(), layout.is_stranded(target));
        evictions.push(Eviction { workload, target: name.clone(), taint, after_seconds: due.after_seconds, stranded });
    }
}
