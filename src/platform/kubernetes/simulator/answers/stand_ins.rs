//! Apps whose pods are not in the input. Their replicas are scheduled together, as if they had just been applied. For an
//! incident, each app then has one moved to each node that the incident harms, as far as its constraints allow. The
//! last is spared where it can be, so that `down` is always sure.

use super::super::super::names::ZONE;
use super::super::super::node::topology;
use super::super::super::owner::Owner;
use super::super::caveat::Caveat;
use super::super::controllers::{Nearest, Order, daemon_nodes, search};
use super::super::filters::{Candidate, Filters};
use super::super::ids::{NodeId, OwnerId, PodId, SpecId};
use super::super::snapshot::quotas::usage;
use super::super::snapshot::{NodeStatus, Pod, PodState, Snapshot};
use super::mover::{Mover, could_be_on, occupy, vacate};
use crate::collections::{HashMap, HashSet, IndexMap, IndexSet};

/// No more replicas than these are placed in all. It is the most pods that Kubernetes supports in one cluster.
const MOST_REPLICAS: usize = 150_000;

/// What did not get a node.
#[derive(Default)]
pub struct Unplaced {
    /// The replicas that no node takes, by spec.
    pub pending: Vec<(SpecId, Nearest, u64)>,
    /// Those that were not tried: the input has no node, or they are past the limit.
    pub untried: u64,
}

#[derive(Default)]
pub struct StandIns {
    pub unplaced: HashMap<OwnerId, Unplaced>,
    /// The owners whose pods could be on other nodes than they were given.
    movable: Vec<OwnerId>,
    /// The nodes with a taint that can evict.
    evicting: Vec<NodeId>,
    /// The owners of which fewer pods may serve than were placed, perhaps only one, and why.
    doubted: HashMap<OwnerId, Caveat>,
}

/// The pods that were moved for one incident.
#[derive(Default)]
pub struct Moved {
    pub pods: Vec<PodId>,
    /// The owners of which some pod is, or could have been, where the incident does no harm.
    pub spared: HashSet<OwnerId>,
    /// Those whose serving pods could all be where it does harm, and why.
    pub exposed: HashMap<OwnerId, Caveat>,
    /// No node harms a pod but by being drained.
    pub is_only_for_drains: bool,
}

fn assume(snapshot: &mut Snapshot, owner: OwnerId, (ordinal, spec): (u32, SpecId), node: NodeId) -> PodId {
    let pod = snapshot.add_pod(Pod {
        given: None,
        owner,
        spec,
        replacement: spec,
        ordinal,
        is_assumed: true,
        is_sound: true,
        state: PodState::GONE,
    });
    occupy(snapshot, pod, node);
    pod
}

impl StandIns {
    /// Adds the assumed pods to the snapshot, for good. Small apps go first, so that a huge one starves none.
    pub fn place(snapshot: &mut Snapshot) -> Self {
        let mut movable: Vec<_> = snapshot.owners.ids().filter(|id| snapshot.owners[*id].stand_ins > 0).collect();
        let mut unplaced = HashMap::default();
        for id in movable.extract_if(.., |id| snapshot.owners[*id].kind == Owner::DaemonSet).collect::<Vec<_>>() {
            unplaced.insert(id, place_daemons(snapshot, id));
        }
        movable.sort_by_cached_key(|id| snapshot.owners[*id].stand_ins);
        let (mut waiting, limit) = (movable.clone(), snapshot.pods.len() + MOST_REPLICAS);
        // An app with an affinity may need the pods of one that comes after it.
        while !waiting.is_empty() {
            let count = snapshot.pods.len();
            waiting.retain(|id| {
                let left = place_replicas(snapshot, *id, limit);
                let may_yet_fit = left.pending.iter().any(|(spec, ..)| !snapshot.specs[*spec].affinity.is_empty());
                unplaced.insert(*id, left);
                may_yet_fit
            });
            waiting.retain(|_| snapshot.pods.len() > count);
        }
        let mut doubted = HashMap::default();
        doubted.extend(rivals_for_room(snapshot, &unplaced).into_iter().map(|id| (id, Caveat::RivalsForRoom)));
        doubted.extend(charge_quotas(snapshot, &movable).into_iter().map(|id| (id, Caveat::OverQuota)));
        doubted.extend(movable.iter().filter(|id| shares_volume(snapshot, **id)).map(|id| (*id, Caveat::SharedVolume)));
        let has_evicting = |node: &NodeId| snapshot.taints.can_evict(snapshot.nodes[*node].status.taints);
        Self { unplaced, evicting: snapshot.nodes.ids().filter(has_evicting).collect(), movable, doubted }
    }

