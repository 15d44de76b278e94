//! The controllers of ReplicaSets, Jobs, StatefulSets and DaemonSets, as far as they replace pods.

use std::collections::BTreeMap;

use super::super::super::owner::Owner;
use super::super::events::{Event, Evictor, NotReplaced};
use super::super::ids::{NodeId, OwnerId, PodId, QuotaId, SpecId};
use super::super::snapshot::{NodeInfo, Phase, Pod, PodState, Snapshot, Spec};
use super::resource_quota::Usage;
use super::run::{Controller, Run};
use crate::collections::{HashMap, HashSet, IndexMap};

/// A pod that an owner is to make.
#[derive(Clone, Copy)]
struct Vacancy {
    spec: SpecId,
    ordinal: u32,
    /// Where the old pod was.
    node: Option<NodeId>,
    is_sound: bool,
}

/// Whether a StatefulSet's newest revision, which is that of its last pod, has no pod that is well.
fn is_rollout_stuck(snapshot: &Snapshot, owner: OwnerId) -> bool {
    let owner = &snapshot.owners[owner];
    let own = || owner.pods.iter().map(|pod| &snapshot.pods[*pod]);
    let given = || own().filter_map(|pod| Some((pod, pod.given?.metadata.labels.get("controller-revision-hash")?)));
    let last = || given().max_by_key(|(pod, _)| pod.ordinal).filter(|(pod, _)| !pod.is_sound);
    owner.kind == Owner::StatefulSet
        && last().is_some_and(|(_, newest)| given().all(|(pod, revision)| !pod.is_sound || revision != newest))
}

#[derive(Default)]
pub struct Owners {
    /// The Terminating pods whose owners wait for them to go.
    awaited: HashSet<PodId>,
    /// For each StatefulSet that makes its pods in order, those that it lacks.
    held_up: IndexMap<OwnerId, BTreeMap<u32, Vacancy>>,
    /// How many pods each owner has lost.
    losses: HashMap<OwnerId, u64>,
    failed_jobs: HashSet<OwnerId>,
    usage: Usage,
    /// The pods that each quota has refused, each with the place of the key.
    over_quota: IndexMap<QuotaId, Vec<(OwnerId, Vacancy, usize)>>,
}

/// Whether a DaemonSet wants a pod on a node.
fn wants_daemon(snapshot: &Snapshot, template: &Spec, node: &NodeInfo) -> bool {
    snapshot.taints.effects(node.status.taints, template.tolerations).blocking.is_none()
        && snapshot.groups.selects(template.selection, node)
}

/// The nodes on which a DaemonSet wants a pod, and has none.
pub fn daemon_nodes(snapshot: &Snapshot, owner: OwnerId) -> Vec<NodeId> {
    let (owner, nodes) = (&snapshot.owners[owner], &snapshot.nodes);
    let served: HashSet<_> = owner.pods.iter().filter_map(|pod| snapshot.pods[*pod].state.home()).collect();
    let template = &snapshot.specs[owner.template];
    nodes.ids().filter(|node| !served.contains(node) && wants_daemon(snapshot, template, &nodes[*node])).collect()
}

impl Owners {
    /// `terminating` are the pods that were deleted before the incident and have not been replaced. The owners that are
    /// `lacking` have absent pods to make.
    pub fn start(run: &mut Run, terminating: &[PodId], lacking: &[OwnerId]) -> Self {
        let mut owners = Self::default();
        terminating.iter().for_each(|pod| owners.notice_eviction(run, *pod));
        for &owner in lacking {
            for (ordinal, spec) in run.snapshot.owners[owner].absent.clone() {
                owners.fill(run, owner, Vacancy { spec, ordinal, node: None, is_sound: true });
            }
            let (snapshot, own) = (&*run.snapshot, &run.snapshot.owners[owner]);
            if own.kind == Owner::DaemonSet && !own.pods.iter().any(|pod| snapshot.pods[*pod].state.is_pending()) {
                let vacancy = Vacancy { spec: own.template, ordinal: 0, node: None, is_sound: true };
                daemon_nodes(snapshot, owner)
                    .into_iter()
                    .for_each(|node| owners.create(run, owner, Vacancy { node: Some(node), ..vacancy }));
            }
        }
        owners
    }

    fn notice_eviction(&mut self, run: &mut Run, pod: PodId) {
        if run.snapshot.owner_of(pod).waits_for_deletion() {
            self.awaited.insert(pod);
        } else {
            self.replace(run, pod);
        }
    }

