//! What each kind of owner does about an evicted pod.

use super::super::owner::Owner;
use super::super::pod::Controller;
use super::eviction::{Displaced, Moves};
use super::occupancy::Presence;
use super::pod_set::PodSet;
use super::rescheduling::Search;
use super::scheduling::Placer;
use super::tally::Tally;
use crate::collections::HashMap;
use crate::outage::ReasonType;

impl<'a, 'w> Moves<'a, 'w> {
    /// Does what the set's owner and the scheduler do for its displaced pods.
    pub fn replace(&mut self, number: usize, displaced: &[Displaced<'w>], tally: &mut Tally) {
        let Some(set) = self.scene.cluster.sets.get(number).filter(|_| !displaced.is_empty()) else { return };
        set.unchecked.iter().for_each(|unchecked| tally.add_unchecked(unchecked));
        if set.owner == Owner::DaemonSet {
            return displaced.iter().for_each(|old| self.restart_daemon(set, old, tally));
        }
        let (controller, waits) = (Controller::of(set.template), set.owner.waits_for_deletion(set.template));
        let failures = displaced.iter().filter(|old| old.pod.node.is_some() && !(waits && old.is_stuck)).count();
        if controller.fails_on_eviction && failures > 0 {
            return self.fail_job(number, "lost: its podFailurePolicy fails the Job on an eviction", tally);
        } else if controller.backoff_limit.is_some_and(|limit| failures as u64 > limit) {
            return self.fail_job(number, "lost: the evictions exceed backoffLimit, so the Job fails", tally);
        }
        let placer = Placer::new(self.scene, (number, set), &self.occupancy);
        let mut search = Search { set, traps: placer.traps(), placer, stopped: None };
        if set.owner == Owner::StatefulSet && !controller.is_parallel {
            return self.replace_in_order(number, displaced, &mut search, tally);
        }
        for old in displaced {
            self.replace_pod(old, &mut search, tally);
        }
    }

    /// It comes back only to its own node, and only if it tolerates every taint there, so for a time.
    fn restart_daemon(&self, set: &PodSet, old: &Displaced, tally: &mut Tally) {
        let (scene, Some(node)) = (self.scene, old.pod.node) else { return };
        if old.is_stuck || set.is_refused || !scene.cluster.tolerates(set, scene.taints(node)) {
            tally.tell(ReasonType::NotReplaced, "not replaced: a DaemonSet's pod runs only on its own node");
        } else {
            tally.after += u64::from(old.pod.is_healthy && scene.is_up(node));
            self.tell_of_loop(set, node, tally);
        }
    }

    /// A Job that has failed stops the rest of its pods.
    fn fail_job(&self, set: usize, phrase: &str, tally: &mut Tally) {
        for (number, pod) in self.occupancy.pods_of(set) {
            let is_up = pod.node.is_none_or(|node| self.scene.is_up(node));
            let is_left = self.occupancy.presence(number) == Presence::Running;
            tally.after = tally.after.saturating_sub((is_left && is_up && self.scene.cluster.serves(&pod)).into());
            tally.tell(ReasonType::NotReplaced, phrase);
        }
    }

    /// `OrderedReady` makes a pod only while every lower ordinal is running and ready.
    fn replace_in_order(
        &mut self,
        set: usize,
        displaced: &[Displaced<'w>],
        search: &mut Search<'a, 'w>,
        tally: &mut Tally,
    ) {
        let displaced: HashMap<usize, &Displaced> = displaced.iter().map(|old| (old.number, old)).collect();
        let mut pods: Vec<_> = self.occupancy.pods_of(set).collect();
        pods.sort_by_cached_key(|(_, pod)| pod.ordinal as i64);
        // The ordinal that is the first to stop being ready for good, and when.
        let mut hold: Option<(i64, u64)> = None;
        for (number, pod) in pods {
            let is_up = pod.node.map_or(!pod.workload.running_on.is_empty(), |node| self.scene.is_up(node));
            let old = displaced.get(&number);
            let ends_ready = match (old, hold) {
                (Some(old), Some((since, lower))) if since <= old.seconds && !old.is_stuck && pod.node.is_some() => {
                    let name = &search.set.owner_id.name;
                    let phrase = format!("not replaced: OrderedReady waits for {name}-{lower} to be ready");
                    tally.tell(ReasonType::NotReplaced, &phrase);
                    false
                }
                (Some(old), _) => self.replace_pod(old, search, tally),
                (None, _) => is_up && pod.is_healthy,
            };
            let since = old.filter(|_| is_up && pod.is_healthy).map_or(0, |old| old.seconds);
            if !ends_ready && hold.is_none_or(|(earlier, _)| since < earlier) {
                hold = Some((since, pod.ordinal));
            }
        }
    }

    /// Whether a pod serves in its place.
    fn replace_pod(&mut self, old: &Displaced<'w>, search: &mut Search<'a, 'w>, tally: &mut Tally) -> bool {
        let set = search.set;
        let (reason_type, phrase) = match set.owner {
            _ if old.pod.node.is_none() => return self.schedule(old, search, tally),
            Owner::None | Owner::Kubelet => (ReasonType::NotReplaced, "not replaced: it has no owner"),
            Owner::Unknown => {
                tally.is_inexact = true;
                (ReasonType::NotReplaced, "that only its owner can replace, by rules that are not known")
            }
            Owner::StatefulSet if old.is_stuck => (
                ReasonType::Terminating,
                "stuck Terminating, and not replaced until the node returns, is deleted or is tainted out-of-service",
            ),
            _ if old.is_stuck && set.owner.waits_for_deletion(set.template) => {
                (ReasonType::Terminating, "stuck Terminating, and not replaced as podReplacementPolicy is Failed")
            }
            _ if set.is_refused => (ReasonType::NotReplaced, "not replaced: admission refuses a new one"),
            _ => return self.schedule(old, search, tally),
        };
        tally.tell(reason_type, phrase);
        false
    }
}