    /// Numbers the nodes that hold only assumed pods with no volumes, alike where no app could tell them apart.
    pub fn interchangeable(&self, snapshot: &Snapshot) -> impl Iterator<Item = (NodeId, usize)> {
        let templates =
            snapshot.owners.values().filter(|own| own.stand_ins > 0).map(|own| &snapshot.specs[own.template]);
        let (selections, mut classes): (IndexSet<_>, _) =
            (templates.map(|spec| spec.selection).collect(), IndexSet::default());
        let is_loose = |pod| snapshot.pods[pod].is_assumed && snapshot.spec_of(pod).claims.is_empty();
        let loose = snapshot.nodes.iter().filter(move |(_, node)| node.status.is_up() && node.pods().all(is_loose));
        loose.map(move |(id, node)| {
            let selected: Vec<_> = selections.iter().map(|own| snapshot.groups.selects(*own, node)).collect();
            let (room, zone) = (node.capacity.listed(), topology(&node.target, ZONE));
            (id, classes.insert_full((node.group, node.status, room, zone, node.declared_features, selected)).0)
        })
    }

    /// Whether an assumed pod could keep some node from being drained.
    pub fn may_block(&self, snapshot: &Snapshot) -> bool {
        self.movable.iter().map(|id| &snapshot.owners[*id]).any(|owner| {
            owner.kind == Owner::None || snapshot.budgets_of(&snapshot.specs[owner.template]).next().is_some()
        })
    }

    /// A node that is drained counts as absent. Each app is moved without regard to the assumed pods of the others, as any of them could be the one that is
    /// there. So a harmed node may hold more than fits, but no app is spared by chance.
    pub fn move_into_harm(&self, snapshot: &mut Snapshot, changed: Vec<(NodeId, NodeStatus)>) -> Moved {
        let (mut moved, mut moves) = (Moved::default(), Vec::new());
        if self.movable.is_empty() {
            return moved;
        }
        let evicting = self.evicting.iter().map(|node| (*node, snapshot.nodes[*node].status));
        let after: IndexMap<_, _> = evicting.chain(changed.iter().copied()).collect();
        let is_harmless = |status: &NodeStatus| status.is_up() && !snapshot.taints.can_evict(status.taints);
        moved.is_only_for_drains = changed.iter().all(|(_, own)| !own.is_present() || is_harmless(own));
        for &owner in &self.movable {
            let fork = snapshot.fork();
            let is_spared = Mover { snapshot, owner, after: &after, moves: &mut moves }.run();
            moved.spared.extend(is_spared.then_some(owner));
            snapshot.revert(fork);
            let own = &snapshot.owners[owner];
            let fatal = (own.pods.len() + 1).saturating_sub(snapshot.apps[own.app].quorum as usize);
            let (count, why) = self.doubted.get(&owner).map_or((fatal, &Caveat::Exposed), |why| (1, why));
            let is_exposed = Mover { snapshot, owner, after: &after, moves: &mut Vec::new() }.can_lose(count);
            moved.exposed.extend(is_exposed.then(|| (owner, why.clone())));
            snapshot.revert(fork);
        }
        for (pod, node) in moves {
            vacate(snapshot, pod);
            let Pod { owner, ordinal, spec, .. } = snapshot.pods[pod];
            moved.pods.push(assume(snapshot, owner, (ordinal, spec), node));
        }
        moved
    }
}

fn place_daemons(snapshot: &mut Snapshot, id: OwnerId) -> Unplaced {
    let (template, mut left) = (snapshot.owners[id].template, Unplaced::default());
    for node in daemon_nodes(snapshot, id) {
        match Filters::prepare(snapshot, template).check(&Candidate::new(snapshot, node)) {
            Err(rejection) if rejection.is_resolvable() => left.pending.push((template, (rejection, Some(node)), 1)),
            _ => _ = assume(snapshot, id, (0, template), node),
        }
    }
    left
}

