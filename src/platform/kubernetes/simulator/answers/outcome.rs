//! From the events of one simulation to what became of each app.

use super::super::super::disruption::{Pace, is_paced};
use super::super::super::names::{DISK_PRESSURE, MEMORY_PRESSURE, NETWORK_UNAVAILABLE, PID_PRESSURE};
use super::super::super::owner::Owner;
use super::super::caveat::Caveat;
use super::super::events::{Event, Evictor, Loop, NotReplaced, Stall, Timed};
use super::super::ids::{AppId, NodeId, OwnerId, PodId, SpecId};
use super::super::snapshot::{App, NodeStatus, Snapshot};
use super::dip::Dip;
use super::finding::Finding;
use super::unchecked::unchecked;
use crate::collections::IndexMap;
use crate::diagnostic::phrase::Counted;
use crate::model::Effect;
use crate::outage::{AppOutcome, AppState, OutcomeReason, Passage, ReasonType};

/// A pod that is evicted by a taint that its node gets only in its turn.
struct Turn {
    zone: usize,
    node: NodeId,
    interval: i64,
    seconds: i64,
}

/// All that happened to one app.
#[derive(Default)]
pub struct AppHistory {
    dip: Dip,
    /// How many of the pods that it had serve no more, or may not for a cause that is unchecked.
    pub lost: u64,
    pub doubted: u64,
    /// The pods that the input lacks, or whose place is assumed, decide whether it survives.
    pub is_unlocated: bool,
    /// Something keeps one of its pods serving through the drains, wherever they are.
    pub is_shielded: bool,
    /// Those of its pods that stopped serving for another cause than a drain.
    pub undrained: Vec<PodId>,
    pub has_pending: bool,
    evicted: usize,
    /// Of the last eviction that waited for no turn.
    seconds: Option<i64>,
    turns: Vec<Turn>,
    from: Vec<NodeId>,
    pub to: Vec<NodeId>,
    pub is_inexact: bool,
    is_unsettled: bool,
    /// Each with its number of pods.
    findings: Vec<(Finding, usize)>,
    caveats: Vec<Caveat>,
}

impl AppHistory {
    pub fn find(&mut self, finding: Finding, pods: usize) {
        match self.findings.iter_mut().rev().take(8).find(|(own, _)| *own == finding) {
            Some((_, count)) => *count += pods,
            None => self.findings.push((finding, pods)),
        }
    }

    pub fn assume(&mut self, caveat: &Caveat) {
        self.is_inexact |= matches!(
            caveat,
            Caveat::PriorityUnknown | Caveat::NodePressure | Caveat::NetworkUnavailable | Caveat::UnknownOwner(_)
        );
        if !self.caveats.contains(caveat) {
            self.caveats.push(caveat.clone());
        }
    }

    pub fn find_pending(&mut self, snapshot: &Snapshot, spec: SpecId, pods: usize) {
        self.find(Finding::Pending(spec), pods);
        self.has_pending = true;
        if !snapshot.specs[spec].written.scheduling_gates.is_empty() {
            self.assume(&Caveat::SchedulingGates);
        }
    }

    /// The nodes of a zone are tainted in no known order, so at the earliest the app's own come first.
    fn last_eviction(&mut self) -> Option<i64> {
        self.turns.sort_unstable_by_key(|turn| (turn.zone, turn.node));
        let in_zone = |turns: &[Turn]| {
            let earlier_nodes = turns.chunk_by(|a, b| a.node == b.node).skip(1).count() as i64;
            turns.iter().map(|turn| turn.seconds.saturating_add(earlier_nodes * turn.interval)).min()
        };
        self.turns.chunk_by(|a, b| a.zone == b.zone).map(in_zone).fold(self.seconds, Option::max)
    }

    /// The fewer of the pods that serve before and after.
    pub fn fewest_settled(&self, serving: u64) -> u64 {
        serving.min(serving.saturating_add_signed(-self.dip.change))
    }

    pub fn falls_to_nothing(&self, app: &App) -> bool {
        app.effective(app.serving.saturating_add_signed(self.dip.deepest - self.dip.change)) == 0
    }