    fn replace(&mut self, run: &mut Run, old: PodId) {
        let Pod { owner: id, replacement, ordinal, state, is_sound, .. } = run.snapshot.pods[old];
        let (owner, losses) =
            (&run.snapshot.owners[id], *self.losses.entry(id).and_modify(|count| *count += 1).or_insert(1));
        let controller = owner.controller;
        let is_scaled_away = controller
            .replicas
            .is_some_and(|count| u64::from(ordinal) >= controller.first_ordinal + count.max(owner.wanted));
        let why = match owner.kind {
            _ if self.failed_jobs.contains(&id) => return,
            Owner::None | Owner::Kubelet => NotReplaced::NoOwner,
            Owner::Unknown => NotReplaced::UnknownOwner,
            Owner::Job if controller.fails_on_eviction => NotReplaced::FailurePolicy,
            Owner::Job if controller.backoff_limit.is_some_and(|limit| losses > limit) => NotReplaced::BackoffLimit,
            Owner::StatefulSet if is_scaled_away => NotReplaced::Surplus,
            Owner::ReplicaSet | Owner::Job if owner.surplus >= losses as i64 => NotReplaced::Surplus,
            _ => {
                // An unready pod may be so for a cause of its own, but only if another pod of its template is well.
                let is_proven =
                    |pod: &PodId| run.snapshot.pods[*pod].is_sound && run.snapshot.pods[*pod].state.node.is_some();
                let is_sound = (is_sound || owner.pods.iter().any(is_proven)) && !is_rollout_stuck(run.snapshot, id);
                return self.fill(run, id, Vacancy { spec: replacement, ordinal, node: state.node, is_sound });
            }
        };
        run.record(Event::NotReplaced { owner: id, why });
        if matches!(why, NotReplaced::FailurePolicy | NotReplaced::BackoffLimit) {
            self.failed_jobs.insert(id);
            run.snapshot.owners[id].pods.clone().into_iter().for_each(|pod| run.evict(pod, Evictor::FailedJob));
        }
    }

    fn fill(&mut self, run: &mut Run, owner: OwnerId, vacancy: Vacancy) {
        if run.snapshot.owners[owner].is_ordered() {
            self.held_up.entry(owner).or_default().insert(vacancy.ordinal, vacancy);
            self.fill_in_order(run, owner);
        } else {
            self.create(run, owner, vacancy);
        }
    }

    /// `OrderedReady` makes a pod only while every lower ordinal is running and ready.
    fn fill_in_order(&mut self, run: &mut Run, owner: OwnerId) -> Option<()> {
        let first = self.held_up.get_mut(&owner)?.first_entry()?;
        if lowest_unready(run.snapshot, owner).is_none_or(|ordinal| ordinal > *first.key()) {
            let vacancy = first.remove();
            self.create(run, owner, vacancy);
        }
        Some(())
    }

    /// A DaemonSet's pod is made for one node, and only if it tolerates every taint there.
    fn create(
        &mut self,
        run: &mut Run,
        id: OwnerId,
        vacancy @ Vacancy { spec: template, ordinal, node, is_sound }: Vacancy,
    ) {
        let (snapshot, owner) = (&*run.snapshot, &run.snapshot.owners[id]);
        let (own, only_node) = (&snapshot.specs[template], node.filter(|_| owner.kind == Owner::DaemonSet));
        let is_closed = owner.kind == Owner::DaemonSet
            && only_node.is_none_or(|node| !wants_daemon(snapshot, own, &snapshot.nodes[node]));
        let why = is_closed.then_some(NotReplaced::NodeClosed).or(own.refusal.map(NotReplaced::Objection));
        if let Some(why) = owner.is_refused.then_some(NotReplaced::Refused).or(why) {
            return run.record(Event::NotReplaced { owner: id, why });
        } else if let Err((quota, key)) = self.usage.charge(snapshot, own) {
            return self.over_quota.entry(quota).or_default().push((id, vacancy, key));
        }
        let pinned = only_node.map(|_| Spec { only_node, ..own.clone() });
        let (spec, state) = (pinned.map_or(template, |spec| run.snapshot.add_spec(spec)), PodState::UNSCHEDULED);
        let pod =
            Pod { given: None, owner: id, spec, replacement: template, ordinal, is_assumed: false, is_sound, state };
        let pod = run.snapshot.add_pod(pod);
        run.record(Event::Created(pod));
    }

    /// The pods that a quota has refused are tried again, until one of them is refused once more.
    fn release(&mut self, run: &mut Run, pod: PodId) {
        self.usage.release(run.snapshot, pod);
        for quota in run.snapshot.quotas_of(run.snapshot.spec_of(pod)).collect::<Vec<_>>() {
            let mut waiting = self.over_quota.swap_remove(&quota).unwrap_or_default();
            while let Some((owner, vacancy, _)) = waiting.pop_if(|_| !self.over_quota.contains_key(&quota)) {
                self.create(run, owner, vacancy);
            }
            waiting.append(self.over_quota.entry(quota).or_default());
            self.over_quota.insert(quota, waiting);
        }
    }

