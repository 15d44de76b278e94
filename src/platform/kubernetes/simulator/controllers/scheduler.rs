//! The scheduler. It tries pods by priority, and tries one that found no node again when something changes.

use super::super::caveat::Caveat;
use super::super::events::{Event, Evictor, Loop};
use super::super::filters::{Candidate, Filters, Rejection, volume_binding};
use super::super::ids::{AppId, NodeId, PodId, SelectorId, SpecId};
use super::super::snapshot::{Phase, PodState, Snapshot};
use super::node_search::{Failure, Search, check, search};
use super::order::Order;
use super::preemption::{Preemption, crowded_nodes, preempt};
use super::run::{Controller, Run};
use super::scheduling_queue::{SchedulingQueue, Unschedulable};
use crate::collections::{HashMap, HashSet, IndexSet};

/// An app that preempts this many times for each of its pods is taken to do so for ever.
const PREEMPTIONS_PER_POD: usize = 12;

pub struct Scheduler<'b> {
    queue: SchedulingQueue<'b>,
    preemptions: HashMap<AppId, usize>,
    tried: IndexSet<SpecId>,
    /// The node of each binding.
    chosen: Vec<NodeId>,
}

impl<'b> Scheduler<'b> {
    /// The `backlog` found no node before the incident, and the specs that are `due` have yet to be tried.
    pub fn start(run: &mut Run, backlog: &'b Unschedulable, due: &[SpecId]) -> Self {
        let mut queue = SchedulingQueue::new(backlog);
        due.iter().for_each(|spec| queue.push(run, (*spec, None)));
        Self { queue, preemptions: HashMap::default(), tried: IndexSet::default(), chosen: Vec::new() }
    }

    /// A nominated pod takes its own node if it can.
    fn schedule(&mut self, run: &mut Run, pod: PodId) {
        let (snapshot, spec) = (&*run.snapshot, run.snapshot.pods[pod].spec);
        let (filters, who) = (Filters::prepare(snapshot, spec), (spec, Some(pod)));
        let nominated = snapshot.pods[pod].state.node;
        let Search { safe, unsafe_nodes, mut failure } = search(snapshot, &filters, who, run.order);
        let evicting =
            |node: &NodeId| Some(Loop::Eviction(*node, snapshot.effects(*node, &snapshot.specs[spec]).eviction?));
        let looping = unsafe_nodes.iter().find_map(evicting);
        // The scheduler does not know that a node is down, but for its taints.
        let dead = unsafe_nodes.first().copied().filter(|_| looping.is_none());
        let own = nominated.filter(|node| check(snapshot, &filters, &Candidate::new(snapshot, *node), who).is_ok());
        let picked = own
            .or(dead.filter(|_| run.order == Order::Backward))
            .or(safe.get(run.order.pick(pod, safe.len())).copied());
        let Some(node) = picked.or(unsafe_nodes.first().copied()) else {
            let is_waiting = nominated.is_some_and(|node| has_terminating_victim(snapshot, spec, node));
            let preemption = (!is_waiting).then(|| preempt(snapshot, &filters, who, run.order, &mut failure)).flatten();
            let doubted = if failure.is_resolvable { of_unknown_rank(snapshot, &filters, pod) } else { Vec::new() };
            doubted.into_iter().for_each(|pod| run.record(Event::Assumed { pod, caveat: Caveat::PriorityUnknown }));
            return self.fail(run, pod, failure, preemption, is_waiting);
        };
        let looping = looping.filter(|_| snapshot.effects(node, &snapshot.specs[spec]).eviction.is_none());
        let caveats = filters.caveats(&Candidate::new(snapshot, node));
        run.is_contested |= dead.is_some() && !safe.is_empty();
        looping.into_iter().for_each(|why| run.record(Event::Looping { pod, why }));
        caveats.into_iter().for_each(|caveat| run.record(Event::Assumed { pod, caveat }));
        volume_binding::bind(run.snapshot, spec, node);
        self.release(run, pod, PodState::on(node, Phase::Starting));
        run.record(Event::Bound { pod, node, had_choice: own.is_none() && safe.len() + unsafe_nodes.len() > 1 });
        self.chosen.push(node);
        self.queue.push(run, (spec, None));
    }

    /// Gives a pod another state, and frees the room that was kept for it if it was nominated elsewhere.
    fn release(&mut self, run: &mut Run, pod: PodId, state: PodState) {
        if let Some(node) = run.snapshot.pods[pod].state.node.filter(|node| Some(*node) != state.node) {
            self.queue.free(node, run.snapshot.spec_of(pod).priority.value);
        }
        run.snapshot.set_pod(pod, state);
    }