    /// It surely survives if a pod that it had serves throughout.
    fn passage(&mut self, app: &App, before: u64, can_pause: bool) -> Passage {
        let [lowest, steady] = [before.saturating_add_signed(self.dip.deepest), before.saturating_sub(self.lost)]
            .map(|pods| app.effective(pods));
        let is_relayed = lowest > 0 && steady == 0 && !can_pause && !self.is_shielded;
        is_relayed.then(|| self.assume(&Caveat::StartupTime));
        let is_resumed = can_pause && steady == 0 && before.saturating_add_signed(self.dip.change) > 0;
        let is_in_doubt = self.is_unlocated
            || is_relayed
            || (steady > 0 && app.effective(steady.saturating_sub(self.doubted)) == 0)
            || (is_resumed && before > 0 && self.caveats.iter().any(|own| *own != Caveat::PodsAssumed));
        // At the earliest, the app's own node is the first to be tainted.
        let seconds = self.turns.iter().map(|turn| turn.seconds).chain(self.dip.seconds).min().unwrap_or(0);
        Passage { lowest, seconds, is_in_doubt, is_unsettled: self.is_unsettled, can_pause }
    }

    /// `unplaced` replicas serve throughout. Reasons are put into words only if `is_told` asks.
    pub fn conclude(
        mut self,
        snapshot: &Snapshot,
        app: AppId,
        (unplaced, is_covered): (u64, bool),
        is_told: impl Fn(&AppOutcome) -> bool,
    ) -> AppOutcome {
        let (app, after_seconds) = (&snapshot.apps[app], self.last_eviction());
        let is_all = |kind| app.owners.iter().all(|owner| snapshot.owners[*owner].kind == kind);
        let went_with_nodes =
            !self.from.is_empty() && self.from.iter().all(|node| !snapshot.nodes[*node].status.is_up());
        // A fresh node brings its own daemons.
        let was_replaced = (is_all(Owner::DaemonSet) || is_all(Owner::Kubelet))
            && self.from.iter().all(|node| !snapshot.nodes[*node].status.is_present());
        self.is_shielded |= was_replaced;
        let [from, to] = [&mut self.from, &mut self.to].map(|nodes| {
            nodes.sort_unstable();
            nodes.dedup();
            nodes.iter().map(|node| snapshot.nodes[*node].name().clone()).collect()
        });
        let after = app.serving + unplaced;
        let before = after.saturating_add_signed(-self.dip.change);
        let passage = self.passage(app, before, is_all(Owner::Job));
        let [before, after] = [before, after].map(|pods| AppState { serving: app.effective(pods), clusters: None });
        let (evicted, exact) = (self.evicted, !self.is_inexact);
        let outcome = AppOutcome {
            app: app.id.clone(),
            before,
            after,
            evicted,
            after_seconds,
            from,
            to,
            exact,
            has_pending: self.has_pending,
            ..AppOutcome::default()
        };
        let mut outcome = outcome.conclude(passage);
        if went_with_nodes
            && (is_covered || was_replaced || (is_all(Owner::DaemonSet) && outcome.survives == Some(true)))
        {
            (outcome.survives, outcome.goes_with_node) = (Some(true), !self.is_unsettled);
        }
        outcome.unchecked = self.caveats.iter().map(unchecked).collect();
        if is_told(&outcome) {
            outcome.reasons = self.reasons(snapshot, outcome.before.serving);
            if app.quorum > 1 && outcome.survives != Some(true) {
                let summary = format!("serves only while {} of its pods do, which is a majority", app.quorum);
                outcome.reasons.push(OutcomeReason::new(ReasonType::NotReady, summary));
            }
        }
        outcome
    }

    fn reasons(&self, snapshot: &Snapshot, before: u64) -> Vec<OutcomeReason> {
        let mut phrases = IndexMap::<String, (OutcomeReason, usize)>::default();
        for (finding, pods) in &self.findings {
            let mut reason = finding.describe(snapshot);
            phrases.entry(std::mem::take(&mut reason.summary)).or_insert((reason, 0)).1 += pods;
        }
        let idle =
            (before == 0).then(|| OutcomeReason::new(ReasonType::NotRunning, "had no pod serving before".into()));
        let counted = phrases.into_iter().map(|(phrase, (reason, count))| OutcomeReason {
            summary: format!("has {} {phrase}", Counted(count as u64, "pod")),
            ..reason
        });
        let mut reasons: Vec<_> = idle.into_iter().chain(counted).collect();
        // What went wrong tells more than what was replaced.
        reasons.sort_by_cached_key(|reason| match reason.reason_type {
            ReasonType::Rescheduled => ReasonType::Preempted as usize * 2 + 1,
            other => other as usize * 2,
        });
        reasons
    }
}

