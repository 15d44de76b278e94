//! Follows every app that an incident touches.

use super::super::owner::Owner;
use super::cluster::Cluster;
use super::eviction::{Displaced, Moves};
use super::pod_set::PodSet;
use super::rescheduling::tell_of_contest;
use super::scene::Scene;
use super::stand_ins;
use super::tally::Tally;
use crate::collections::IndexMap;
use crate::outage::{Aftermath, Forecast, Reach, ReasonType, Recovery, UncheckedType};

/// By app.
struct Tallies<'a, 'w>(&'a Cluster<'w>, IndexMap<usize, Tally>, Reach);

impl Tallies<'_, '_> {
    fn of(&mut self, app: usize) -> &mut Tally {
        let (cluster, reach) = (self.0, self.2);
        self.1.entry(app).or_insert_with(|| {
            let mut tally = Tally::new(reach);
            for set in cluster.sets_of(app) {
                (tally.before, tally.after) = (tally.before + set.serving, tally.after + set.serving);
                tally.is_inexact |= set.unlocated.is_some();
                set.unlocated.iter().for_each(|unchecked| tally.add_unchecked(unchecked));
            }
            tally
        })
    }
}

impl Recovery for Cluster<'_> {
    fn follow(&self, aftermath: &mut Aftermath, reach: Reach, forecast: &mut Forecast) {
        let scene = Scene::new(self, aftermath, &mut forecast.report);
        let mut tallies = Tallies(self, IndexMap::default(), reach);
        if reach == Reach::Every {
            (0..self.apps.len()).for_each(|app| _ = tallies.of(app));
        }
        let mut threatened = follow_pods(&scene, &mut tallies);
        for &number in &self.unlocated {
            let Some(set) = self.sets.get(number) else { continue };
            if reach == Reach::Every || !stand_ins::harmful_nodes(&scene, set).is_empty() {
                tallies.of(set.app);
            }
        }
        for (app, tally) in &mut tallies.1 {
            let Some(app) = self.apps.get(*app) else { continue };
            let sets = app.sets.clone().filter_map(|number| Some((number, self.sets.get(number)?)));
            for set in sets.filter(|(_, set)| set.stand_ins > 0) {
                threatened.extend(stand_ins::follow(&scene, set, tally));
            }
        }
        for app in threatened {
            tallies.of(app).doubt(UncheckedType::Room, "a displaced pod of a higher priority may preempt its pods");
        }
        for (app, tally) in tallies.1 {
            forecast.apps.extend(self.apps.get(app).map(|app| tally.finish(&app.id, self)));
        }
    }
}

/// The changed nodes that have lost a taint, and so may take a pod that they refused.
fn opened(scene: &Scene) -> Vec<usize> {
    let has_lost_taint = |node: &usize| {
        let before = scene.cluster.nodes.get(*node).map_or(&[][..], |node| node.taints);
        before.iter().any(|taint| !taint.is_among(scene.taints(*node)))
    };
    let changed = scene.struck.keys().copied().filter(|node| scene.is_changed(*node) && scene.is_up(*node));
    changed.filter(has_lost_taint).collect()
}