    fn fail(&mut self, run: &mut Run, pod: PodId, failure: Failure, preemption: Option<Preemption>, is_waiting: bool) {
        let spec = run.snapshot.pods[pod].spec;
        self.queue.unschedulable.park(spec, Some(failure));
        match preemption.filter(|own| !self.is_looping(run, pod, own)) {
            Some(preemption) => self.nominate(run, pod, preemption),
            None if is_waiting || run.snapshot.pods[pod].state == PodState::UNSCHEDULED => {}
            None => self.release(run, pod, PodState::UNSCHEDULED),
        }
    }

    fn is_looping(&mut self, run: &mut Run, pod: PodId, preemption: &Preemption) -> bool {
        let (snapshot, app) = (&*run.snapshot, run.snapshot.app_of(pod));
        let count = *self.preemptions.entry(app).and_modify(|count| *count += 1).or_insert(1);
        let all = snapshot.apps[app].owners.iter().flat_map(|owner| &snapshot.owners[*owner].pods);
        let mut active = all.filter(|pod| snapshot.pods[**pod].state.is_active());
        let is_looping = active.nth(count / PREEMPTIONS_PER_POD).is_none();
        for &pod in preemption.victims.iter().chain([&pod]).filter(|_| is_looping) {
            run.record(Event::Looping { pod, why: Loop::Preemption });
        }
        is_looping
    }

    /// Pods of a lower priority that were nominated for the node have to look again.
    fn nominate(&mut self, run: &mut Run, pod: PodId, Preemption { node, victims, .. }: Preemption) {
        let priority = |run: &Run, pod| run.snapshot.spec_of(pod).priority.value;
        for other in run.snapshot.nodes[node].nominated.clone() {
            if priority(run, other) < priority(run, pod) {
                run.snapshot.set_pod(other, PodState::UNSCHEDULED);
                self.queue.push(run, (run.snapshot.pods[other].spec, None));
            }
        }
        self.release(run, pod, PodState::on(node, Phase::Nominated));
        victims.into_iter().for_each(|victim| run.evict(victim, Evictor::Preemption(pod)));
        self.queue.push(run, (run.snapshot.pods[pod].spec, None));
        run.is_contested = true;
    }

    /// Whether the pods that were tried could have got in each other's way, had they come in another order.
    fn is_contested(&self, run: &Run) -> bool {
        let (snapshot, mut specs) = (&*run.snapshot, self.tried.iter().map(|spec| &run.snapshot.specs[*spec]));
        let Some(mut largest) = specs.clone().next().map(|first| first.requests.clone()) else { return false };
        specs.clone().for_each(|spec| largest.raise_to(&spec.requests));
        let mut is_tight = false;
        for node in self.chosen.iter().map(|node| &snapshot.nodes[*node]) {
            node.capacity.find_shortages(&node.requested, &largest, |_| is_tight = true);
        }
        let has_turns = run.events.iter().filter(|own| matches!(own.event, Event::TaintPaced { .. })).count() > 1;
        let mut failures = self.queue.unschedulable.why.values().flatten();
        let mut selectors = HashSet::<SelectorId>::default();
        let is_for_terms = |selector: &&SelectorId| snapshot.selectors.uses[**selector].is_for_scheduling();
        (is_tight && (self.tried.len() > 1 || !self.queue.unschedulable.why.is_empty()))
            || failures.any(|(rejection, _)| has_turns && matches!(rejection, Rejection::Skew { .. }))
            || specs.clone().filter(|spec| !spec.written.host_ports.is_empty() || !spec.claims.is_empty()).count() > 1
            || specs.clone().any(|spec| !spec.affinity.is_empty() || spec.spread.len() + spec.anti_affinity.len() > 1)
            || specs.any(|spec| {
                let terms = spec.anti_affinity.iter().map(|term| snapshot.affinity.terms[*term].selector);
                let own = terms.chain(spec.spread.iter().map(|spread| snapshot.spreads.spreads[*spread].selector));
                let all: HashSet<_> = own.chain(spec.selected_by.iter().filter(is_for_terms).copied()).collect();
                all.into_iter().any(|selector| !selectors.insert(selector))
            })
    }
}

/// A nominated pod preempts no more while the pods that it has preempted are still going.
fn has_terminating_victim(snapshot: &Snapshot, spec: SpecId, node: NodeId) -> bool {
    let mut lower = snapshot.nodes[node].pods.iter().take_while(|(own, _)| *own < snapshot.specs[spec].priority.value);
    lower.any(|(_, pod)| snapshot.pods[*pod].state.phase == Phase::Terminating)
}

