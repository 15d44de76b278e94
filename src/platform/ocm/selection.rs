//! Which clusters a placement selects.

use super::names::CLUSTER;
use super::placement::PlacementDetails;
use super::tolerations::Scheduling;
use crate::eval::{Deadline, Profile, Scheduler, wants};
use crate::model::{Taint, Target, Workload};
use crate::options::Options;

/// How a placement stands with one cluster.
#[derive(Clone, Copy)]
pub(super) struct Standing<'t> {
    pub is_decided: bool,
    /// It passes the sets, the predicates and the taints now.
    pub is_eligible: bool,
    /// When it is dropped, if it is selected.
    pub drop: Option<Deadline<'t>>,
}

impl<'t> Standing<'t> {
    pub fn of(
        placement: &Workload,
        (cluster, taints): (&Target, &'t [Taint]),
        is_decided: bool,
        options: &Options,
    ) -> Self {
        let (scheduler, tolerations) =
            (Scheduler { profile: &Scheduling, options }, &placement.constraints.tolerations);
        let taints = if Scheduling.never_evicted(placement).is_some() { &[] } else { taints };
        let passes = |taint| {
            !scheduler.blocks(tolerations, taint) || (is_decided && Scheduling.spares_resident(taint).is_some())
        };
        let is_eligible = taints.iter().all(passes) && wants(&placement.constraints, cluster);
        Self { is_decided, is_eligible, drop: scheduler.eviction(taints, tolerations) }
    }
}

/// The places of the clusters, in the order of their names, which settles ties.
pub(super) fn by_name<'t>(targets: impl Iterator<Item = &'t Target>) -> Vec<usize> {
    let mut clusters: Vec<_> = targets.enumerate().filter(|(_, target)| *target.kind == *CLUSTER).collect();
    clusters.sort_by_cached_key(|(_, cluster)| cluster.name.clone());
    clusters.into_iter().map(|(place, _)| place).collect()
}

/// Whether each cluster is selected, among those that are `open`, and whether scores play no part in that. Where they
/// do, the clusters that are decided already come first, as the default scores favour them.
pub(super) fn select(placement: &Workload, standings: &[Standing], open: &dyn Fn(usize) -> bool) -> (Vec<bool>, bool) {
    let most = placement.constraints.most_targets.filter(|_| Scheduling.never_evicted(placement).is_none());
    let (mut selected, mut room, mut is_exact) = (vec![false; standings.len()], most.unwrap_or(usize::MAX), true);
    for is_decided in [true, false] {
        let had_room = room > 0;
        for ((place, standing), is_selected) in standings.iter().enumerate().zip(&mut selected) {
            if standing.is_decided == is_decided && standing.is_eligible && had_room && open(place) {
                (*is_selected, is_exact, room) = (room > 0, is_exact && room > 0, room.saturating_sub(1));
            }
        }
    }
    let passes_over = |(place, is_selected): (usize, &bool)| {
        !is_selected && open(place) && standings.get(place).is_some_and(|own| own.is_eligible)
    };
    let is_scored = PlacementDetails::of(placement).has_prioritizers && selected.iter().enumerate().any(passes_over);
    (selected, is_exact && !is_scored)
}
