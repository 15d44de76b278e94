use serde::Serialize;

use super::place::{EvictedFrom, Eviction, Placement, Placements, place_all};
use crate::analysis::equivalence::{self, Equivalence};
use crate::diagnostic::{Code, Diagnostic, Ref, Report};
use crate::eval::matching::selects;
use crate::eval::{Run, World};
use crate::fleet::Fleet;
use crate::index::Index;
use crate::model::{Machine, Platform, Taint, Workload};
use crate::options::Options;
use crate::order::sort;
use crate::read::{self, Scope};
use crate::source::Source;
use crate::taints::taint_set_filter;
use crate::text::Text;

/// What a change does. Only what differs is listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    pub targets: Vec<TargetDiff>,
    pub workloads: Vec<WorkloadDiff>,
    /// Of running workloads: those that are new, sooner or newly stranded, soonest first.
    pub evictions: Vec<Eviction>,
    /// How the two sets of policies compare on every possible cluster.
    pub all_clusters: Equivalence,
    pub diagnostics: Vec<Diagnostic>,
}

/// How the taints of one cluster or node change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TargetDiff {
    #[cfg_attr(test, ts(type = r#""Cluster" | "Node""#))]
    pub kind: &'static str,
    pub name: Text,
    pub gained: Vec<Taint>,
    pub lost: Vec<Taint>,
    /// A policy managed these, and now none does, so they stay until someone removes them.
    pub left_behind: Vec<Taint>,
}

/// How the placement of some workloads changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WorkloadDiff {
    pub workloads: Vec<Ref>,
    /// Where they could be placed, and now cannot.
    pub blocked: Vec<Text>,
    /// Where they could not be placed, and now can.
    pub allowed: Vec<Text>,
    /// Where they are now evicted, or evicted sooner, if they run there.
    pub evicted_from: Vec<EvictedFrom>,
    /// Nothing allows them now, though something did or they are new.
    pub stranded: bool,
}

/// What changing `before` into `after` does. A side with no cluster, no node or no workload of some kind takes the
/// other's. A policy with no `creationTimestamp` keeps its age, as applying it would.
///
/// Taints outlive policies, so a cluster that is given the same taints on both sides starts the change with the
/// taints that `before` leaves it.
pub fn diff(before: &[Source], after: &[Source], options: &Options) -> Diff {
    let (mut diagnostics, mut is_first) = (Vec::new(), true);
    let [mut old, mut new] = [before, after].map(|sources| {
        let mut report = Report::default();
        let inventory = read::read(sources, options, Scope::Workloads, &mut report);
        if !options.failover && std::mem::take(&mut is_first) {
            report.inform(
                Code::KarmadaSwitches,
                format_args!("the Failover gate is off, so no policy runs on either side"),
            );
        }
        diagnostics.append(&mut report.finish(sources));
        inventory
    });
    share(&mut old.machines, &mut new.machines, |machine| machine.platform.target_kind());
    share(&mut old.workloads, &mut new.workloads, |workload| &workload.id.kind);
    let mut names = Index::default();
    old.policies.iter().enumerate().for_each(|(place, policy)| names.set(policy.id.name.clone(), place));
    for policy in &mut new.policies {
        let earlier = names.get_text(&policy.id.name).and_then(|place| old.policies.get(place));
        policy.created = policy.created.or(earlier.and_then(|earlier| earlier.created));
    }
    let mut before = World::new(old.machines, old.policies, options);
    let places = places(&before);
    for machine in &mut new.machines {
        if let Some((_, run)) = counterpart(&before, &places, machine).filter(|(was, _)| was.taints == machine.taints) {
            machine.taints = run.taints.clone();
        }
    }
    let after = &mut World::new(new.machines, new.policies, options);
    compare([&mut before, after], [&old.workloads, &new.workloads], diagnostics)
}

/// Gives each side the other's objects of the kinds that it has none of.
fn share<T: Clone>(these: &mut Vec<T>, those: &mut Vec<T>, kind: fn(&T) -> &str) {
    let fill = |own: &mut Vec<T>, others: &[T]| {
        let mut kinds = Index::default();
        own.iter().for_each(|object| _ = kinds.number(kind(object)));
        for object in others.iter().filter(|object| kinds.get(kind(object)).is_none()) {
            own.push(object.clone());
        }
    };
    fill(these, those);
    fill(those, these);
}

fn places(world: &World) -> Index {
    let mut places = Index::default();
    world.machines.iter().enumerate().for_each(|(place, machine)| places.set(machine.id().key().into(), place));
    places
}

#[inline(never)]
fn counterpart<'w>(world: &'w World, places: &Index, machine: &Machine) -> Option<(&'w Machine, &'w Run)> {
    let place = places.get(&machine.id().key())?;
    world.machines.get(place).zip(world.runs.get(place))
}

impl Fleet {
    /// What applying `sources` would change. The fleet stays as it is.
    pub fn preview(&self, sources: &[Source]) -> Diff {
        let mut trial = self.fork();
        let diagnostics = trial.apply(sources);
        let ((mut before, workloads_before), (mut after, workloads_after)) = (self.world(), trial.world());
        let mut diff = compare([&mut before, &mut after], [&workloads_before, &workloads_after], diagnostics);
        // A timer that runs is not started anew, which the objects alone do not show.
        diff.evictions.retain_mut(|due| {
            let [was, is] = [self, &trial].map(|fleet| fleet.seconds_left(&due.workload, &due.target));
            due.after_seconds = is.unwrap_or(due.after_seconds);
            due.stranded || was.is_none_or(|was| due.after_seconds < was)
        });
        sort(&mut diff.evictions, |a, b| a.after_seconds.cmp(&b.after_seconds));
        diff
    }
}