/// Every eviction comes first, as it frees room and ports. Then the sets with the largest pods are scheduled first.
/// It gives the apps that may be preempted.
fn follow_pods<'w>(scene: &Scene<'_, 'w>, tallies: &mut Tallies) -> Vec<usize> {
    let (cluster, opened) = (scene.cluster, opened(scene));
    let changed = scene.struck.keys().filter(|node| scene.is_changed(**node));
    let mut touched: Vec<usize> = cluster.leaving.clone();
    touched.extend(changed.filter_map(|node| cluster.nodes.get(*node)).flat_map(|node| &node.pods));
    if !opened.is_empty() {
        let pods = cluster.pods.iter().enumerate();
        touched.extend(pods.filter(|(_, pod)| pod.is_pending()).map(|(number, _)| number));
        for set in cluster.sets.iter().filter(|set| set.owner == Owner::DaemonSet && set.has_template()) {
            start_daemons(scene, set, &opened, tallies.of(set.app));
        }
    }
    touched.sort_unstable();
    touched.dedup();
    let (mut moves, mut displaced) = (Moves::new(scene), Vec::<(usize, &PodSet, Vec<Displaced>)>::new());
    let set_of = |pod: &usize| cluster.pods.get(*pod).map(|pod| pod.set);
    for pods in touched.chunk_by(|a, b| set_of(a) == set_of(b)) {
        let Some((number, set)) = pods.first().and_then(set_of).and_then(|at| Some((at, cluster.sets.get(at)?))) else {
            continue;
        };
        let tally = tallies.of(set.app);
        let own: Vec<_> = pods.iter().filter_map(|pod| moves.strike(*pod, set, tally)).collect();
        displaced.extend((!own.is_empty()).then_some((number, set, own)));
    }
    let needs = |(_, set, own): &(usize, &PodSet, Vec<Displaced>)| own.first().map(|old| set.needs(&old.pod));
    for each in displaced.iter().filter(|(_, set, _)| displaced.len() > 1 && set.owner.replaces_pods()) {
        moves.demand.add(&needs(each).unwrap_or_default(), each.2.len() as i64);
    }
    displaced.sort_by_cached_key(|each| -needs(each).and_then(|needs| needs.get("cpu")).unwrap_or_default());
    for (number, set, own) in &displaced {
        moves.replace(*number, own, tallies.of(set.app));
    }
    let winners = tallies.1.values_mut().filter(|tally| tally.to.iter().any(|node| moves.contested.contains(node)));
    winners.for_each(tell_of_contest);
    tell_of_rivals(&moves, &displaced, tallies);
    moves.threatened
}

/// Two displaced apps are rivals where a new pod of one can keep out the other's by a host port, anti-affinity or spread.
fn tell_of_rivals(moves: &Moves, displaced: &[(usize, &PodSet, Vec<Displaced>)], tallies: &mut Tallies) {
    let cluster = moves.scene.cluster;
    let landed = |set| {
        moves.occupancy.pods_of(set).filter(|(pod, _)| *pod >= cluster.pods.len()).filter_map(|(_, pod)| pod.node)
    };
    // Only the sets that the scheduler has searched for take part.
    let scheduled = || displaced.iter().filter(|(_, set, _)| set.repelled.get().is_some());
    for (number, set, _) in scheduled() {
        let ports = &set.spec().host_ports;
        if ports.is_empty() && set.peers().all(|peer| peer == *number) {
            continue;
        }
        let is_open = |node: usize| {
            cluster.nodes.get(node).is_some_and(|own| cluster.allows(set, own.target, moves.scene.taints(node)))
        };
        for (rival, other, _) in scheduled().filter(|(_, other, _)| other.app != set.app) {
            let shares_port =
                other.spec().host_ports.iter().any(|port| ports.iter().any(|own| own.conflicts_with(port)));
            let is_peer = set.peers().any(|peer| peer == *rival);
            if (is_peer || shares_port) && landed(*rival).any(|node| is_peer || is_open(node)) {
                [set.app, other.app].into_iter().for_each(|app| tell_of_contest(tallies.of(app)));
            }
        }
    }
}

/// A DaemonSet starts a pod on each node that it is now allowed on.
fn start_daemons(scene: &Scene, set: &PodSet, opened: &[usize], tally: &mut Tally) {
    let cluster = scene.cluster;
    for (number, node) in opened.iter().filter_map(|number| Some((*number, cluster.nodes.get(*number)?))) {
        let is_new = !cluster.tolerates(set, node.taints) && !node.pods.iter().any(|pod| set.pods.contains(pod));
        if is_new && cluster.allows(set, node.target, scene.taints(number)) && !set.is_refused {
            tally.after += 1;
            tally.to.push(number);
            tally.tell(ReasonType::Rescheduled, "started on a node that now allows it");
            tally.leave_unchecked(UncheckedType::Room, "room for a DaemonSet's new pods is not checked");
        }
    }
}
