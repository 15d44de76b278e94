//! What an incident does to each app: the snapshot is forked, the incident is played, and the fork is reverted.

use super::super::super::disruption::{Pace, is_overdue, is_paced, take_back};
use super::super::super::names::NODE;
use super::super::super::resources::Devices;
use super::super::caveat::Caveat;
use super::super::controllers::{
    Baseline, History, Incident, NodeUpdate, Order, daemon_nodes, is_plainly_drainable, play,
};
use super::super::events::{Event, Timed};
use super::super::ids::{AppId, NodeId, OwnerId, PodId, SpecId, Table};
use super::super::snapshot::{Built, NodeStatus, Readiness, Requests, Scope, Snapshot};
use super::app_lints::warn_of_unplaced;
use super::budget_lints::warn_of_missing_budgets;
use super::drain_plan::DrainPlan;
use super::drains::{Drains, is_shielded};
use super::finding::Finding;
use super::headroom::Spares;
use super::outcome::{AppHistory, Reader};
use super::stand_ins::{Moved, StandIns};
use super::static_pods::StaticPods;
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Key, Report};
use crate::eval::{Reconciled, World};
use crate::model::{Taint, Target, Workload};
use crate::outage::{Aftermath, AppOutcome, DrainStatus, Forecast, Headroom, Outcome, Reach, Recovery};
use crate::text::Text;

pub struct Outages<'w> {
    snapshot: Snapshot<'w>,
    places: Table<NodeId, usize>,
    baseline: Baseline,
    stand_ins: StandIns,
    static_pods: StaticPods,
    /// If the input has devices, whether one of them has a taint that evicts.
    devices: Option<bool>,
    /// The specs of each app's pods that were Pending before any incident.
    pending: HashMap<AppId, Vec<SpecId>>,
    /// The most that a pod asks for that is neither in the input nor assumed.
    missing: Option<Requests>,
    /// The fresh node that takes the place of each in an upgrade.
    successors: HashMap<NodeId, NodeId>,
    spares: Spares,
}

/// One question, ready to be played in any order.
struct Trial<'t> {
    incident: Incident<'t>,
    plan: &'t DrainPlan,
    moved: Moved,
    reach: Reach,
}

/// The outcome of each app in one order of events, and the nodes whose taints were withheld.
struct Played {
    apps: IndexMap<AppId, AppOutcome>,
    drains: Drains,
    headroom: Option<Headroom>,
    withheld: Vec<(NodeId, Pace)>,
}

impl<'w> Outages<'w> {
    /// It leaves the workloads that are `taken` to an earlier platform, and adds its own apps to those.
    pub fn new(world: &'w World, workloads: &'w [Workload], taken: &mut HashSet<Key>, report: &mut Report) -> Self {
        let Built { mut snapshot, places, .. } = Built::new(world, workloads, Scope::Owners, taken, report);
        taken.extend(snapshot.apps.values().map(|app| app.id.key()));
        set_pools_aside(&mut snapshot);
        doubt_daemon_sets(&mut snapshot);
        let stand_ins = StandIns::place(&mut snapshot);
        warn_of_unplaced(&snapshot, &stand_ins, report);
        let baseline = Baseline::new(&mut snapshot, world, &places, false);
        let mut pending = HashMap::<_, Vec<_>>::default();
        for (spec, pods) in snapshot.unscheduled.iter() {
            pods.first().into_iter().for_each(|pod| pending.entry(snapshot.app_of(*pod)).or_default().push(spec));
        }
        let lacking = snapshot.owners.values().filter(|owner| owner.unlocated == Some(Caveat::SomePodsMissing));
        let missing = Requests::most(lacking.map(|owner| &snapshot.specs[owner.template].requests));
        let devices = world.resources.iter().filter_map(|own| own.details.get::<Devices>()).map(|own| own.evicts).max();
        Self {
            static_pods: StaticPods::new(&snapshot),
            snapshot,
            places,
            baseline,
            stand_ins,
            devices,
            pending,
            missing,
            successors: HashMap::default(),
            spares: Spares::default(),
        }
    }

