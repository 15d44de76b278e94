//! From the nodes that are to be drained to the steps that the simulator takes.

use super::super::super::names::POD;
use super::super::super::owner::Owner;
use super::super::super::pod::PodDetails;
use super::super::controllers::Step;
use super::super::ids::{NodeId, PodId};
use super::super::snapshot::Snapshot;
use crate::collections::HashMap;
use crate::outage::{Aftermath, Replace};

#[derive(Default)]
pub struct DrainPlan {
    /// Those that are drained, in their order.
    pub nodes: Vec<NodeId>,
    pub steps: Vec<Step>,
    /// The most that are drained at once.
    pub together: usize,
    /// The pods there that may stay for a cause that the input does not settle, each with a phrase.
    pub doubts: Vec<(PodId, String)>,
}

impl DrainPlan {
    /// `successors` has the fresh nodes that earlier plans have added to the snapshot.
    pub fn new(snapshot: &mut Snapshot, aftermath: &Aftermath, successors: &mut HashMap<NodeId, NodeId>) -> Self {
        let mut plan = Self::default();
        for alike in aftermath.drains.chunk_by(|(_, a), (_, b)| a == b) {
            let Some((_, how)) = alike.first() else { continue };
            for batch in alike.chunks(how.together.map_or(1, usize::from)) {
                let node_at = |(place, _): &(usize, _)| snapshot.groups.by_name.get(&aftermath.target(*place)?.name);
                let nodes: Vec<_> = batch.iter().filter_map(node_at).copied().collect();
                let successor = |node: &NodeId| {
                    let name = format!("{} (new)", snapshot.nodes[*node].name());
                    *successors.entry(*node).or_insert_with(|| snapshot.add_node_like(*node, name.into()))
                };
                let join = Step::Join(nodes.iter().filter(|_| how.replace.is_some()).map(successor).collect());
                let (drain, delete) = (Step::Drain(nodes.clone(), how.force), Step::Delete(nodes.clone()));
                match how.replace {
                    None => plan.steps.push(drain),
                    Some(Replace::Before) => plan.steps.extend([join, drain, delete]),
                    Some(Replace::After) => plan.steps.extend([drain, delete, join]),
                }
                plan.together = plan.together.max(nodes.len());
                plan.nodes.extend(nodes);
            }
        }
        let pods = plan.nodes.iter().flat_map(|node| snapshot.nodes[*node].pods());
        plan.doubts = pods.filter_map(|pod| Some((pod, doubt(snapshot, pod)?.into()))).collect();
        plan
    }
}

fn doubt(snapshot: &Snapshot, pod: PodId) -> Option<&'static str> {
    let owner = snapshot.owner_of(pod);
    if owner.kind == Owner::DaemonSet {
        let is_orphan = *owner.source.id.kind == *POD && !snapshot.daemon_sets.is_empty();
        return is_orphan.then_some("has a DaemonSet that is not in the input; if that is gone, kubectl refuses");
    }
    let is_held = PodDetails::of(snapshot.pods[pod].given?).has_finalizer;
    is_held.then_some("has a finalizer, and stays Terminating until something removes that")
}