/// The owners whose assumed pods hold what a replica that found no node could have got first.
fn rivals_for_room(snapshot: &Snapshot, unplaced: &HashMap<OwnerId, Unplaced>) -> HashSet<OwnerId> {
    let (mut rivals, mut contested) = (HashSet::default(), HashSet::default());
    for (&id, left) in unplaced {
        for &(spec, ..) in left.pending.iter().take(1).filter(|(_, (why, _), _)| why.is_resolvable()) {
            for node in snapshot.groups.members(snapshot.specs[spec].selection, &snapshot.nodes) {
                if !contested.contains(&node) && could_be_on(snapshot, (id, spec), node).is_ok() {
                    contested.insert(node);
                    let pods = snapshot.nodes[node].pods().map(|pod| &snapshot.pods[pod]);
                    rivals.extend(pods.filter(|pod| pod.is_assumed).map(|pod| pod.owner));
                }
            }
        }
    }
    rivals
}

/// Counts the assumed pods where a quota's status does not, and gives the owners under a quota that they overdraw.
fn charge_quotas(snapshot: &mut Snapshot, owners: &[OwnerId]) -> Vec<OwnerId> {
    let mut overdrawn = HashSet::default();
    for id in owners {
        let owner = &snapshot.owners[*id];
        let (spec, count) = (&snapshot.specs[owner.template], owner.pods.len() as i64);
        for id in snapshot.quotas_of(spec).collect::<Vec<_>>() {
            let quota = &mut snapshot.quotas[id];
            for (key, left) in quota.left.iter_mut().filter(|(key, _)| quota.spec.used.get(key).is_none()) {
                *left = left.saturating_sub(usage(spec, key).unwrap_or(0).saturating_mul(count));
                overdrawn.extend((*left < 0 || usage(spec, key).is_none()).then_some(id));
            }
        }
    }
    let quotas = |id: &OwnerId| snapshot.quotas_of(&snapshot.specs[snapshot.owners[*id].template]);
    owners.iter().copied().filter(|id| quotas(id).any(|quota| overdrawn.contains(&quota))).collect()
}

/// Whether its replicas all need a volume that only one node can attach.
fn shares_volume(snapshot: &Snapshot, id: OwnerId) -> bool {
    let owner = &snapshot.owners[id];
    let mut claims = snapshot.specs[owner.template].claims.iter().map(|claim| &snapshot.claims.claims[*claim]);
    owner.pods.len() > 1 && claims.any(|claim| claim.attaches_once && claim.users.len() > 1)
}

/// Places the replicas of an owner that have no pod yet.
fn place_replicas(snapshot: &mut Snapshot, id: OwnerId, limit: usize) -> Unplaced {
    let (owner, mut left) = (&snapshot.owners[id], Unplaced::default());
    let (wanted, first, template, absent) =
        (owner.stand_ins, owner.controller.first_ordinal, owner.template, owner.absent.clone());
    let placed: HashSet<_> = owner.pods.iter().map(|pod| snapshot.pods[*pod].ordinal).collect();
    for replica in 0..wanted {
        let ordinal = (first + replica) as u32;
        let spec = absent.get(replica as usize).map_or(template, |(_, spec)| *spec);
        if snapshot.nodes.is_empty() || snapshot.pods.len() >= limit {
            left.untried = wanted - replica;
            break;
        } else if placed.contains(&ordinal) {
            continue;
        }
        let found = search(snapshot, &Filters::prepare(snapshot, spec), (spec, None), Order::Forward);
        let could_run = |node: &&NodeId| snapshot.nodes[**node].status.is_up() || snapshot.specs[spec].is_pinned;
        match found.safe.first().or(found.unsafe_nodes.iter().find(could_run)) {
            Some(&node) => _ = assume(snapshot, id, (ordinal, spec), node),
            None if spec == template => {
                left.pending.push((spec, found.failure.nearest, wanted - replica));
                break;
            }
            None => left.pending.push((spec, found.failure.nearest, 1)),
        }
    }
    if left.untried > 0 && !snapshot.nodes.is_empty() {
        snapshot.owners[id].unlocated = Some(Caveat::TooManyReplicas);
        left.untried = 0;
    }
    left
}