    fn updates(&mut self, aftermath: &Aftermath) -> Vec<NodeUpdate> {
        let (world, has) = (aftermath.world, |taints: &[Taint]| taints.iter().any(is_paced));
        let update = |(place, (target, run)): (&usize, &(Target, Reconciled))| {
            let node = *self.snapshot.groups.by_name.get(&target.name).filter(|_| *target.kind == *NODE)?;
            let (given, calm) = world.targets.get(*place).zip(world.runs.get(*place))?;
            // A taint that the node was given, or that the incident itself added, waits for no turn.
            let is_tainted = has(&given.taints) || (has(&target.taints) && !has(&calm.taints));
            Some(
                NodeUpdate::new(&mut self.snapshot, node, target, &run.taints, is_tainted)
                    .overdue(is_overdue(given, world)),
            )
        };
        let mut updates: Vec<_> = aftermath.changed.iter().filter_map(update).collect();
        updates.sort_unstable_by_key(|update| update.node);
        updates
    }

    /// Plays the incident in one order, and reverts it.
    fn play(&mut self, trial @ Trial { incident, plan, moved, reach }: &Trial, order: Order) -> (Played, History) {
        let (fork, lost_part) = (self.snapshot.fork(), self.static_pods.lost_part(&self.snapshot, &incident.nodes));
        let history = play(&mut self.snapshot, &self.baseline, incident, order);
        let mut reader =
            Reader::read(&self.snapshot, &history.events, incident.nodes.iter().map(|update| update.node), lost_part);
        let withheld = reader.paces.iter().map(|(node, (_, pace))| (*node, *pace));
        let withheld = withheld.filter(|(_, pace)| !matches!(pace, Pace::Every(_))).collect();
        for own in reader.apps.values_mut().filter(|_| history.is_contested) {
            own.is_inexact |= own.has_pending || !own.to.is_empty();
        }
        if *reach == Reach::Every && order == Order::Forward {
            self.snapshot.apps.ids().for_each(|app| _ = reader.apps.entry(app).or_default());
        }
        for owner in moved.exposed.keys().filter(|_| order == Order::Forward) {
            reader.apps.entry(self.snapshot.owners[*owner].app).or_default();
        }
        let conclude = |(app, own): (AppId, AppHistory)| (app, self.conclude(app, own, trial));
        let apps = reader.apps.into_iter().map(conclude).collect();
        let drains = Drains::read(&self.snapshot, plan, &history.events, &apps);
        let pending = self.left_pending(trial, &history);
        let headroom = self.spares.measure(&mut self.snapshot, pending);
        self.snapshot.revert(fork);
        (Played { apps, drains, headroom, withheld }, history)
    }

    /// Those that the incident leaves so, or with no incident, all that are.
    fn left_pending(&self, Trial { incident, plan, reach, .. }: &Trial, history: &History) -> Vec<PodId> {
        let is_pending = |pod: &PodId| self.snapshot.pods[*pod].state.is_pending();
        let created = |own: &Timed| if let Event::Created(pod) = own.event { Some(pod) } else { None };
        match reach {
            Reach::Verdicts | Reach::Drains => Vec::new(),
            _ if incident.nodes.is_empty() && plan.nodes.is_empty() => {
                self.snapshot.pods.ids().filter(is_pending).collect()
            }
            _ => history.events.iter().filter_map(created).filter(is_pending).collect(),
        }
    }

    /// Adds what held for the app before the incident.
    fn conclude(&self, app: AppId, mut history: AppHistory, Trial { plan, moved, reach, .. }: &Trial) -> AppOutcome {
        let (snapshot, mut unplaced) = (&self.snapshot, 0);
        history.is_shielded = !plan.nodes.is_empty()
            && history.undrained.is_empty()
            && is_shielded(snapshot, plan, app, history.fewest_settled(snapshot.apps[app].serving));
        for &spec in self.pending.get(&app).into_iter().flatten() {
            let count = snapshot.unscheduled[spec].len();
            if count > 0 {
                history.find_pending(snapshot, spec, count);
                self.baseline
                    .backlog
                    .why
                    .get(&spec)
                    .is_some_and(Option::is_none)
                    .then(|| history.assume(&Caveat::Unexplained));
            }
        }
        for id in &snapshot.apps[app].owners {
            let owner = &snapshot.owners[*id];
            history.is_inexact |= owner.unlocated.is_some();
            owner.unlocated.iter().for_each(|caveat| history.assume(caveat));
            self.doubt(*id, &mut history, moved);
            let Some(left) = self.stand_ins.unplaced.get(id) else { continue };
            unplaced += left.untried;
            history.doubted += left.untried;
            for (spec, nearest, count) in &left.pending {
                owner.caveats.iter().for_each(|caveat| history.assume(caveat));
                history.has_pending = true;
                history.find(Finding::Unplaced(*spec, nearest.clone()), usize::try_from(*count).unwrap_or(usize::MAX));
            }
        }
        let mut is_tight = false;
        for (missing, node) in
            self.missing.iter().flat_map(|own| history.to.iter().map(move |node| (own, &snapshot.nodes[*node])))
        {
            node.capacity.find_shortages(&node.requested, missing, |_| is_tight = true);
        }
        is_tight.then(|| history.assume(&Caveat::RoomOfMissingPods));
        let mut outcome =
            history.conclude(snapshot, app, (unplaced, self.static_pods.is_covered(snapshot, app)), |outcome| {
                reach.wants_reasons(outcome)
            });
        if outcome.outcome == Outcome::Down && snapshot.apps[app].owners.iter().any(|id| moved.spared.contains(id)) {
            outcome.outcome = Outcome::Reduced;
        }
        outcome
    }

