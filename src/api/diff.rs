use serde::Serialize;

use super::app_change::{AppDiff, ChangeVerdict};
use super::app_diff::{self, AppDiffs};
use super::diff_sides::{Sides, by_key};
use super::input::{kind_of, read};
use super::placement_diff::{self, Placed, Reprieve, WorkloadDiff};
use super::placements::Eviction;
use super::uncompared::{self, Uncompared};
use super::verdict::{Findings, Membership};
use crate::analysis::Equivalence;
use crate::collections::HashSet;
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::World;
use crate::eval::matching::applies_to;
use crate::fleet::Fleet;
use crate::model::{Taint, Target, Workload};
use crate::options::Options;
use crate::outage::{Revision, RevisionEffect};
use crate::platform::PLATFORMS;
use crate::read::{Scope, Source};
use crate::taints::taint_set_filter;
use crate::text::Text;

/// What a change does. Only what differs is listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    /// The worst of all that is listed.
    pub verdict: ChangeVerdict,
    /// Apps that are added, deleted or claimed otherwise, or that fare otherwise now or in an outage, worst first.
    pub apps: Vec<AppDiff>,
    pub uncompared: Vec<Uncompared>,
    pub targets: Vec<TargetDiff>,
    pub workloads: Vec<WorkloadDiff>,
    /// Of running workloads: those that are new, sooner or newly stranded, soonest first.
    pub evictions: Vec<Eviction>,
    /// Of running workloads: the evictions that come later, or no longer come. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<Reprieve>", optional))]
    pub reprieves: Vec<Reprieve>,
    pub compared: Compared,
    /// How the two sets of policies compare on every possible cluster.
    pub all_clusters: Equivalence,
    pub diagnostics: Vec<Diagnostic>,
}

/// How much was compared. Where there was nothing of a sort, a diff says nothing about that sort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Compared {
    pub policies: usize,
    pub targets: usize,
    /// There are no targets, and the apps were rehearsed on a made-up cluster. Otherwise absent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub stand_in: bool,
    /// It is 0 past `PLACEMENTS_IN_ALL`.
    pub workloads: usize,
    pub apps: usize,
    /// The targets and zones whose loss was tried on the apps. It is 0 past `OUTCOMES_IN_ALL`.
    pub outages: usize,
}

/// How the taints of one cluster or node change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TargetDiff {
    #[cfg_attr(test, ts(type = "TargetKind"))]
    pub kind: &'static str,
    pub name: Text,
    pub gained: Vec<Taint>,
    pub lost: Vec<Taint>,
    /// A policy managed these, and now none does, so they stay until someone removes them.
    pub left_behind: Vec<Taint>,
}

/// What changing `before` into `after` does. A side with no cluster or no node takes the other's, and one that is
/// only an excerpt takes the kinds that it lacks. A policy with no `creationTimestamp` or `uid` keeps its own, as applying it would.
///
/// Taints outlive most policies, so a cluster that is given the same taints on both sides starts the change with the
/// taints that `before` leaves it.
///
/// ```
/// use kubetaint::{Instant, Options, Source, diff};
///
/// let before = Source::text("{kind: Node, metadata: {name: n1}}\n{kind: Pod, metadata: {name: web}, spec: {}}");
/// let after = Source::text("{kind: Node, metadata: {name: n1}, spec: {unschedulable: true}}");
/// let found = diff(&[before], &[after], &Options::at(Instant::default()));
/// assert_eq!((found.targets[0].gained.len(), found.workloads[0].stranded), (1, true));
/// ```
pub fn diff(before: &[Source], after: &[Source], options: &Options) -> Diff {
    let options = &Options { digests: true, ..*options };
    let [(old, earlier), (new, later)] = [(before, true), (after, false)].map(|(sources, is_first)| {
        let mut report = Report::default();
        let inventory = read(sources, options, Scope::Workloads, &mut report);
        if is_first {
            PLATFORMS.iter().for_each(|platform| platform.lint_comparison(options, &mut report));
        }
        (inventory, report.finish(sources))
    });
    let (mut sides, errors) =
        (Sides::new(old, new, options), uncompared::of_errors([before, after], [&earlier, &later]));
    sides.uncompared.extend(errors);
    sides.diagnostics = earlier.into_iter().chain(later).chain(sides.diagnostics).collect();
    compare(sides)
}

impl Fleet {
    /// What applying `sources` would change. The fleet stays as it is.
    pub fn preview(&self, sources: &[Source]) -> Diff {
        let mut trial = self.fork();
        let diagnostics = trial.apply(sources);
        let (worlds, workloads) = ([self.world(), trial.world()], [self.workloads(), trial.workloads()]);
        let errors = uncompared::of_errors([&[], sources], [&[], &diagnostics]);
        let mut diff = compare(Sides {
            worlds,
            workloads,
            borrowed: Default::default(),
            has_one_setting: false,
            uncompared: errors,
            diagnostics,
        });
        // A timer that runs is not started anew, which the objects alone do not show.
        diff.evictions.retain_mut(|due| {
            let [was, is] = [self, &trial].map(|fleet| fleet.seconds_left(&due.workload, &due.target));
            due.after_seconds = is.unwrap_or(due.after_seconds);
            due.stranded || was.is_none_or(|was| due.after_seconds < was)
        });
        diff.evictions.sort_by_cached_key(|due| due.after_seconds);
        diff.reprieves.retain_mut(|own| {
            let [was, is] = [self, &trial].map(|fleet| fleet.seconds_left(&own.workload, &own.target));
            (own.before_seconds, own.after_seconds) = (was.unwrap_or(own.before_seconds), is);
            is.is_none_or(|is| is > own.before_seconds)
        });
        diff
    }
}

