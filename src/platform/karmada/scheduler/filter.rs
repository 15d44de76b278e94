//! Which clusters are feasible. Health is no filter: only taints speak for it.

use super::super::binding::MOST_REPLICAS;
use super::super::cluster::{Cluster, ClusterDetails, Clusters};
use super::super::placement::cluster_names;
use super::candidate::{Candidate, Cycle};
use crate::diagnostic::phrase::Listed;
use crate::eval::matching::may_select;
use crate::model::{Selector, Subject, Taint};
use crate::outage::{OutcomeReason, ReasonType};
use crate::text::Text;

/// The clusters that any of the tiers selects, by name, each with the first tier that does.
pub(in super::super) fn selected_by<'c>(tiers: &[Selector], clusters: &'c dyn Clusters) -> Vec<(Cluster<'c>, usize)> {
    let mut selected = Vec::new();
    for (tier, selector) in tiers.iter().enumerate() {
        let listed = |names: &[Text]| names.iter().filter_map(|name| clusters.get(name)).collect();
        let names = cluster_names(selector);
        for cluster in names.map_or_else(|| clusters.all(), listed) {
            if may_select(selector, cluster.target) || ClusterDetails::of(cluster.target).is_stand_in {
                selected.push((cluster, tier));
            }
        }
    }
    selected.sort_by_cached_key(|(cluster, _)| cluster.target.name.clone());
    selected.dedup_by(|(later, _), (earlier, _)| later.target.name == earlier.target.name);
    selected
}

/// Why a cluster that the affinity selects is out.
enum Rejection<'r> {
    Unknown,
    Evicted,
    Deleting,
    Lacks(&'r Subject),
    Taint(&'r Taint),
    Api(&'r Text),
}

fn rejection<'r>(cycle: &Cycle<'r>, Cluster { target, taints }: Cluster<'r>) -> Option<Rejection<'r>> {
    let Cycle { binding, placement, options, .. } = *cycle;
    let (details, is_current) = (ClusterDetails::of(target), binding.clusters.contains_key(&target.name));
    if details.is_stand_in {
        return (!is_current).then_some(Rejection::Unknown);
    } else if binding.is_evicting_from(&target.name) {
        return Some(Rejection::Evicted);
    } else if details.is_deleting {
        return Some(Rejection::Deleting);
    } else if let Some(field) = placement.spread_fields().find(|field| target.values_of(field).is_empty()) {
        return Some(Rejection::Lacks(field));
    } else if is_current {
        return None;
    }
    let taint = binding.untolerated(taints, options);
    let kind = binding.resource.as_ref().map(|resource| &resource.kind);
    taint
        .map(Rejection::Taint)
        .or(kind.filter(|kind| details.lacks_api(&binding.api_version, kind)).map(Rejection::Api))
}

/// The feasible clusters of one group, by name. Room that is unknown is taken to be enough.
pub(super) fn feasible<'c>(
    cycle: &Cycle,
    group: usize,
    clusters: &'c dyn Clusters,
) -> Result<Vec<Candidate<'c>>, OutcomeReason> {
    let (binding, selected) = (cycle.binding, selected_by(cycle.placement.tiers(group), clusters));
    let mut candidates = Vec::new();
    for &(cluster, tier) in selected.iter().filter(|(cluster, _)| rejection(cycle, *cluster).is_none()) {
        let (assigned, details) = (binding.clusters.get(&cluster.target.name), ClusterDetails::of(cluster.target));
        let room = |replicas| details.room(&binding.requests).unwrap_or(replicas).min(MOST_REPLICAS);
        candidates.push(Candidate {
            cluster: cluster.target,
            tier,
            is_current: assigned.is_some(),
            assigned: assigned.copied().unwrap_or(0),
            room: binding.replicas.map_or(0, room),
        });
    }
    if candidates.is_empty() { Err(explain(cycle, &selected)) } else { Ok(candidates) }
}

/// Names the first cluster that might have taken the binding, and why it does not.
fn explain(cycle: &Cycle, selected: &[(Cluster, usize)]) -> OutcomeReason {
    let (mut left, mut first, mut others) = (Vec::new(), None, 0);
    for &(cluster, _) in selected {
        match rejection(cycle, cluster) {
            None | Some(Rejection::Unknown) => {}
            Some(Rejection::Evicted) => left.push(cluster.target.name.clone()),
            Some(rejection) if first.is_none() => first = Some((&cluster.target.name, rejection)),
            Some(_) => others += 1,
        }
    }
    let why = match &first {
        None if left.is_empty() => "its placement selects no cluster".into(),
        None => format!("its placement selects only {}", Listed(&left)),
        Some((name, Rejection::Taint(taint))) => format!("{name} has the taint {taint}"),
        Some((name, Rejection::Lacks(field))) => format!("{name} has no {field} to spread by"),
        Some((name, Rejection::Api(kind))) => format!("{name} does not serve {} {kind}", cycle.binding.api_version),
        Some((name, _)) => format!("{name} is being deleted"),
    };
    let more = if others == 0 { String::new() } else { format!(" ({others} more ruled out)") };
    let taint = if let Some((_, Rejection::Taint(taint))) = first { Some(taint.untimed()) } else { None };
    OutcomeReason {
        taint,
        ..OutcomeReason::new(ReasonType::NoFeasibleTarget, format!("has nowhere to go: {why}{more}"))
    }
}