    /// Notes what the input leaves open about whether an owner's pods go on serving.
    fn doubt(&self, id: OwnerId, history: &mut AppHistory, moved: &Moved) {
        let (snapshot, owner) = (&self.snapshot, &self.snapshot.owners[id]);
        let (is_dark, serving) = (history.lost > 0 && history.falls_to_nothing(&snapshot.apps[owner.app]), || {
            owner.pods.iter().filter(|pod| snapshot.serves(**pod)).map(|pod| &snapshot.pods[*pod])
        });
        match owner.unlocated {
            Some(Caveat::NodesMissing) => {
                history.doubted += serving().filter(|pod| pod.state.node.is_none()).count() as u64
            }
            Some(Caveat::SomePodsMissing) => history.is_unlocated |= is_dark,
            Some(_) if is_dark => history.is_unlocated |= moved.spared.contains(&id),
            Some(_) if history.is_shielded && moved.is_only_for_drains => {}
            Some(_) => {
                history.is_unlocated |= moved.exposed.contains_key(&id);
                moved.exposed.get(&id).into_iter().for_each(|why| history.assume(why));
            }
            None => {}
        }
        let Some(evicts) = self.devices.filter(|_| snapshot.specs[owner.template].written.may_use_devices()) else {
            return;
        };
        if evicts {
            history.assume(&Caveat::DeviceTaint);
            history.doubted += serving().count() as u64;
        }
        history.has_pending.then(|| history.assume(&Caveat::Devices));
    }

    fn knows_room(&self) -> bool {
        let Snapshot { nodes, specs, owners, .. } = &self.snapshot;
        let Some(most) = Requests::most(specs.values().map(|spec| &spec.requests)) else {
            return false;
        };
        let mut present = nodes.values().filter(|node| node.status.is_present()).peekable();
        present.peek().is_some()
            && present.all(|node| node.capacity.is_known_for(&most))
            && owners.values().all(|owner| owner.unlocated.is_none())
    }

    /// Takes the taints that are withheld out of the aftermath, and says so.
    fn withhold(&self, withheld: &[(NodeId, Pace)], aftermath: &mut Aftermath, report: &mut Report) {
        let (world, mut names, mut is_all) = (aftermath.world, Vec::<Text>::new(), false);
        for &(node, pace) in withheld {
            let place = self.places[node];
            let Some((given, calm)) = world.targets.get(place).zip(world.runs.get(place)) else { continue };
            if !aftermath.changed.contains_key(&place) && !given.taints.iter().any(is_paced) {
                continue;
            }
            let (target, run) = aftermath.changed.entry(place).or_insert_with(|| {
                let target = calm.applied_to(given);
                let run = Reconciled::unchanged(&target);
                (target, run)
            });
            take_back(run, &target.taints);
            names.extend((!is_overdue(given, world)).then(|| given.name.clone()));
            is_all = pace == Pace::Removed;
        }
        if !names.is_empty() {
            let (state, whole) = if is_all { ("every node", "cluster") } else { ("most of a zone", "zone") };
            let message = format_args!(
                "with {state} unready, Kubernetes withholds the NoExecute taints of {}; this takes the nodes given \
                 to be the whole {whole}",
                Listed(&names)
            );
            report.inform(Code::ZoneDisruption, message);
        }
    }
}

