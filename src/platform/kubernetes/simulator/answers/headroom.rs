//! How many more nodes the pods need that are left Pending for want of room. Fresh nodes join the snapshot, each with
//! the daemons of its model, until those pods fit.

use std::cmp::Reverse;

use super::super::super::owner::Owner;
use super::super::filters::{Candidate, Filters, Rejection};
use super::super::ids::{NodeId, PodId, SpecId};
use super::super::snapshot::{NodeStatus, Phase, Pod, PodState, Readiness, Shortage, Snapshot};
use crate::collections::{HashMap, IndexMap};
use crate::model::Quantity;
use crate::outage::{Headroom, Lack, MoreNodes};
use crate::text::Text;

/// So many sorts of node are tried for one spec.
const MOST_MODELS: usize = 8;

/// The fresh nodes that earlier questions have added to the snapshot, by their models.
#[derive(Default)]
pub struct Spares(HashMap<NodeId, Vec<NodeId>>);

/// One of each sort of node that is up and lacks room for the spec, the nearest miss first.
fn models(snapshot: &Snapshot, spec: SpecId) -> Vec<(Shortage, NodeId)> {
    let (filters, mut found) = (Filters::prepare(snapshot, spec), Vec::<(Shortage, NodeId)>::new());
    let groups = snapshot.groups.selected_by(snapshot.specs[spec].selection, &snapshot.nodes);
    let lots =
        groups.iter().flat_map(|group| &snapshot.groups.groups[*group].by_status).filter(|(status, _)| status.is_up());
    let rejections = lots.flat_map(|(_, nodes)| {
        let all =
            nodes.iter().filter_map(|(_, node)| Some((filters.check(&Candidate::new(snapshot, *node)).err()?, *node)));
        all.take_while(|(rejection, _)| !rejection.holds_for_group(snapshot))
    });
    for (rejection, node) in rejections {
        let (Rejection::Insufficient(shortage), own) = (rejection, &snapshot.nodes[node]) else { continue };
        let is_alike =
            |other: NodeId| (snapshot.nodes[other].group, snapshot.nodes[other].capacity) == (own.group, own.capacity);
        match found.iter_mut().find(|(_, other)| is_alike(*other)) {
            Some(known) if shortage > known.0 => *known = (shortage, node),
            Some(_) => {}
            None => found.extend((found.len() < MOST_MODELS).then_some((shortage, node))),
        }
    }
    found.sort_by_cached_key(|(shortage, node)| (Reverse(shortage.clone()), *node));
    found
}

/// Whether it still holds once more pods have come.
fn is_lasting(rejection: Rejection) -> bool {
    !matches!(rejection, Rejection::Skew { .. } | Rejection::Affinity(_))
}

impl Spares {
    /// It leaves the fresh nodes and their pods in the snapshot, for the caller to revert.
    pub fn measure(&mut self, snapshot: &mut Snapshot, mut pending: Vec<PodId>) -> Option<Headroom> {
        let mut by_spec = HashMap::default();
        for spec in pending.iter().map(|pod| snapshot.pods[*pod].spec) {
            by_spec.entry(spec).or_insert_with(|| models(snapshot, spec));
        }
        pending.sort_by_cached_key(|pod| (Reverse(snapshot.spec_of(*pod).requests.size()), *pod));
        let (mut joined, mut shortages, mut oversized) = (IndexMap::<NodeId, Vec<NodeId>>::default(), Vec::new(), 0);
        // How many of a model's first fresh nodes will never take a spec.
        let mut closed = HashMap::<(SpecId, NodeId), usize>::default();
        for pod in pending {
            let spec = snapshot.pods[pod].spec;
            let Some(models @ [(nearest, _), ..]) = by_spec.get(&spec).map(Vec::as_slice) else { continue };
            let filters = Filters::prepare(snapshot, spec);
            let check = |node: &NodeId| filters.check(&Candidate::new(snapshot, *node));
            let home = joined.iter().find_map(|(model, fresh)| {
                let passed = closed.entry((spec, *model)).or_default();
                *passed += fresh.iter().skip(*passed).take_while(|node| check(node).is_err_and(is_lasting)).count();
                fresh.iter().skip(*passed).copied().find(|node| check(node).is_ok())
            });
            match home.map_or_else(|| self.join_for(snapshot, spec, models, &mut joined), Ok) {
                Ok(node) => snapshot.set_pod(pod, PodState::on(node, Phase::Starting)),
                Err(true) => oversized += 1,
                Err(false) => continue,
            }
            shortages.push(nearest);
        }
        let more = |(model, fresh): (&NodeId, &Vec<_>)| MoreNodes {
            like: snapshot.nodes[*model].name().clone(),
            count: fresh.len(),
        };
        (!shortages.is_empty()).then(|| summarize(&shortages, joined.iter().map(more).collect(), oversized))
    }