#[inline(never)]
fn compare([before, after]: [&mut World; 2], workloads: [&[Workload]; 2], diagnostics: Vec<Diagnostic>) -> Diff {
    let all_clusters = equivalence::compare(&mut before.rules, &mut after.rules);
    let mut diff =
        Diff { targets: Vec::new(), workloads: Vec::new(), evictions: Vec::new(), all_clusters, diagnostics };
    let (before, after, places) = (&*before, &*after, places(before));
    for (machine, run) in after.machines.iter().zip(&after.runs) {
        let was = counterpart(before, &places, machine);
        let old = was.map_or(&[][..], |(_, run)| &run.taints);
        let has = |taints: &[Taint], taint: &Taint| taints.iter().any(|other| other.is_like(taint));
        let is_left = |taint: &Taint| {
            has(old, taint)
                && was.is_some_and(|(was, _)| manages(before, was, taint))
                && !manages(after, machine, taint)
        };
        let (gained, lost) = (
            taint_set_filter(&run.taints, &|taint| !has(old, taint)),
            taint_set_filter(old, &|taint| !has(&run.taints, taint)),
        );
        let left_behind = taint_set_filter(&run.taints, &is_left);
        if gained.len() + lost.len() + left_behind.len() > 0 {
            diff.targets.push(TargetDiff {
                kind: machine.platform.target_kind(),
                name: machine.name.clone(),
                gained,
                lost,
                left_behind,
            });
        }
    }
    let [before, after] = [(before, workloads[0]), (after, workloads[1])]
        .map(|(world, workloads)| place_all(world, workloads, &mut Report::default()));
    diff.workloads = compare_placements(&before, &after);
    let (mut earlier, key) = (Index::default(), |due: &Eviction| format!("{} {}", due.workload.key(), due.target));
    for (place, due) in before.evictions.iter().enumerate() {
        earlier.set(key(due).into(), place);
    }
    diff.evictions = after.evictions;
    diff.evictions.retain(|due| {
        let was = earlier.get(&key(due)).and_then(|place| before.evictions.get(place));
        was.is_none_or(|was| due.after_seconds < was.after_seconds || (due.stranded && !was.stranded))
    });
    diff
}

#[inline(never)]
fn manages(world: &World, cluster: &Machine, taint: &Taint) -> bool {
    let mut listing =
        world.rules.policies().iter().filter(|policy| policy.taints.iter().any(|listed| listed.is_same(taint)));
    cluster.platform == Platform::Karmada && listing.any(|policy| selects(&policy.target_clusters, cluster))
}

/// Each pair of placements is compared once, however many workloads go from the one to the other.
fn compare_placements(before: &Placements, after: &Placements) -> Vec<WorkloadDiff> {
    let (mut places, mut pairs, mut diffs) = (Index::default(), Index::default(), Vec::<WorkloadDiff>::new());
    for (place, placement) in before.placements.iter().enumerate() {
        placement.workloads.iter().for_each(|id| places.set(id.key().into(), place));
    }
    for (place, new) in after.placements.iter().enumerate() {
        for id in &new.workloads {
            let old_place = places.get(&id.key()).unwrap_or(usize::MAX);
            let (number, is_new) = pairs.number(&format!("{old_place} {place}"));
            if is_new {
                diffs.push(compare_placement(before.placements.get(old_place).unwrap_or(&Placement::default()), new));
            }
            diffs.get_mut(number).into_iter().for_each(|diff| diff.workloads.push(id.clone()));
        }
    }
    diffs.retain(|diff| diff.blocked.len() + diff.allowed.len() + diff.evicted_from.len() > 0 || diff.stranded);
    diffs
}

fn compare_placement(old: &Placement, new: &Placement) -> WorkloadDiff {
    let mut evicted_from = Vec::new();
    for EvictedFrom { targets, after_seconds } in &new.evicted_from {
        let as_soon = old.evicted_from.iter().filter(|was| was.after_seconds <= *after_seconds);
        let targets = without(targets, &mut as_soon.flat_map(|was| &was.targets));
        evicted_from.extend((!targets.is_empty()).then_some(EvictedFrom { targets, after_seconds: *after_seconds }));
    }
    let (blocked, allowed) =
        (without(&old.allowed, &mut new.allowed.iter()), without(&new.allowed, &mut old.allowed.iter()));
    WorkloadDiff {
        workloads: Vec::new(),
        stranded: new.allowed.is_empty()
            && (!blocked.is_empty() || (old.workloads.is_empty() && !new.blocked.is_empty())),
        blocked,
        allowed,
        evicted_from,
    }
}

#[inline(never)]
fn without(names: &[Text], unwanted: &mut dyn Iterator<Item = &Text>) -> Vec<Text> {
    let mut index = Index::default();
    unwanted.for_each(|name| _ = index.first(name, 0));
    names.iter().filter(|name| index.get_text(name).is_none()).cloned().collect()
}
