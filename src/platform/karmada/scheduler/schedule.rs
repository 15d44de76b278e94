//! One run of the scheduler for one binding.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;

use super::super::binding::Binding;
use super::super::cluster::Clusters;
use super::super::placement::{Placement, cluster_names};
use super::assign::{assign, ties_descend};
use super::candidate::Cycle;
use super::filter::feasible;
use super::select::select;
use crate::options::Options;
use crate::outage::{OutcomeReason, ReasonType};

/// How a run went.
#[derive(Clone, Default)]
pub(in super::super) struct Attempt {
    /// Why each group that was tried failed, in order.
    pub failures: Vec<OutcomeReason>,
    /// Whether the scheduler wrote a result, which may be that there is no cluster.
    pub is_applied: bool,
    pub rests_on_room: bool,
    pub rests_on_chance: bool,
}

/// The last few runs for placements that select among all the clusters. Apps that are alike need only one.
#[derive(Default)]
pub(in super::super) struct RecentRuns(RefCell<VecDeque<([Binding; 2], Attempt)>>);

const RUNS_KEPT: usize = 8;

/// Whether the scheduler sees no difference between two bindings.
fn is_like(own: &Binding, other: &Binding) -> bool {
    let [(own, tasks), (other, other_tasks)] = [own, other].map(|binding| {
        let Binding { replicas, requests, placement, clusters, affinity_name, api_version, .. } = binding;
        let kind = binding.resource.as_ref().map(|resource| &resource.kind);
        let seen =
            (replicas, requests, affinity_name, api_version, kind, ties_descend(&binding.uid), clusters, placement);
        (seen, binding.eviction_tasks.iter().map(|task| &task.from_cluster))
    });
    own == other && tasks.eq(other_tasks)
}

/// Gives a binding the clusters that the scheduler would.
pub(in super::super) fn schedule(binding: &mut Binding, clusters: &dyn Clusters, options: &Options) -> Attempt {
    let is_passed_over = binding.is_suspended || binding.is_deleting;
    let Some(placement) = binding.placement.clone().filter(|_| !is_passed_over) else { return Attempt::default() };
    let is_wide = placement.tiers_from(0).any(|tier| cluster_names(tier).is_none());
    let Some(RecentRuns(recent)) = clusters.memory().and_then(<dyn Any>::downcast_ref).filter(|_| is_wide) else {
        return run(binding, &placement, clusters, options);
    };
    let mut recent = recent.borrow_mut();
    if let Some(([_, result], attempt)) = recent.iter().find(|([given, _], _)| is_like(given, binding)) {
        binding.clusters.clone_from(&result.clusters);
        (binding.affinity_name, binding.has_failed) = (result.affinity_name.clone(), result.has_failed);
        return attempt.clone();
    }
    let (given, attempt) = (binding.clone(), run(binding, &placement, clusters, options));
    recent.truncate(RUNS_KEPT);
    recent.push_front(([given, binding.clone()], attempt.clone()));
    attempt
}

/// Groups are tried in order from the one in use, never going back. When all fail, the first failure counts: if no
/// cluster was feasible the binding is emptied, and otherwise it stays as it is.
fn run(binding: &mut Binding, placement: &Placement, clusters: &dyn Clusters, options: &Options) -> Attempt {
    let mut cycle = Cycle { binding, placement, options, rests_on_room: false, rests_on_chance: false };
    let (mut failures, mut result) = (Vec::new(), None);
    for group in cycle.binding.group()..placement.groups.len().max(1) {
        let name = placement.groups.get(group).map(|group| &group.name);
        let selected = feasible(&cycle, group, clusters).and_then(|candidates| select(&mut cycle, candidates));
        match selected.and_then(|selected| assign(&mut cycle, selected)) {
            Ok(assigned) => {
                result = Some((assigned, name.cloned().unwrap_or_default()));
                break;
            }
            Err(mut failure) => {
                if let Some(name) = name {
                    failure.summary = format!("in the group {name}, {}", failure.summary);
                }
                failures.push(failure);
            }
        }
    }
    let Cycle { rests_on_room, rests_on_chance, .. } = cycle;
    let is_emptied = failures.first().is_some_and(|first| first.reason_type == ReasonType::NoFeasibleTarget);
    binding.has_failed = result.is_none();
    match result {
        Some(result) => (binding.clusters, binding.affinity_name) = result,
        None if is_emptied => binding.clusters.clear(),
        None => {}
    }
    Attempt { failures, is_applied: is_emptied || !binding.has_failed, rests_on_room, rests_on_chance }
}