/// For a pod that found no room: the pods that it might preempt if a PriorityClass were known, and then itself.
fn of_unknown_rank(snapshot: &Snapshot, filters: &Filters, pod: PodId) -> Vec<PodId> {
    let own = snapshot.spec_of(pod);
    if !snapshot.has_unknown_priority || !own.priority.preempts {
        return Vec::new();
    }
    let is_in_doubt = |other: &PodId| {
        let other = snapshot.spec_of(*other);
        !(own.priority.is_known && other.priority.is_known)
            && own.written.priority_class != other.written.priority_class
    };
    let nodes = crowded_nodes(snapshot, filters, snapshot.pods[pod].spec, &mut |_| true);
    let mut pods: Vec<_> = nodes.into_iter().flat_map(|node| snapshot.nodes[node].pods()).filter(is_in_doubt).collect();
    pods.extend((!pods.is_empty()).then_some(pod));
    pods
}

impl Controller for Scheduler<'_> {
    fn observe(&mut self, run: &mut Run, event: &Event) {
        self.queue.observe(run, event);
    }

    fn act(&mut self, run: &mut Run) -> bool {
        let Some((spec, nominee)) = self.queue.pop(run) else { return false };
        let next = nominee.or(run.snapshot.unscheduled[spec].last().copied());
        if let Some(pod) = next.filter(|pod| run.snapshot.pods[*pod].state.is_pending()) {
            self.tried.insert(spec);
            self.schedule(run, pod);
        }
        true
    }

    fn finish(&mut self, run: &mut Run) {
        run.is_contested = run.is_contested || (!self.chosen.is_empty() && self.is_contested(run));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::super::testing::*;
    use crate::outage::Outcome;

    #[test]
    fn a_pending_pod_is_tried_again_when_what_held_it_goes() {
        let waiting = patched(
            replicas("web", "a2", apart(ZONE, "batch")),
            1,
            json!({"spec": {"nodeName": null}, "status": {"phase": "Pending"}}),
        );
        let cluster = [nodes("a1 a2"), app("Job", "batch", "a1", json!({"nodeSelector": {HOST: "a1"}})), waiting];
        assert_eq!(app_after(&cluster, &[], "web").after.serving, 0);
        assert_eq!(app_after(&cluster, &[taint("a1", "k:NoExecute")], "web").to, ["a2".into()]);
    }

    #[test]
    fn each_of_two_rivals_for_one_place_gets_the_worse_outcome() {
        let cluster = [nodes("a1 b1 c1"), replicas("web", "a1", cpu("3")), replicas("api", "b1", cpu("3"))];
        for app in ["web", "api"].map(|name| app_after(&cluster, &[down("a1 b1")], name)) {
            assert_eq!((app.outcome, app.exact), (Outcome::Down, false));
        }
    }

    #[test]
    fn a_pod_that_cannot_preempt_may_lose_the_race_whatever_its_priority() {
        let polite = merged(cpu("3"), json!({"priority": 9, "preemptionPolicy": "Never"}));
        let cluster = [nodes("a1 a2 b1"), replicas("web", "a1", polite), replicas("api", "a2", cpu("3"))];
        assert_eq!(app_after(&cluster, &[down("a1 a2")], "web").outcome, Outcome::Down);
    }

    #[test]
    fn a_small_pod_may_take_the_room_of_a_large_one_however_many_others_move() {
        let held = [replicas("held", "b1", cpu("1")), replicas("more", "c1", cpu("2"))].concat();
        let rivals = [("early", "1"), ("large", "3"), ("late", "1")].map(|(name, own)| replicas(name, "a1", cpu(own)));
        let crowd = replicas("crowd", &"a1 ".repeat(200), json!({"nodeSelector": {"pool": "none"}}));
        let cluster = [nodes("a1 b1 c1"), held, rivals.concat(), crowd];
        let large = app_after(&cluster, &[down("a1")], "large");
        assert_eq!((large.outcome, large.exact), (Outcome::Down, false));
    }

    #[test]
    fn victims_that_always_come_back_first_never_settle() {
        let front = json!({"labelSelector": {"matchLabels": {"app": "batch"}}, "topologyKey": HOST, "nodeTaintsPolicy": "Ignore"});
        let web = replicas("web", "a1", merged(spread("batch", front), json!({"priority": 9})));
        let batch = replicas("batch", "b1 b1 c1 c1", json!({}));
        let got = app_after(&[nodes("a1 b1 c1"), web, batch], &[down("a1")], "web");
        assert_eq!((got.outcome, got.exact), (Outcome::Unsettled, false));
    }
}
