//! Where a replacement lands, or why it stays Pending.

use super::super::owner::Owner;
use super::super::pod::PodSpec;
use super::eviction::{Displaced, Moves};
use super::occupancy::Presence;
use super::pod_set::{Pod, PodSet, lacking};
use super::scheduling::{ALWAYS_LISTED, Found, Obstacle, Placer, Request, shortage};
use super::tally::Tally;
use crate::diagnostic::phrase::After;
use crate::model::{Effect, ResourceList};
use crate::outage::{ReasonType, UncheckedType};

/// The search for the replacements of one set.
pub(super) struct Search<'a, 'w> {
    pub set: &'a PodSet<'w>,
    pub placer: Placer<'a, 'w>,
    pub traps: Vec<usize>,
    /// What stopped an earlier pod that had these needs and no volumes.
    pub stopped: Option<(ResourceList, Obstacle<'w>)>,
}

impl<'a, 'w> Moves<'a, 'w> {
    /// Whether the new pod serves. One that was Pending is tried only on nodes that the incident opened to it.
    pub fn schedule(&mut self, old: &Displaced<'w>, search: &mut Search<'a, 'w>, tally: &mut Tally) -> bool {
        let (scene, set, was_pending) = (self.scene, search.set, old.pod.node.is_none());
        let (request, tolerations) = (Request::of(scene.cluster, set, &old.pod), &set.constraints.tolerations);
        if let Some(claim) = request.volumes.single_pod.as_ref().filter(|_| old.is_stuck) {
            let phrase = "left Pending: the Terminating pod still holds its ReadWriteOncePod claim";
            tally.tell(ReasonType::Volume, phrase).object = Some(claim.clone());
            return false;
        }
        let is_new =
            |node: usize| scene.cluster.nodes.get(node).is_some_and(|node| !scene.cluster.tolerates(set, node.taints));
        let is_tried = |node| !was_pending || is_new(node);
        let is_alike = request.volumes.filters.is_empty() && !was_pending;
        let found = match &search.stopped {
            Some((needs, obstacle)) if is_alike && *needs == request.needs => Err(*obstacle),
            _ => {
                let wanted = |node| is_tried(node) && scene.is_safe(node, tolerations);
                search.placer.find(&request, &self.occupancy, &wanted, !tally.is_inexact && !tally.is_quiet)
            }
        };
        let is_open =
            |node: &usize| is_tried(*node) && search.placer.obstacle(*node, &request, &self.occupancy).is_none();
        let open = || search.traps.iter().copied().filter(is_open);
        let evicting = open().find(|node| scene.cluster.scheduler.eviction(scene.taints(*node), tolerations).is_some());
        let trap = evicting.or_else(|| open().next());
        if was_pending && found.is_err() && trap.is_none() {
            return false;
        }
        self.list_unchecked(old, &request, search, tally);
        evicting.into_iter().for_each(|node| self.tell_of_loop(set, node, tally));
        let node = match (found, trap) {
            (Ok(Found { node, is_tie }), _) => {
                tally.is_inexact |= is_tie || trap.is_some();
                if trap.is_some() && evicting.is_none() {
                    let summary = "it tolerates an unready node, so the scheduler may send a replacement there";
                    tally.leave_unchecked(UncheckedType::Scheduling, summary);
                }
                tally.to.push(node);
                if !tally.is_quiet {
                    self.check_room(node, &request, tally);
                    self.check_conditions(node, tally);
                    let phrase = if was_pending { "no longer Pending" } else { "replaced elsewhere" };
                    tally.tell(ReasonType::Rescheduled, phrase);
                }
                node
            }
            (Err(_), Some(node)) => {
                if evicting.is_none() {
                    tally.tell(ReasonType::NoFeasibleTarget, "replaced on an unready node, as no other allows it");
                }
                node
            }
            (Err(obstacle), None) => {
                self.list_victims(&old.pod, search, tally);
                self.tell_why_pending(obstacle, &request, search, tally);
                search.stopped = is_alike.then_some((request.needs, obstacle));
                return false;
            }
        };
        search.placer.bind(old.pod, node, &mut self.occupancy);
        search.stopped = None;
        let is_rejected = |taint| scene.cluster.scheduler.blocks(tolerations, taint);
        let mut evicts = scene.taints(node).iter().filter(|taint| taint.effect == Effect::NoExecute);
        let serves = old.pod.is_healthy && scene.is_up(node) && !evicts.any(is_rejected);
        tally.after += u64::from(serves);
        serves
    }

    pub fn tell_of_loop(&self, set: &PodSet, node: usize, tally: &mut Tally) {
        let cluster = self.scene.cluster;
        let due = cluster.scheduler.eviction(self.scene.taints(node), &set.constraints.tolerations);
        let Some((due, node)) = due.zip(cluster.nodes.get(node)) else { return };
        let how = match set.owner {
            Owner::DaemonSet => "comes back to its node",
            _ if set.constraints.pinned => &format!("is sent to {} by nodeName", node.target.name),
            _ => &format!("can land on {}", node.target.name),
        };
        let phrase = format!("in a loop: each replacement {how}, and is evicted again {}", After(due.after_seconds));
        tally.tell_of_taint(ReasonType::EvictionLoop, &phrase, due.taint);
        (tally.is_unsettled, tally.is_inexact) = (true, true);
    }