    /// Adds a node that takes the spec. If none does, it says whether room alone is the cause.
    fn join_for(
        &mut self,
        snapshot: &mut Snapshot,
        spec: SpecId,
        models: &[(Shortage, NodeId)],
        joined: &mut IndexMap<NodeId, Vec<NodeId>>,
    ) -> Result<NodeId, bool> {
        let mut is_oversized = true;
        for &(_, model) in models {
            let (fork, spares) = (snapshot.fork(), self.0.entry(model).or_default());
            let node = spares.get(joined.get(&model).map_or(0, Vec::len)).copied().unwrap_or_else(|| {
                let name = format!("{} (spare {})", snapshot.nodes[model].name(), spares.len() + 1);
                *spares.push_mut(snapshot.add_node_like(model, name.into()))
            });
            snapshot.set_node(node, NodeStatus { readiness: Readiness::Ready, ..snapshot.nodes[node].status });
            let daemons = snapshot.nodes[model].pods().filter(|pod| snapshot.owner_of(*pod).kind == Owner::DaemonSet);
            for daemon in daemons.collect::<Vec<_>>() {
                snapshot.add_pod(Pod {
                    given: None,
                    state: PodState::on(node, Phase::Starting),
                    ..snapshot.pods[daemon]
                });
            }
            let verdict = Filters::prepare(snapshot, spec).check(&Candidate::new(snapshot, node));
            let Err(rejection) = verdict else {
                joined.entry(model).or_default().push(node);
                return Ok(node);
            };
            is_oversized &= matches!(rejection, Rejection::Insufficient(_));
            snapshot.revert(fork);
        }
        Err(is_oversized)
    }
}

fn summarize(shortages: &[&Shortage], nodes: Vec<MoreNodes>, oversized: usize) -> Headroom {
    let mut sums = IndexMap::<&Text, (usize, i64, i64)>::default();
    for Shortage { resource, requested, free } in shortages {
        let (pods, all, short) = sums.entry(resource).or_default();
        (*pods, *all, *short) = (*pods + 1, all.saturating_add(*requested), short.saturating_add(requested - free));
    }
    let lack = |(resource, (pods, all, short)): (&Text, (usize, i64, i64))| {
        let [requested, shortfall] = [all, short].map(|millis| Quantity { resource, millis }.to_string());
        Lack { resource: resource.clone(), pods, requested, shortfall }
    };
    let (lacks, plural): (Vec<_>, _) =
        (sums.into_iter().map(lack).collect(), |count| if count == 1 { "" } else { "s" });
    let short = |Lack { resource, pods, requested, shortfall }: &Lack| match (&**resource, plural(*pods)) {
        ("pods", s) => format!("no node can hold {pods} more pod{s}"),
        (_, s) => format!("{shortfall} of {resource} is lacking, of the {requested} asked for by {pods} pod{s}"),
    };
    let more = |MoreNodes { like, count }: &MoreNodes| format!("{count} more node{} like {like}", plural(*count));
    let mut needs: Vec<_> = nodes.iter().map(more).collect();
    needs.extend((oversized > 0).then(|| format!("larger nodes for {oversized} pod{}", plural(oversized))));
    let summary =
        format!("{}; it takes {}", lacks.iter().map(short).collect::<Vec<_>>().join(", and "), needs.join(" and "));
    Headroom { lacks, nodes, oversized, summary }
}