/// Reads the events of a simulation, on the snapshot as that left it.
pub struct Reader<'s, 'w> {
    snapshot: &'s Snapshot<'w>,
    pub apps: IndexMap<AppId, AppHistory>,
    pub paces: IndexMap<NodeId, (usize, Pace)>,
    /// What the control plane has lost, if that stops it.
    lost_part: Option<&'static str>,
}

/// What a node's conditions may do to the pods there, though their taints evict none.
pub fn condition_caveats(snapshot: &Snapshot, status: NodeStatus) -> impl Iterator<Item = Caveat> {
    snapshot.taints.list(status.taints).iter().filter(move |_| status.is_up()).filter_map(|taint| match &*taint.key {
        DISK_PRESSURE | MEMORY_PRESSURE | PID_PRESSURE => Some(Caveat::NodePressure),
        NETWORK_UNAVAILABLE => Some(Caveat::NetworkUnavailable),
        _ => None,
    })
}

impl<'s, 'w> Reader<'s, 'w> {
    /// `struck` are the nodes that the incident happened to.
    pub fn read(
        snapshot: &'s Snapshot<'w>,
        events: &[Timed],
        struck: impl Iterator<Item = NodeId>,
        lost_part: Option<&'static str>,
    ) -> Self {
        let (apps, paces) = Default::default();
        let mut reader = Self { snapshot, apps, paces, lost_part };
        events.iter().for_each(|timed| reader.read_event(timed));
        for Timed { event, .. } in events {
            if let Event::Created(pod) = *event
                && snapshot.pods[pod].state.is_pending()
            {
                reader.of(pod).find_pending(snapshot, snapshot.pods[pod].spec, 1);
            }
        }
        struck.for_each(|node| reader.read_node(node));
        reader
    }

    fn of(&mut self, pod: PodId) -> &mut AppHistory {
        self.apps.entry(self.snapshot.app_of(pod)).or_default()
    }

    /// The history of an owner's app, with all that is unchecked about replacing its pods.
    fn of_replacing(&mut self, owner: OwnerId) -> &mut AppHistory {
        let owner = &self.snapshot.owners[owner];
        let history = self.apps.entry(owner.app).or_default();
        owner.caveats.iter().for_each(|caveat| history.assume(caveat));
        history
    }

    fn read_event(&mut self, Timed { at, event }: &Timed) {
        let snapshot = self.snapshot;
        match *event {
            Event::NodeChanged { .. } | Event::Deleted(_) | Event::DrainEnded { .. } | Event::Left { .. } => {}
            Event::TaintPaced { node, zone, pace } => _ = self.paces.insert(node, (zone, pace)),
            Event::Stopped(pod) => {
                let history = self.of(pod);
                history.dip.stop(*at);
                history.undrained.push(pod);
                history.lost += u64::from(snapshot.pods[pod].is_old());
                history.from.extend(snapshot.pods[pod].state.node);
            }
            Event::Started(pod) => self.of(pod).dip.start(*at),
            Event::Evicted { pod, by } => self.read_eviction(pod, by, *at),
            Event::Created(pod) => _ = self.of_replacing(snapshot.pods[pod].owner),
            Event::NotReplaced { owner, why } => {
                let has_failed = matches!(why, NotReplaced::FailurePolicy | NotReplaced::BackoffLimit);
                let pods = if has_failed { snapshot.owners[owner].pods.len() } else { 1 };
                let history = self.of_replacing(owner);
                history.find(Finding::NotReplaced(owner, why), pods);
                if let NotReplaced::Objection(refusal) = why {
                    history.assume(&Caveat::Refused(refusal));
                }
            }
            Event::Bound { pod, node, had_choice } => self.read_binding(pod, node, had_choice),
            Event::Stalled { pod, why } => {
                let history = self.of(pod);
                history.is_inexact |= why == Stall::Unsound;
                history.find(Finding::Stalled(why), 1);
            }
            Event::Looping { pod, why } => {
                let history = self.of(pod);
                let is_counted = |(own, _): &(Finding, _)| {
                    matches!((own, why), (Finding::Looping(_, Loop::Preemption), Loop::Preemption))
                };
                (history.is_unsettled, history.is_inexact) = (true, true);
                if !history.findings.iter().any(is_counted) {
                    history.find(Finding::Looping(snapshot.pods[pod].spec, why), 1);
                }
            }
            Event::Assumed { pod, ref caveat } => {
                let (history, may_go) = (self.of(pod), *caveat == Caveat::PriorityUnknown && snapshot.serves(pod));
                history.doubted += u64::from(may_go && snapshot.pods[pod].is_old());
                history.assume(caveat);
            }
        }
    }

