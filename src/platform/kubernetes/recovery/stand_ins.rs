//! An app whose pods are not in the input. They are taken to be on the nodes that the incident harms, one on each, as
//! far as the constraints allow. Where they can be, the last one is spared, so that `down` is always sure.

use super::super::pod::Controller;
use super::eviction::Moves;
use super::occupancy::Occupancy;
use super::pod_set::{Pod, PodSet};
use super::rescheduling::describe;
use super::scene::Scene;
use super::scheduling::{Placer, Request};
use super::tally::Tally;
use crate::outage::{ReasonType, UncheckedType};

/// Any further replicas are not placed one by one. They are taken to serve as far as the nodes have room.
const MOST_REPLICAS: u64 = 10_000;

/// The nodes that the set could be on, and where it would not go on serving.
pub(super) fn harmful_nodes(scene: &Scene, set: &PodSet) -> Vec<usize> {
    let (cluster, calm) = (scene.cluster, Scene::calm(scene.cluster));
    let could_be_on = |node: &usize| {
        cluster.nodes.get(*node).is_some_and(|own| cluster.allows(set, own.target, own.taints))
            && (calm.is_up(*node) || set.constraints.pinned)
    };
    let unchanged = cluster.traps(set).iter().filter(|node| !scene.struck.contains_key(*node));
    let nodes = scene.struck.keys().chain(unchanged).copied().filter(could_be_on);
    nodes.filter(|node| !scene.is_safe(*node, &set.constraints.tolerations)).collect()
}

/// Gives the apps that its replacements may preempt.
pub(super) fn follow<'w>(scene: &Scene<'_, 'w>, (number, set): (usize, &PodSet<'w>), tally: &mut Tally) -> Vec<usize> {
    let mut moves = Moves::new(scene);
    let pods = assume_pods(scene, (number, set), &mut moves.occupancy, tally);
    let serving = moves.occupancy.pods_of(number).filter(|(_, pod)| scene.cluster.serves(pod)).count() as u64;
    let (cluster, others) = (scene.cluster, tally.after);
    let mut untried = if cluster.nodes.is_empty() { set.stand_ins } else { 0 };
    if serving == MOST_REPLICAS && set.stand_ins > serving {
        untried = (set.stand_ins - serving).min(room(&Scene::calm(cluster), set, &moves.occupancy));
        tally.leave_unchecked(UncheckedType::Scheduling, "it has too many replicas to place each of them");
    }
    (tally.before, tally.after) = (tally.before + serving + untried, others + serving);
    let displaced: Vec<_> = pods.into_iter().filter_map(|pod| moves.strike(pod, set, tally)).collect();
    moves.replace(number, &displaced, tally);
    // With no nodes to go by, all of them serve.
    if cluster.nodes.is_empty() {
        tally.after += untried;
    } else if untried > 0 && tally.after > others {
        tally.after += untried.min(room(scene, set, &moves.occupancy));
    }
    for &node in scene.struck.keys() {
        if cluster.nodes.get(node).is_some_and(|own| cluster.allows(set, own.target, own.taints)) {
            moves.check_conditions(node, tally);
        }
    }
    moves.threatened
}

/// How many more of the set's pods the nodes could hold, by their resources alone.
fn room(scene: &Scene, set: &PodSet, occupancy: &Occupancy) -> u64 {
    let needs = set.needs(&Pod { workload: set.template, set: 0, node: None, ordinal: 0, is_healthy: true });
    let mut room = 0_u64;
    for (node, own) in scene.cluster.nodes.iter().enumerate() {
        if scene.is_safe(node, &set.constraints.tolerations) && scene.cluster.allows(set, own.target, own.taints) {
            let fits = needs.iter().filter_map(|(name, millis)| occupancy.free(node)?.get(name)?.checked_div(millis));
            room = room.saturating_add(fits.min().map_or(u64::MAX, |count| count.max(0) as u64));
        }
    }
    room
}

/// Puts the set's replicas on the nodes as they were before the incident, and gives their numbers.
fn assume_pods<'w>(
    scene: &Scene<'_, 'w>,
    (number, set): (usize, &PodSet<'w>),
    occupancy: &mut Occupancy<'_, 'w>,
    tally: &mut Tally,
) -> Vec<usize> {
    let (cluster, calm) = (scene.cluster, Scene::calm(scene.cluster));
    let (count, first) = (set.stand_ins.min(MOST_REPLICAS), Controller::of(set.template).first_ordinal);
    let (mut placer, harmful) = (Placer::new(&calm, (number, set), occupancy), harmful_nodes(scene, set));
    let (mut pods, mut untried, mut is_spared) = (Vec::new(), harmful.iter(), false);
    let is_safe = |node| calm.is_up(node) && scene.is_safe(node, &set.constraints.tolerations);
    for replica in (0..count).filter(|_| !cluster.nodes.is_empty()) {
        let ordinal = first.saturating_add(replica);
        let pod = Pod { workload: set.template, set: number, node: None, ordinal, is_healthy: true };
        let request = Request::of(cluster, set, &pod);
        if !request.volumes.filters.is_empty() {
            untried = harmful.iter();
        }
        let is_last_hope = !is_spared && replica + 1 == count;
        let haven = is_last_hope.then(|| placer.find(&request, occupancy, &is_safe, false).ok()).flatten();
        tally.may_be_spared |= haven.is_some();
        let chosen = haven.filter(|_| count > 1).map(|found| found.node);
        let chosen =
            chosen.or_else(|| untried.find(|node| placer.obstacle(**node, &request, occupancy).is_none()).copied());
        let anywhere = || placer.find(&request, occupancy, &|node| calm.is_up(node), false).map(|found| found.node);
        match chosen.map_or_else(anywhere, Ok) {
            Ok(node) => {
                is_spared |= is_safe(node);
                pods.push(placer.bind(pod, node, occupancy));
            }
            Err(obstacle) => {
                set.unchecked.iter().for_each(|unchecked| tally.add_unchecked(unchecked));
                let phrase = format!("Pending from the start: {}", describe(obstacle, &request).1);
                let is_alike = request.volumes.filters.is_empty();
                let left = if is_alike { set.stand_ins - replica } else { 1 };
                tally.tell_of_many(ReasonType::NotRunning, &phrase, left as usize);
                if is_alike {
                    break;
                }
            }
        }
    }
    tally.may_be_spared |= is_spared;
    pods
}