/// A pool may make a node, but that is not counted on where the input has real ones.
fn set_pools_aside(snapshot: &mut Snapshot) {
    let pools: Vec<_> = snapshot.nodes.ids().filter(|node| snapshot.nodes[*node].target.pool.is_some()).collect();
    for &node in pools.iter().filter(|_| pools.len() < snapshot.nodes.len()).collect::<Vec<_>>() {
        snapshot.set_node(node, NodeStatus { readiness: Readiness::Absent, ..snapshot.nodes[node].status });
        snapshot.pools.push(node);
    }
}

/// A DaemonSet that has no pod on a node that it wants has pods that the input lacks.
fn doubt_daemon_sets(snapshot: &mut Snapshot) {
    for id in snapshot.daemon_sets.clone() {
        let owner = &snapshot.owners[id];
        let pending = owner.pods.iter().filter(|pod| snapshot.pods[**pod].state.is_pending()).count();
        if owner.unlocated.is_none() && !owner.has_lost_pods && daemon_nodes(snapshot, id).len() > pending {
            snapshot.owners[id].unlocated = Some(Caveat::SomePodsMissing);
        }
    }
}

/// Keeps the worse of two outcomes of each app. One that differs between orders is not exact.
fn keep_worse(worst: &mut IndexMap<AppId, AppOutcome>, mut others: IndexMap<AppId, AppOutcome>) {
    for (app, own) in worst.iter_mut() {
        let Some(other) = others.swap_remove(app) else {
            own.exact &= own.outcome == Outcome::Unaffected;
            continue;
        };
        let exact = own.exact && other.exact && own.severity() == other.severity() && own.to == other.to;
        if other.severity() < own.severity() {
            *own = other;
        }
        own.exact = exact;
    }
    worst.extend(others.into_iter().map(|(app, other)| (app, AppOutcome { exact: false, ..other })));
}

impl Recovery for Outages<'_> {
    fn follow(&mut self, aftermath: &mut Aftermath, reach: Reach, forecast: &mut Forecast) {
        let plan = &DrainPlan::new(&mut self.snapshot, aftermath, &mut self.successors);
        let is_plain = |node: &NodeId| is_plainly_drainable(&self.snapshot, *node);
        if reach == Reach::Drains
            && plan.doubts.is_empty()
            && plan.nodes.iter().all(is_plain)
            && !self.stand_ins.may_block(&self.snapshot)
        {
            return forecast.drain.extend(Drains::new(&self.snapshot, plan, DrainStatus::Drained).nodes.into_values());
        }
        let (fork, nodes) = (self.snapshot.fork(), self.updates(aftermath));
        let gone =
            |node: &NodeId| (*node, NodeStatus { readiness: Readiness::Absent, ..self.snapshot.nodes[*node].status });
        let harmed: Vec<_> =
            nodes.iter().map(|own| (own.node, own.status)).chain(plan.nodes.iter().map(gone)).collect();
        let moved = self.stand_ins.move_into_harm(&mut self.snapshot, harmed);
        let progress = &|done| (aftermath.progress)(done, plan.nodes.len());
        let incident = Incident {
            stops_control_plane: self.static_pods.lost_part(&self.snapshot, &nodes).is_some(),
            nodes,
            steps: &plan.steps,
            progress: Some(progress),
            assumed: moved.pods.clone(),
            ..Incident::default()
        };
        let trial = Trial { incident, plan, moved, reach };
        let (Played { mut apps, mut drains, mut headroom, withheld }, history) = self.play(&trial, Order::Forward);
        for order in history.other_orders() {
            let (other, _) = self.play(&trial, order);
            keep_worse(&mut apps, other.apps);
            drains.keep_worse(other.drains);
            let size = |own: &Headroom| (own.oversized, own.nodes.iter().map(|more| more.count).sum::<usize>());
            headroom = other.headroom.into_iter().chain(headroom).max_by_key(size);
        }
        self.snapshot.revert(fork);
        (!plan.nodes.is_empty()).then(|| warn_of_missing_budgets(&self.snapshot, &mut forecast.report));
        (forecast.drain, forecast.drain_command) = (drains.nodes.into_values().collect(), drains.command);
        forecast.headroom = headroom;
        forecast.knows_room = reach == Reach::Every && self.knows_room();
        self.withhold(&withheld, aftermath, &mut forecast.report);
        apps.sort_unstable_keys();
        forecast.apps.extend(apps.into_values());
    }

    fn interchangeable(&self) -> HashMap<usize, usize> {
        self.stand_ins.interchangeable(&self.snapshot).map(|(node, class)| (self.places[node], class)).collect()
    }
}
