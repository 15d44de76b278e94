//! What an incident does to a pod where it is.

use super::super::disruption::Pace;
use super::super::names::{DISK_PRESSURE, MEMORY_PRESSURE, NETWORK_UNAVAILABLE, PID_PRESSURE};
use super::super::owner::Owner;
use super::occupancy::{Occupancy, Presence};
use super::pod_set::{Pod, PodSet};
use super::scene::Scene;
use super::tally::{Tally, Turn};
use crate::collections::HashSet;
use crate::diagnostic::phrase::After;
use crate::model::{Effect, ResourceList};
use crate::outage::{ReasonType, UncheckedType};

/// A pod that is evicted, was deleted before, or is Pending and may now have a node.
#[derive(Clone, Copy)]
pub(super) struct Displaced<'w> {
    pub number: usize,
    pub pod: Pod<'w>,
    pub seconds: i64,
    pub is_stuck: bool,
}

/// The pods that move after one incident.
pub(super) struct Moves<'a, 'w> {
    pub scene: &'a Scene<'a, 'w>,
    pub occupancy: Occupancy<'a, 'w>,
    /// What the displaced pods of all sets need, if there is more than one set.
    pub demand: ResourceList,
    /// The nodes where the replacements of one app took the room that another's lacked.
    pub contested: HashSet<usize>,
    /// The apps with a pod that a Pending replacement may preempt.
    pub threatened: Vec<usize>,
}

impl<'a, 'w> Moves<'a, 'w> {
    pub fn new(scene: &'a Scene<'a, 'w>) -> Self {
        let (demand, contested, threatened) = Default::default();
        Self { scene, occupancy: Occupancy::new(scene.cluster), demand, contested, threatened }
    }

    /// Tallies what the incident does to a pod where it is. It is given back if its owner must act.
    pub fn strike(&mut self, number: usize, set: &PodSet<'w>, tally: &mut Tally) -> Option<Displaced<'w>> {
        let (scene, pod) = (self.scene, self.occupancy.pod(number)?);
        let mut displaced = Displaced { number, pod, seconds: 0, is_stuck: false };
        let Some(node) = pod.node else { return Some(displaced) };
        displaced.is_stuck = scene.keeps_deleted_pods(node);
        let presence = if displaced.is_stuck { Presence::Terminating } else { Presence::Gone };
        if pod.is_deleting() {
            self.occupancy.evict(number, presence);
            // Any other owner has replaced it already.
            return set.owner.waits_for_deletion(set.template).then_some(displaced);
        }
        let tolerations = scene.cluster.tolerations(&pod, set);
        let due = scene.eviction(node, &tolerations).filter(|_| set.owner != Owner::Kubelet);
        let (served, serves) = (scene.cluster.serves(&pod), pod.is_healthy && due.is_none() && scene.is_up(node));
        tally.after = (tally.after + u64::from(serves)).saturating_sub(served.into());
        tally.from.extend((due.is_some() || (served && !serves)).then_some(node));
        let Some(due) = due else {
            self.tell_why_it_stays(node, set, tally);
            return None;
        };
        let (taint, seconds) = (due.taint, due.after_seconds);
        (tally.evicted, tally.seconds) = (tally.evicted + 1, tally.seconds.max(Some(seconds)));
        tally.turns.extend(scene.turn(node, taint).map(|(zone, interval)| Turn { zone, node, interval, seconds }));
        if !tally.is_quiet {
            tally.tell_of_taint(ReasonType::Evicted, &format!("evicted {} by {taint}", After(seconds)), taint);
        }
        self.occupancy.evict(number, presence);
        Some(Displaced { seconds, ..displaced })
    }

    /// For a node that a pod stays on or goes to. These conditions harm pods, though their taints evict none.
    pub fn check_conditions(&self, node: usize, tally: &mut Tally) {
        for taint in self.scene.taints(node).iter().filter(|_| self.scene.is_up(node)) {
            let summary = match &*taint.key {
                DISK_PRESSURE | MEMORY_PRESSURE | PID_PRESSURE => {
                    "the kubelet of a node under pressure may evict its pods"
                }
                NETWORK_UNAVAILABLE => "its pods may not serve on a node whose network is unavailable",
                _ => continue,
            };
            tally.doubt(UncheckedType::Condition, summary);
        }
    }

    fn tell_why_it_stays(&self, node: usize, set: &PodSet, tally: &mut Tally) {
        self.check_conditions(node, tally);
        let taint = self.scene.taints(node).iter().find(|taint| taint.effect == Effect::NoExecute);
        let phrase = match (self.scene.is_up(node), set.owner, self.scene.withheld(node), taint) {
            (true, .., None) => return,
            (true, ..) if !self.scene.is_changed(node) => return,
            (true, Owner::Kubelet, ..) => "kept running by the kubelet, which ignores taints for a static pod",
            (true, .., Some(taint)) => &format!("staying, as it tolerates {taint} for good"),
            (_, Owner::Kubelet, ..) => "lost: a static pod runs only on its own node",
            (_, Owner::DaemonSet, ..) => "lost: a DaemonSet's pod runs only on its own node",
            (_, _, Some(Pace::Removed), _) => {
                "down and not evicted: with every node unready, Kubernetes evicts nothing"
            }
            (_, _, Some(_), _) => "down and not evicted: with most of a zone unready, Kubernetes withholds the taint",
            (.., Some(taint)) => &format!("down and never evicted, as it tolerates {taint} for good"),
            (.., None) => "down and not evicted: the node has no NoExecute taint",
        };
        tally.tell(ReasonType::NotEvicted, phrase).taint = taint.map(|taint| taint.untimed());
    }
}
