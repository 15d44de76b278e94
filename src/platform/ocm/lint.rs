//! Findings about clusters and placements, beside those that come with resolving a placement.

use super::built_in::obstacle;
use super::cluster::ClusterDetails;
use super::hub::is_placement;
use super::names::{AVAILABLE, CLUSTER, NO_SELECT, NO_SELECT_IF_NEW, UNREACHABLE};
use super::placement::PlacementDetails;
use super::tolerations::Scheduling;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report, Severity};
use crate::eval::{Scheduler, World, wants};
use crate::lint::Alike;
use crate::model::{Taint, Workload};
use crate::text::Text;

/// The hub cannot update a cluster's taints, or knows nothing of its state.
pub(super) fn clusters(world: &World, report: &mut Report) {
    let mut silent = Vec::new();
    for (cluster, _) in world.of(CLUSTER) {
        if let Some(taint) = obstacle(cluster) {
            let message = format_args!(
                "{} has two differing taints with the key {}, so the hub refuses to update it",
                cluster.name, taint.key
            );
            let finding = report.warn(Code::UpdateVoided, cluster.site, message).about(&cluster.id());
            finding.consequence("its built-in taints no longer follow its condition");
        }
        let is_silent =
            cluster.ready().is_none() && !cluster.unknown.conditions && !ClusterDetails::of(cluster).is_deleting;
        silent.extend(is_silent.then_some(cluster));
    }
    if let Some(first) = silent.first() {
        let names: Vec<_> = silent.iter().map(|cluster| cluster.name.clone()).collect();
        let message =
            format_args!("{AVAILABLE} is not reported by {}, which the hub takes as unreachable", Listed(&names));
        report.add(Severity::Info, Code::ReadyNotReported, first.site, message).about(&first.id());
    }
}

/// Which of the clusters that pass are selected rests on what the input does not show.
pub(super) fn open_choice(Alike { feasibility, first, others, report }: &mut Alike) {
    let places = || 0..feasibility.candidates.targets.len();
    let count = places().filter(|place| feasibility.rank(*place).is_some()).count();
    let turns_away = |place: usize| {
        let is_wanted = feasibility.verdicts.get(place).is_some_and(|verdict| verdict.wanted_by.is_some());
        let blocking = feasibility.blocking(place);
        is_wanted && !blocking.is_empty() && blocking.iter().all(|taint| taint.effect == NO_SELECT_IF_NEW)
    };
    let is_turned_away = places().any(turns_away);
    for placement @ Workload { id, site, .. } in [*first].into_iter().chain(others.iter().copied()) {
        if let Some(most) = feasibility.constraints.most_targets.filter(|most| *most < count) {
            let message = format_args!(
                "{id} selects only {most} of its {count} allowed clusters, by scores that the input does not show"
            );
            report.add(Severity::Info, Code::NotEvaluated, *site, message).about(id);
        }
        if is_turned_away && !PlacementDetails::of(placement).is_decided {
            let message = format_args!(
                "the input has no PlacementDecision of {id}, so every cluster counts as new to NoSelectIfNew"
            );
            report.add(Severity::Info, Code::PlacementAssumed, *site, message).about(id);
        }
    }
}

/// A placement no longer selects a cluster that its decisions name, for another reason than a taint that evicts.
pub(super) fn outdated_decisions(Alike { feasibility, first, others, report }: &mut Alike) {
    let is_dropped = |name: &&Text| {
        let place = feasibility.candidates.place_of(name);
        place.is_some_and(|place| feasibility.rank(place).is_none() && feasibility.eviction(place).is_none())
    };
    for Workload { id, site, running_on, .. } in [*first].into_iter().chain(others.iter().copied()) {
        let dropped: Vec<_> = running_on.iter().filter(is_dropped).cloned().collect();
        if !dropped.is_empty() && feasibility.never_evicted.is_none() {
            let message = format_args!("{id} no longer selects {}, which its decisions name", Listed(&dropped));
            report.warn(Code::DroppedAtOnce, *site, message).about(id).consequence("it is dropped from there at once");
        }
    }
}

/// A placement's sets and predicates leave it fewer clusters than it asks for, or none.
pub(super) fn too_few(world: &World, workloads: &[Workload], report: &mut Report) {
    let is_sound = |own: &&Workload| {
        let has_reported = own.constraints.filters.iter().any(|filter| filter.any_of.is_empty());
        is_placement(own) && PlacementDetails::of(own).frozen.is_none() && !has_reported
    };
    let has_clusters = world.of(CLUSTER).next().is_some();
    for Workload { id, site, constraints, .. } in workloads.iter().filter(|own| has_clusters && is_sound(own)) {
        let count = world.of(CLUSTER).filter(|(cluster, _)| wants(constraints, cluster)).count();
        if count == 0 {
            let message = format_args!("no cluster in the input passes the sets and predicates of {id}");
            report.warn(Code::SelectsNothing, *site, message).about(id).consequence("the placement selects no cluster");
        } else if let Some(most) = constraints.most_targets.filter(|most| *most > count) {
            let message = format_args!("{id} asks for {most} clusters, and its sets and predicates leave it {count}");
            report.add(Severity::Info, Code::SelectsNothing, *site, message).about(id);
        }
    }
}

/// A placement that tolerates no loss of contact, however short.
pub(super) fn dropped_at_once(world: &World, workloads: &[Workload], report: &mut Report) {
    let (scheduler, taints) =
        (Scheduler { profile: &Scheduling, options: &world.options }, [Taint::new(UNREACHABLE, "", NO_SELECT)]);
    for placement in workloads.iter().filter(|own| is_placement(own) && PlacementDetails::of(own).frozen.is_none()) {
        if scheduler.eviction(&taints, &placement.constraints.tolerations).is_some_and(|due| due.after_seconds == 0) {
            let message = format_args!(
                "{} drops a cluster the moment that it is unreachable. `{{key: {UNREACHABLE}, operator: Exists, tolerationSeconds: 300}}` waits",
                placement.id
            );
            let finding = report.warn(Code::DroppedAtOnce, placement.site, message).about(&placement.id);
            finding
                .path(format_args!("spec.tolerations"))
                .consequence("what follows the placement may be deleted from a cluster that still runs");
        }
    }
}