    fn read_eviction(&mut self, pod: PodId, by: Evictor, at: i64) {
        let (snapshot, node) = (self.snapshot, self.snapshot.pods[pod].state.node);
        let (finding, turn) = match by {
            Evictor::Taint(due) => {
                let turn = match node.and_then(|node| Some((node, self.paces.get(&node)?))) {
                    Some((node, &(zone, Pace::Every(interval)))) => {
                        Some(Turn { zone, node, interval, seconds: due.seconds })
                    }
                    _ => None,
                };
                (Finding::Evicted(due.taint, due.seconds), turn.filter(|_| is_paced(snapshot.taints.taint(due.taint))))
            }
            Evictor::Preemption(other) => (Finding::PreemptedBy(snapshot.app_of(other)), None),
            Evictor::Drain => (Finding::Drained, None),
            Evictor::NodeDeletion => (Finding::DeletedWithNode, None),
            Evictor::FailedJob | Evictor::Request => return,
        };
        let history = self.of(pod);
        history.undrained.pop_if(|last| *last == pod && finding == Finding::Drained);
        history.evicted += 1;
        history.seconds = history.seconds.max(Some(turn.as_ref().map_or(at, |turn| turn.seconds)));
        history.turns.extend(turn);
        history.from.extend(node);
        history.find(finding, 1);
    }

    fn read_binding(&mut self, pod: PodId, node: NodeId, had_choice: bool) {
        let (snapshot, history) = (self.snapshot, self.of(pod));
        let (spec, status) = (snapshot.spec_of(pod), snapshot.nodes[node].status);
        history.is_inexact |= had_choice;
        if snapshot.serves(pod) && snapshot.is_safe(status, spec) {
            history.to.push(node);
            condition_caveats(snapshot, status).for_each(|caveat| history.assume(&caveat));
            let finding = match snapshot.pods[pod].given {
                Some(_) => Finding::NoLongerPending,
                None if spec.only_node.is_some() => Finding::Added,
                None => Finding::Replaced,
            };
            history.find(finding, 1);
        }
    }

    /// Tells of the pods that are still on a node that the incident happened to.
    fn read_node(&mut self, id: NodeId) {
        let (snapshot, node) = (self.snapshot, &self.snapshot.nodes[id]);
        let taint = snapshot.taints.find(node.status.taints, |taint| taint.effect == Effect::NoExecute);
        let pace = self.paces.get(&id).map(|(_, pace)| *pace).filter(|pace| !matches!(pace, Pace::Every(_)));
        let lost_part = self.lost_part;
        for pod in node.pods().filter(|pod| snapshot.pods[*pod].is_old() && snapshot.pods[*pod].state.is_active()) {
            let (owner, history) = (snapshot.owner_of(pod).kind, self.of(pod));
            condition_caveats(snapshot, node.status).for_each(|caveat| history.assume(&caveat));
            history.doubted +=
                u64::from(snapshot.serves(pod) && condition_caveats(snapshot, node.status).next().is_some());
            let finding = match lost_part.filter(|_| !matches!(owner, Owner::Kubelet | Owner::DaemonSet)) {
                _ if node.status.is_up() => taint.map(|own| Finding::Stays(owner, own)),
                Some(part) => Some(Finding::Unmanaged(part)),
                None => Some(Finding::Lost(owner, taint, pace)),
            };
            finding.into_iter().for_each(|finding| history.find(finding, 1));
        }
    }
}