    /// Each DaemonSet starts a pod on a node that it has come to want.
    fn start_daemons(&mut self, run: &mut Run, node: NodeId, was_open: &dyn Fn(&Snapshot, &Spec) -> bool) {
        for owner in run.snapshot.daemon_sets.clone() {
            let (snapshot, spec) = (&*run.snapshot, run.snapshot.owners[owner].template);
            let (template, info) = (&snapshot.specs[spec], &snapshot.nodes[node]);
            let has_pod = || info.pods().any(|pod| snapshot.pods[pod].owner == owner);
            if !was_open(snapshot, template) && wants_daemon(snapshot, template, info) && !has_pod() {
                self.create(run, owner, Vacancy { spec, ordinal: 0, node: Some(node), is_sound: true });
            }
        }
    }
}

fn lowest_unready(snapshot: &Snapshot, owner: OwnerId) -> Option<u32> {
    let present = snapshot.owners[owner].pods.iter().filter(|pod| snapshot.pods[**pod].state.phase != Phase::Gone);
    present.filter(|pod| !snapshot.serves(**pod)).map(|pod| snapshot.pods[*pod].ordinal).min()
}

impl Controller for Owners {
    fn observe(&mut self, run: &mut Run, event: &Event) {
        match *event {
            Event::Evicted { pod, .. } => {
                self.release(run, pod);
                self.notice_eviction(run, pod);
            }
            Event::Deleted(pod) if self.awaited.remove(&pod) => self.replace(run, pod),
            Event::Started(pod) => _ = self.fill_in_order(run, run.snapshot.pods[pod].owner),
            Event::NodeChanged { node, was } if run.snapshot.has_opened(node, was) => {
                let was_open = |snapshot: &Snapshot, own: &Spec| {
                    was.is_present() && snapshot.taints.effects(was.taints, own.tolerations).blocking.is_none()
                };
                self.start_daemons(run, node, &was_open);
            }
            _ => {}
        }
    }

    fn finish(&mut self, run: &mut Run) {
        for (quota, refused) in self.over_quota.drain(..) {
            for (owner, _, key) in refused {
                run.record(Event::NotReplaced { owner, why: NotReplaced::Quota(quota, key) });
            }
        }
        for pod in self.awaited.drain() {
            run.record(Event::NotReplaced { owner: run.snapshot.pods[pod].owner, why: NotReplaced::Terminating });
        }
        for (owner, vacancies) in self.held_up.drain(..).filter(|(_, vacancies)| !vacancies.is_empty()) {
            let why = NotReplaced::Ordinal(lowest_unready(run.snapshot, owner).unwrap_or_default());
            vacancies.values().for_each(|_| run.record(Event::NotReplaced { owner, why }));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::super::testing::*;

    #[test]
    fn a_replacement_is_made_from_the_template() {
        let resized = patched(replicas("web", "a1", cpu("3")), 1, json!({"spec": cpu("500m")}));
        let cluster = [nodes("a1 b1"), resized, replicas("db", "b1", cpu("2"))];
        assert_eq!(app_after(&cluster, &[down("a1")], "web").after.serving, 0);
    }

    #[test]
    fn a_stateful_set_waits_for_the_old_pod_and_for_lower_ordinals() {
        let after = |policy, incidents: &[_]| {
            let set = patched(
                app("StatefulSet", "db", "a1 b1", json!({})),
                0,
                json!({"spec": {"podManagementPolicy": policy}}),
            );
            app_after(&[nodes("a1 b1 c1"), set], incidents, "db").after.serving
        };
        let both = [down("a1"), taint("b1", "k:NoExecute")];
        assert_eq!([after("OrderedReady", &both), after("Parallel", &both)], [0, 1]);
        assert_eq!(after("OrderedReady", &[taint("a1 b1", "k:NoExecute")]), 2);
    }

    #[test]
    fn an_owner_that_is_scaling_down_replaces_only_what_it_wants() {
        let shrinking = patched(replicas("web", "a1 a1 b1", json!({})), 0, json!({"spec": {"replicas": 2}}));
        assert_eq!(app_after(&[nodes("a1 b1"), shrinking], &[down("a1")], "web").after.serving, 2);
    }

    #[test]
    fn a_daemon_set_starts_a_pod_on_a_node_that_opens() {
        let tainted = patched(nodes("a1 b1"), 1, json!({"spec": {"taints": [{"key": "k", "effect": "NoSchedule"}]}}));
        let cluster = [tainted, app("DaemonSet", "agent", "a1", json!({}))];
        assert_eq!(app_after(&cluster, &[taint("b1", "k-")], "agent").to, ["b1".into()]);
    }
}