fn compare(Sides { worlds, mut workloads, borrowed, has_one_setting, uncompared, mut diagnostics }: Sides) -> Diff {
    let (worlds @ [before, after], mut report) = (worlds.each_ref(), Report::default());
    let all_clusters = Equivalence::of_all(PLATFORMS.iter().filter_map(|platform| platform.compare(before, after)));
    let revisions = roll_out(worlds, &mut workloads);
    let given = workloads.each_ref().map(Vec::as_slice);
    let AppDiffs { diffs, calm, outages } = app_diff::compare(worlds, given, &borrowed, &mut report);
    let (mut findings, members) =
        (Findings { apps: diffs, uncompared, calm: &calm[1] }, Membership::new(given[1], &calm[1]));
    findings.add_revisions(revisions);
    findings.add_tolerations(after, given, &members);
    findings.uncompared.append(&mut uncompared::of_left_out(worlds, &calm));
    findings.uncompared.append(&mut uncompared::without_targets(after, given));
    let workload_count = given[0].len().max(given[1].len());
    let placed = Placed::on_both(worlds, workloads, has_one_setting, &mut report);
    diagnostics.append(&mut report.finish_unplaced());
    let compared = Compared {
        policies: before.policies().count().max(after.policies().filter(|(own, _)| !own.metadata.is_deleting).count()),
        targets: if after.is_stand_in { 0 } else { after.targets.len() },
        stand_in: after.is_stand_in,
        workloads: if placed.is_some() { workload_count } else { 0 },
        apps: calm[0].len().max(calm[1].len()),
        outages,
    };
    let (targets, is_placed) = (compare_targets(before, after), placed.is_some());
    let (mut workloads, reprieves, evictions) = placed.map_or_else(Default::default, |[before, after]| {
        let (workloads, reprieves) =
            (placement_diff::compare(&before, &after), placement_diff::reprieves(&before, &after));
        (workloads, reprieves, placement_diff::evictions_since(&before, after))
    });
    let serves = |app: &Ref| calm[1].get(&app.key()).is_some_and(|own| own.policy.is_some() && own.after.serving > 0);
    for own in &mut workloads {
        own.apps = members.apps(&own.workloads);
        // A binding keeps the clusters that it has, though its policy could not place it there anew.
        own.stranded &= !own.apps.iter().all(serves);
    }
    findings.add_placements(&workloads);
    findings.add_evictions(&evictions, &members);
    workloads.retain(|_| !after.is_stand_in);
    let has_targets = !after.targets.is_empty();
    let gaps = [
        (outages == 0 && compared.apps > 0 && has_targets, "there are too many apps and nodes to compare outages"),
        (!is_placed, "there are too many workloads and nodes to compare placements"),
        (!all_clusters.undecided.is_empty(), "some taints were not decided within the work limit"),
        (
            (!all_clusters.differences.is_empty() || targets.iter().any(|own| !own.gained.is_empty()))
                && (compared.apps == 0 || compared.targets == 0),
            "the taints change, and the input lacks the apps, or the clusters or nodes, to try that on",
        ),
    ];
    findings.uncompared.extend(gaps.into_iter().filter(|gap| gap.0).map(|gap| Uncompared::general(gap.1)));
    let differences =
        targets.len() + workloads.len() + evictions.len() + reprieves.len() + all_clusters.differences.len();
    let (verdict, Findings { mut apps, uncompared, .. }) = (findings.verdict(differences > 0), findings);
    apps.sort_by_cached_key(|own| ((own.verdict as usize) << 8) + own.diff_type as usize);
    Diff { verdict, apps, uncompared, targets, workloads, evictions, reprieves, compared, all_clusters, diagnostics }
}

/// Takes the pods of each app that the change rolls out off both sides, so that like is compared with like.
fn roll_out(worlds: [&World; 2], workloads: &mut [Vec<Workload>; 2]) -> Vec<Revision> {
    let given = workloads.each_ref().map(Vec::as_slice);
    let revisions: Vec<_> = PLATFORMS.iter().flat_map(|platform| platform.revisions(worlds, given)).collect();
    let rolled = revisions.iter().filter(|own| matches!(own.effect, RevisionEffect::RollsOut));
    let rolled: HashSet<_> = rolled.map(|own| own.app.key()).collect();
    for side in workloads.iter_mut().filter(|_| !rolled.is_empty()) {
        PLATFORMS.iter().for_each(|platform| platform.roll_out(rolled.clone(), side));
    }
    revisions
}

fn compare_targets(before: &World, after: &World) -> Vec<TargetDiff> {
    let (earlier, mut diffs) = (by_key(before), Vec::new());
    for (target, run) in after.all() {
        let was = earlier.get(&target.id().key());
        let old = was.map_or(&[][..], |(_, run)| &run.taints);
        let is_left = |taint: &Taint| {
            taint.is_among(old)
                && was.is_some_and(|(was, _)| manages(before, was, taint))
                && !manages(after, target, taint)
        };
        let (gained, lost) = (
            taint_set_filter(&run.taints, &|taint| !taint.is_among(old)),
            taint_set_filter(old, &|taint| !taint.is_among(&run.taints)),
        );
        let left_behind = taint_set_filter(&run.taints, &is_left);
        if gained.len() + lost.len() + left_behind.len() > 0 {
            diffs.push(TargetDiff { kind: kind_of(target), name: target.name.clone(), gained, lost, left_behind });
        }
    }
    diffs
}

fn manages(world: &World, target: &Target, taint: &Taint) -> bool {
    let mut policies = world.policies().map(|(_, policy)| policy).filter(|policy| !policy.is_dry_run());
    policies.any(|policy| policy.taints().iter().any(|listed| listed.is_same(taint)) && applies_to(policy, target))
}
