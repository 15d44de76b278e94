//! One run of the scheduler for one binding.

use super::super::binding::Binding;
use super::super::cluster::Clusters;
use super::assign::assign;
use super::candidate::Cycle;
use super::filter::feasible;
use super::select::select;
use crate::options::Options;
use crate::outage::{OutcomeReason, ReasonType};

/// How a run went.
#[derive(Default)]
pub(in super::super) struct Attempt {
    /// Why each group that was tried failed, in order.
    pub failures: Vec<OutcomeReason>,
    /// Whether the scheduler wrote a result, which may be that there is no cluster.
    pub is_applied: bool,
    pub rests_on_room: bool,
    pub rests_on_chance: bool,
}

/// Groups are tried in order from the one in use, never going back. When all fail, the first failure counts: if no
/// cluster was feasible the binding is emptied, and otherwise it stays as it is.
pub(in super::super) fn schedule(binding: &mut Binding, clusters: &dyn Clusters, options: &Options) -> Attempt {
    let is_passed_over = binding.is_suspended || binding.is_deleting;
    let Some(placement) = binding.placement.clone().filter(|_| !is_passed_over) else { return Attempt::default() };
    let mut cycle = Cycle { binding, placement: &placement, options, rests_on_room: false, rests_on_chance: false };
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