    /// A pod that finds no node may preempt pods of a lower priority on the nodes where it was crowded out.
    fn list_victims(&mut self, pod: &Pod, search: &Search, tally: &mut Tally) {
        let (cluster, own) = (self.scene.cluster, PodSpec::of(pod.workload));
        for &node in &search.placer.full {
            let given = cluster.nodes.get(node).into_iter().flat_map(|node| &node.pods);
            let staying = given.filter(|number| self.occupancy.presence(**number) == Presence::Running);
            for other in staying.filter_map(|number| self.occupancy.pod(*number)).chain(self.occupancy.arrivals(node)) {
                if own.may_preempt(PodSpec::of(other.workload)) {
                    self.threatened.extend(cluster.sets.get(other.set).map(|set| set.app));
                    tally.doubt(UncheckedType::Room, "preemption or an autoscaler could make room");
                }
            }
        }
    }

    fn tell_why_pending(&mut self, obstacle: Obstacle, request: &Request, search: &mut Search, tally: &mut Tally) {
        let (reason_type, why) = describe(obstacle, request);
        let volume = if let Obstacle::Volume(place) = obstacle { request.volumes.filters.get(place) } else { None };
        let reason = tally.tell(reason_type, &format!("left Pending: {why}"));
        reason.object = reason.object.take().or(volume.map(|(_, id)| id.clone()));
        for node in std::mem::take(&mut search.placer.full) {
            if shortage(self.occupancy.free(node), &request.needs).is_none() {
                continue;
            }
            tally.leave_unchecked(UncheckedType::Room, "preemption or an autoscaler could make room");
            let cluster = self.scene.cluster;
            let is_rival = |pod: Pod| cluster.sets.get(pod.set).is_some_and(|other| other.app != search.set.app);
            let before = cluster.nodes.get(node).and_then(|node| node.free.as_ref());
            if shortage(before, &request.needs).is_none() && self.occupancy.arrivals(node).any(is_rival) {
                self.contested.insert(node);
                tell_of_contest(tally);
            }
        }
    }

    fn check_room(&self, node: usize, request: &Request, tally: &mut Tally) {
        let cluster = self.scene.cluster;
        let free = cluster.nodes.get(node).and_then(|node| node.free.as_ref());
        let is_unlisted = |free: &ResourceList| {
            ALWAYS_LISTED.iter().any(|name| request.needs.get(name).is_some() && free.get(name).is_none())
        };
        if free.is_none_or(is_unlisted) {
            tally.leave_unchecked(UncheckedType::Room, "room is not checked: the nodes give no allocatable resources");
        } else if !cluster.unlocated.is_empty() {
            tally.leave_unchecked(UncheckedType::Room, "pods that are not in the input may take the room");
        }
        tally.is_inexact |= shortage(free, &self.demand).is_some();
    }

    fn list_unchecked(&self, old: &Displaced, request: &Request, search: &Search, tally: &mut Tally) {
        let (volumes, sets) = (&request.volumes, &self.scene.cluster.sets);
        volumes.missing.iter().for_each(|id| tally.add_unchecked(&lacking(UncheckedType::Volume, id)));
        if volumes.has_unbound_claim {
            tally.leave_unchecked(
                UncheckedType::Volume,
                "a claim is not bound, so the place of its volume is not known",
            );
        }
        if volumes.single_node.is_some() && old.is_stuck {
            let summary = "its ReadWriteOnce volume must first be detached from the dead node, which takes 6 more \
                minutes at least, and may wait for the old pod to be deleted by force";
            tally.leave_unchecked(UncheckedType::Volume, summary);
        } else if volumes.single_node.is_some() || volumes.single_pod.is_some() {
            tally.leave_unchecked(UncheckedType::Volume, "whether a node can attach one more volume is not checked");
        }
        tally.is_inexact |= !search.placer.peers.is_empty();
        if search.placer.peers.iter().filter_map(|peer| sets.get(*peer)).any(|peer| peer.stand_ins > 0) {
            let summary = "its anti-affinity or spread counts pods that are not in the input";
            tally.leave_unchecked(UncheckedType::Scheduling, summary);
        }
    }
}

pub(super) fn tell_of_contest(tally: &mut Tally) {
    tally.doubt(UncheckedType::Room, "apps compete for room, and the order of scheduling decides who gets it");
}

pub(super) fn describe(obstacle: Obstacle, request: &Request) -> (ReasonType, String) {
    match obstacle {
        Obstacle::Selector => (ReasonType::NoFeasibleTarget, "no node matches its node selector and affinity".into()),
        Obstacle::Taints => {
            (ReasonType::NoFeasibleTarget, "every node that it selects is down, tainted or cordoned".into())
        }
        Obstacle::Volume(place) => {
            let name = request.volumes.filters.get(place).map_or("", |(_, id)| &id.name);
            (ReasonType::Volume, format!("its volume {name} allows no node that is left"))
        }
        Obstacle::Room => (ReasonType::NoRoom, "no node that allows it has room".into()),
        Obstacle::HostPort(port) => (ReasonType::Spread, format!("host port {port} is taken on every node left")),
        Obstacle::AntiAffinity(key) => {
            (ReasonType::Spread, format!("anti-affinity rules out every {key} that is left"))
        }
        Obstacle::Spread(key) => (ReasonType::Spread, format!("its spread over {key} allows no node that is left")),
    }
}
