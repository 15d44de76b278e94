//! Which regions a spread constraint by region takes.

use super::super::placement::SpreadConstraint;
use super::candidate::{Candidate, Cycle, available, too_few};
use crate::outage::{OutcomeReason, ReasonType};
use crate::text::Text;

/// The score of a cluster that the binding has. Any other has none.
const LOCALITY: u64 = 100;
/// What fits in a region counts for more than any score.
const FIT: u64 = 1000;
/// Karmada tries every combination of regions. Past this many, the best so far stands.
const COMBINATIONS: usize = 10_000;
/// The search recurses once for each region of a combination.
const DEEPEST: usize = 64;

#[derive(Clone, Copy)]
struct Region<'c> {
    name: Option<&'c Text>,
    clusters: usize,
    score: u64,
}

/// `candidates` are best first, and the regions must hold `fewest_clusters` of them.
pub(super) fn best_regions<'c>(
    cycle: &mut Cycle,
    candidates: &[Candidate<'c>],
    constraint: &SpreadConstraint,
    fewest_clusters: usize,
) -> Result<Vec<Option<&'c Text>>, OutcomeReason> {
    let mut by_region = candidates.to_vec();
    by_region.sort_by_cached_key(|candidate| candidate.cluster.region.clone().unwrap_or_default());
    let region = |own: &[Candidate<'c>]| Region {
        name: own.first().and_then(|candidate| candidate.cluster.region.as_ref()),
        clusters: own.len(),
        score: score(cycle, own, constraint.min_groups, fewest_clusters),
    };
    let mut regions: Vec<_> = by_region.chunk_by(|a, b| a.cluster.region == b.cluster.region).map(region).collect();
    if regions.len() < constraint.min_groups {
        return Err(too_few("regions", constraint.min_groups, regions.len()));
    }
    sort(&mut regions, |region| -region.score.cast_signed());
    sort(&mut regions, |region| region.clusters as i64);
    let mut search = Search { constraint, fewest_clusters, best: Vec::new(), tries: 0 };
    search.extend(&mut Vec::new(), &regions);
    let mut best = std::mem::take(&mut search.best);
    if best.is_empty() {
        best = regions.iter().rev().take(constraint.max_groups).copied().collect();
    }
    if !search.suffices(&best) {
        let most = constraint.max_groups;
        let summary =
            format!("must spread over {fewest_clusters} clusters (minGroups), and no {most} regions have them");
        return Err(OutcomeReason::new(ReasonType::Spread, summary));
    }
    // Where its highest scorers suffice by themselves, they are preferred to the whole.
    best.sort_by_cached_key(|region| region.name.cloned().unwrap_or_default());
    sort(&mut best, |region| -region.score.cast_signed());
    while best.split_last().is_some_and(|(_, fewer)| search.suffices(fewer)) {
        best.pop();
    }
    cycle.rests_on_chance |= best.len() < regions.len();
    Ok(best.iter().map(|region| region.name).collect())
}

fn sort(regions: &mut [Region], key: fn(&Region) -> i64) {
    regions.sort_by_cached_key(key);
}

/// For duplicated replicas, how many of its clusters hold them all. For divided ones, how much of its share the region
/// holds. The mean score of the clusters that were counted breaks ties.
fn score(cycle: &Cycle, clusters: &[Candidate], fewest_regions: usize, fewest_clusters: usize) -> u64 {
    let (replicas, mut counted) = (cycle.binding.replicas.unwrap_or(0), clusters.to_vec());
    let fit = if cycle.binding.is_duplicated() {
        counted.retain(|candidate| candidate.available() >= replicas);
        counted.len() as u64
    } else {
        let (share, fewest) = (replicas.div_ceil(fewest_regions.max(1) as u64), fewest_clusters.max(fewest_regions));
        while counted.split_last().is_some_and(|(_, fewer)| fewer.len() >= fewest && available(fewer) >= share) {
            counted.pop();
        }
        available(&counted).min(share)
    };
    let current = counted.iter().filter(|candidate| candidate.is_current).count() as u64;
    fit * FIT + (current * LOCALITY).checked_div(counted.len() as u64).unwrap_or(0)
}

/// Grows each combination, smallest regions first, until it suffices. The highest total score wins, then the most
/// clusters, then the first found.
struct Search<'s, 'c> {
    constraint: &'s SpreadConstraint,
    fewest_clusters: usize,
    best: Vec<Region<'c>>,
    tries: usize,
}

fn totals(regions: &[Region]) -> (u64, usize) {
    regions.iter().fold((0, 0), |(score, clusters), region| (score + region.score, clusters + region.clusters))
}

impl<'c> Search<'_, 'c> {
    fn suffices(&self, regions: &[Region]) -> bool {
        regions.len() >= self.constraint.min_groups.max(1) && totals(regions).1 >= self.fewest_clusters
    }

    fn extend(&mut self, chosen: &mut Vec<Region<'c>>, mut rest: &[Region<'c>]) {
        if self.suffices(chosen) {
            if totals(chosen) > totals(&self.best) {
                self.best.clone_from(chosen);
            }
            return;
        }
        while let Some((next, later)) = rest.split_first()
            && chosen.len() < self.constraint.max_groups.min(DEEPEST)
            && self.tries < COMBINATIONS
        {
            (rest, self.tries) = (later, self.tries + 1);
            chosen.push(*next);
            self.extend(chosen, later);
            chosen.pop();
        }
    }
}
