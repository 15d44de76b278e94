//! How many replicas each selected cluster gets.

use super::super::binding::TargetClusters;
use super::super::placement::{Strategy, cluster_names};
use super::super::releases;
use super::candidate::{Candidate, Cycle, available, most_first, no_room};
use super::divide::{Party, by_remainders, webster};
use crate::collections::HashMap;
use crate::eval::matching::selects;
use crate::model::Selector;
use crate::outage::OutcomeReason;
use crate::text::Text;

/// `selected` are best first. A workload leaves out the clusters that get none of it.
pub(super) fn assign(cycle: &mut Cycle, mut selected: Vec<Candidate>) -> Result<TargetClusters, OutcomeReason> {
    match (cycle.binding.replicas, &cycle.placement.strategy) {
        (replicas @ None, _) | (replicas, Strategy::Duplicated) => {
            selected.iter_mut().for_each(|candidate| candidate.assigned = replicas.unwrap_or(0));
        }
        (Some(replicas), Strategy::StaticWeight { weights, .. }) => by_weight(cycle, &mut selected, weights, replicas),
        (Some(replicas), _) => by_tier(cycle, &mut selected, replicas)?,
    }
    let mut clusters = TargetClusters::new();
    for candidate in selected.iter().filter(|candidate| candidate.assigned > 0 || cycle.binding.replicas.is_none()) {
        clusters.insert(candidate.cluster.name.clone(), candidate.assigned);
    }
    Ok(clusters)
}

/// A cluster has the largest weight that selects it. If none has any, all weigh 1.
fn by_weight(cycle: &mut Cycle, selected: &mut [Candidate], weights: &[(Selector, u64)], replicas: u64) {
    let mut places = HashMap::default();
    for (place, candidate) in selected.iter_mut().enumerate() {
        (candidate.room, candidate.assigned) = (0, 0);
        places.insert(&candidate.cluster.name, place);
    }
    for (selector, weight) in weights {
        let named = |names: &[Text]| names.iter().filter_map(|name| places.get(name).copied()).collect();
        for place in cluster_names(selector).map_or_else(|| Vec::from_iter(0..selected.len()), named) {
            let Some(own) = selected.get_mut(place).filter(|own| selects(selector, own.cluster)) else { continue };
            own.room = own.room.max(*weight);
        }
    }
    if available(selected) == 0 {
        selected.iter_mut().for_each(|candidate| candidate.room = 1);
    }
    divide_by_room(cycle, selected, replicas);
}

/// Each tier in turn is given as many as it can hold. Nothing is placed in part.
fn by_tier(cycle: &mut Cycle, selected: &mut [Candidate], replicas: u64) -> Result<(), OutcomeReason> {
    let room = available(selected);
    if room < replicas {
        cycle.rests_on_room = true;
        return Err(no_room(replicas, room));
    }
    selected.sort_by_cached_key(|candidate| candidate.tier);
    let mut left = replicas;
    for tier in selected.chunk_by_mut(|a, b| a.tier == b.tier) {
        let share = left.min(available(tier));
        cycle.rests_on_room |= share < left;
        scale(cycle, tier, share);
        left -= share;
    }
    Ok(())
}

/// The replicas that are there stay, and the missing ones are divided by room. Where there are too many, all are
/// divided afresh, with what each cluster has as its room.
fn scale(cycle: &mut Cycle, tier: &mut [Candidate], replicas: u64) {
    let assigned: u64 = tier.iter().map(|candidate| candidate.assigned).sum();
    cycle.rests_on_room |= assigned < replicas;
    let missing = replicas.checked_sub(assigned).unwrap_or_else(|| {
        tier.iter_mut().for_each(|candidate| candidate.room = std::mem::take(&mut candidate.assigned));
        by_name(tier);
        replicas
    });
    if cycle.placement.strategy == Strategy::Aggregated {
        most_first(tier, |candidate| candidate.room);
        most_first(tier, |candidate| u64::from(candidate.assigned > 0));
        let mut room = 0;
        for candidate in &mut *tier {
            candidate.room = if room < missing { candidate.room } else { 0 };
            room += candidate.room;
        }
    }
    divide_by_room(cycle, tier, missing);
}

fn by_name(candidates: &mut [Candidate]) {
    candidates.sort_by_cached_key(|candidate| candidate.cluster.name.clone());
}

/// The replicas that a cluster has already play no part. Ties go by name: ascending, or descending when the hash of the resource's `uid` is odd.
fn divide_by_room(cycle: &mut Cycle, candidates: &mut [Candidate], more: u64) {
    by_name(candidates);
    let uid = &cycle.binding.uid;
    if ties_descend(uid) == Some(true) {
        candidates.reverse();
    }
    let mut parties: Vec<_> = candidates.iter().map(|own| Party { weight: own.room, replicas: 0 }).collect();
    if releases::divides_by_remainders(cycle.options) {
        cycle.rests_on_chance |= !by_remainders(&mut parties, more);
    } else {
        let mut reversed: Vec<_> = parties.iter().rev().copied().collect();
        webster(&mut parties, more);
        if uid.is_empty() {
            webster(&mut reversed, more);
            cycle.rests_on_chance |= !parties.iter().eq(reversed.iter().rev());
        }
    }
    candidates.iter_mut().zip(parties).for_each(|(candidate, party)| candidate.assigned += party.replicas);
}

/// Nothing for a resource with no `uid`.
pub(super) fn ties_descend(uid: &str) -> Option<bool> {
    (!uid.is_empty()).then(|| fnv_1a(uid) % 2 == 1)
}

fn fnv_1a(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
