//! Which of the feasible clusters the spread constraints take.

use super::super::placement::{SpreadConstraint, Strategy};
use super::candidate::{Candidate, Cycle, available, most_first, no_room, too_few};
use super::regions::best_regions;
use crate::model::Subject;
use crate::outage::{OutcomeReason, ReasonType};

type Selection<'c> = Result<Vec<Candidate<'c>>, OutcomeReason>;

/// Takes the candidates by name, and gives those that it selects, best first.
pub(super) fn select<'c>(cycle: &mut Cycle, mut candidates: Vec<Candidate<'c>>) -> Selection<'c> {
    most_first(&mut candidates, |candidate| candidate.available());
    candidates.sort_by_cached_key(|candidate| 2 * candidate.tier + usize::from(!candidate.is_current));
    let placement = cycle.placement;
    let by_label = placement.spread_constraints.iter().any(|constraint| matches!(constraint.by, Subject::Label(_)));
    match (placement.spread_by(&Subject::Region), placement.spread_by(&Subject::Name)) {
        _ if matches!(placement.strategy, Strategy::StaticWeight { heeds_spread: false, .. }) => Ok(candidates),
        (Some(SpreadConstraint { max_groups: 0, .. }), _) | (None, Some(SpreadConstraint { max_groups: 0, .. })) => {
            Err(unusable("has a spread constraint without maxGroups, for which Karmada selects no cluster"))
        }
        (Some(regions), clusters) => by_region(cycle, candidates, regions, clusters),
        (None, Some(clusters)) => by_cluster(cycle, candidates, clusters),
        (None, None) if by_label => Err(unusable("has only spreadByLabel, which Karmada's scheduler cannot follow")),
        (None, None) => Ok(candidates),
    }
}

fn unusable(summary: &str) -> OutcomeReason {
    OutcomeReason::new(ReasonType::Spread, summary.into())
}

/// Keeps the first `count`, and gives the rest.
fn cut<'c>(cycle: &mut Cycle, candidates: &mut Vec<Candidate<'c>>, count: usize) -> Vec<Candidate<'c>> {
    let rest = candidates.split_off(count.min(candidates.len()));
    if let Some((last, next)) = candidates.last().zip(rest.first()) {
        let is_level = (last.tier, last.is_current) == (next.tier, next.is_current);
        cycle.rests_on_room |= is_level && cycle.binding.replicas.is_some();
    }
    rest
}

/// Divided replicas that do not fit have the taken clusters swapped, last first, for the roomiest of the rest.
fn by_cluster<'c>(cycle: &mut Cycle, mut taken: Vec<Candidate<'c>>, constraint: &SpreadConstraint) -> Selection<'c> {
    if taken.len() < constraint.min_groups {
        return Err(too_few("clusters", constraint.min_groups, taken.len()));
    }
    let mut rest = cut(cycle, &mut taken, constraint.max_groups);
    let replicas = cycle.binding.replicas.filter(|_| !cycle.binding.is_duplicated()).unwrap_or(0);
    let mut room = available(&taken);
    cycle.rests_on_room |= room < replicas;
    for worst in taken.iter_mut().rev() {
        let roomiest = rest.iter_mut().rev().max_by_key(|candidate| candidate.available());
        if let Some(roomiest) = roomiest.filter(|other| room < replicas && other.available() > worst.available()) {
            room += roomiest.available() - worst.available();
            std::mem::swap(worst, roomiest);
        }
    }
    if room < replicas { Err(no_room(replicas, room)) } else { Ok(taken) }
}

/// The best cluster of each chosen region, and then the best of the rest.
fn by_region<'c>(
    cycle: &mut Cycle,
    candidates: Vec<Candidate<'c>>,
    regions: &SpreadConstraint,
    clusters: Option<&SpreadConstraint>,
) -> Selection<'c> {
    let (fewest, most) = clusters.map_or((0, 0), |clusters| (clusters.min_groups, clusters.max_groups));
    let chosen = best_regions(cycle, &candidates, regions, fewest)?;
    let (mut taken, mut rest) = (Vec::<Candidate>::new(), Vec::new());
    for candidate in candidates.into_iter().filter(|candidate| chosen.contains(&candidate.cluster.region.as_ref())) {
        let has_region = taken.iter().any(|best| best.cluster.region == candidate.cluster.region);
        if has_region { rest.push(candidate) } else { taken.push(candidate) }
    }
    let more = most.saturating_sub(taken.len());
    cycle.rests_on_room |= rest.len() > more && cycle.binding.replicas.is_some();
    taken.extend(rest.into_iter().take(more));
    Ok(taken)
}
