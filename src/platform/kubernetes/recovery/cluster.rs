//! The nodes, pods and apps of an input, indexed once for any number of incidents. All are in the order of
//! their names, so that no answer depends on the order of the input.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::super::admission::{self, admit};
use super::super::disruption::Zones;
use super::super::names::{NODE, POD};
use super::super::node::Allocatable;
use super::super::owner::Owner;
use super::super::pod::{Phase, PodDetails};
use super::super::resources;
use super::super::tolerations::{Scheduling, in_force};
use super::by_taints::ByTaints;
use super::owners::{Family, families, in_order};
use super::pod_set::{Pod, PodSet};
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::{Key, Ref, Report};
use crate::eval::{Scheduler, World, wants};
use crate::model::{Effect, Resource, ResourceList, Taint, Target, Toleration, Workload};
use crate::outage::{Unchecked, UncheckedType, is_up};
use crate::text::Text;

pub(super) struct Node<'w> {
    /// In `world.targets`.
    pub place: usize,
    pub target: &'w Target,
    pub is_up: bool,
    /// After the controllers have run.
    pub taints: &'w [Taint],
    /// What its pods leave of its allocatable resources, if those are given.
    pub free: Option<ResourceList>,
    pub pods: Vec<usize>,
}

pub(super) struct App {
    pub id: Ref,
    pub sets: Range<usize>,
    /// The replicas of a Deployment that none of its sets accounts for.
    missing: u64,
}

/// Some nodes, by their value of one label.
pub(super) type Domains = Rc<Vec<Vec<usize>>>;

pub(in super::super) struct Cluster<'w> {
    pub(super) scheduler: Scheduler<'w>,
    pub(super) nodes: Vec<Node<'w>>,
    pub(super) pods: Vec<Pod<'w>>,
    pub(super) sets: Vec<PodSet<'w>>,
    pub(super) apps: Vec<App>,
    pub(super) zones: Zones<'w>,
    /// The nodes that are down.
    pub(super) unready: Vec<usize>,
    /// The nodes that are down or have a `NoExecute` taint.
    troubled: ByTaints,
    /// The pods that are being evicted or deleted with no incident.
    pub(super) leaving: Vec<usize>,
    /// The sets that have no pods but those that their template stands for.
    pub(super) unlocated: Vec<usize>,
    /// The sets that have anti-affinity.
    pub(super) repelling: Vec<usize>,
    by_name: HashMap<&'w Text, usize>,
    resources: HashMap<Key, &'w Resource>,
    domains: RefCell<HashMap<(Option<usize>, Text), Domains>>,
}

impl<'w> Cluster<'w> {
    pub fn new(world: &'w World, workloads: &'w [Workload], taken: &mut HashSet<Key>, report: &mut Report) -> Self {
        let nodes = nodes(world);
        let numbers = |keep: &dyn Fn(&Node) -> bool| -> Vec<usize> {
            nodes.iter().enumerate().filter(|(_, node)| keep(node)).map(|(number, _)| number).collect()
        };
        let evicts = |node: &Node| node.taints.iter().any(|taint| taint.effect == Effect::NoExecute);
        let mut zones = Zones::default();
        nodes.iter().for_each(|node| zones.count(node.target, 1));
        let mut cluster = Self {
            scheduler: Scheduler { profile: &Scheduling, options: &world.options },
            unready: numbers(&|node| !node.is_up),
            troubled: ByTaints::new(
                &mut nodes
                    .iter()
                    .enumerate()
                    .filter(|(_, node)| !node.is_up || evicts(node))
                    .map(|(number, node)| (number, node.taints)),
            ),
            by_name: nodes.iter().enumerate().map(|(number, node)| (&node.target.name, number)).collect(),
            nodes,
            zones,
            pods: Vec::new(),
            sets: Vec::new(),
            apps: Vec::new(),
            leaving: Vec::new(),
            unlocated: Vec::new(),
            repelling: Vec::new(),
            resources: resources::index(&world.resources),
            domains: RefCell::default(),
        };
        let admitted: Vec<_> = workloads.iter().filter(|own| !cluster.refuses_pod(own, report)).collect();
        let mut selections = HashMap::default();
        for family in families(world, &admitted, taken) {
            let Some(set) = PodSet::new(&family, world, &|key| cluster.resource(key), report) else { continue };
            let (wanted, next) =
                ((set.constraints.required.clone(), &set.template.constraints.groups), selections.len());
            cluster.add(&family, PodSet { selection: *selections.entry(wanted).or_insert(next), ..set });
        }
        for app in cluster.apps.iter().filter(|app| app.missing > 0) {
            cluster.sets.get_mut(app.sets.start).into_iter().for_each(PodSet::lack_pods);
        }
        taken.extend(cluster.apps.iter().map(|app| app.id.key()));
        cluster
    }

    fn refuses_pod(&self, pod: &Workload, report: &mut Report) -> bool {
        let options = self.scheduler.options;
        let is_checked = *pod.id.kind == *POD && admission::applies_to(pod, options);
        let refusal = is_checked.then(|| admit(pod, options, &|key| self.resource(key)).err()).flatten();
        refusal.map(|why| admission::report_refusal(pod, &why, report)).is_some()
    }

    fn add(&mut self, family: &Family<'w>, mut set: PodSet<'w>) {
        let (number, first) = (self.sets.len(), self.pods.len());
        match self.apps.last_mut().filter(|app| app.id.key() == family.app.key()) {
            Some(app) => app.sets.end += 1,
            None => {
                self.apps.push(App { id: family.app.clone(), sets: number..number + 1, missing: family.app_replicas })
            }
        }
        set.app = self.apps.len() - 1;
        if set.stand_ins == 0 {
            let pods = in_order(family.pods.iter().map(|pod| &*pod.id.name)).filter_map(|place| family.pods.get(place));
            let unfinished = pods.filter(|pod| PodDetails::of(pod).phase != Phase::Finished);
            unfinished.for_each(|pod| self.add_live_pod(pod, &mut set));
            if set.owner == Owner::DaemonSet && set.has_template() {
                let is_bare =
                    |node: &&Node| node.pods.last() < Some(&first) && self.allows(&set, node.target, node.taints);
                let pending = self.pods.iter().skip(first).filter(|pod| pod.is_pending());
                if self.nodes.iter().filter(is_bare).count() > pending.count() {
                    set.lack_pods();
                }
            }
        } else if set.owner == Owner::DaemonSet {
            set.stand_ins = 0;
            for node in 0..self.nodes.len() {
                if self.nodes.get(node).is_some_and(|node| self.allows(&set, node.target, node.taints)) {
                    let pod =
                        Pod { workload: set.template, set: number, node: Some(node), ordinal: 0, is_healthy: true };
                    self.add_pod(pod, &mut set);
                }
            }
        } else {
            self.unlocated.push(number);
        }
        if let Some(app) = self.apps.last_mut() {
            app.missing = app.missing.saturating_sub(set.stand_ins + (self.pods.len() - first) as u64);
        }
        self.repelling.extend((!set.spec().anti_affinity.is_empty()).then_some(number));
        self.sets.push(PodSet { pods: first..self.pods.len(), ..set });
    }

    fn add_live_pod(&mut self, workload: &'w Workload, set: &mut PodSet<'w>) {
        let (details, home) = (PodDetails::of(workload), workload.running_on.first());
        let node = home.and_then(|name| self.number_of(name));
        // The node controller marks the pods of an unready node unready, whatever their own health.
        let is_node_down = node.and_then(|node| self.nodes.get(node)).is_some_and(|node| !node.is_up);
        let is_sound = details.phase != Phase::Pending && !details.is_unready;
        let ordinal = workload.id.name.rsplit('-').next().and_then(|last| last.parse().ok());
        if home.is_some() && node.is_none() {
            set.unlocated = Some(Unchecked::new(UncheckedType::Location, "it runs on nodes that are not in the input"));
        }
        let earlier = self.pods.last().filter(|last| last.set == self.sets.len()).map(|last| last.workload);
        let pod = Pod {
            workload: earlier.filter(|earlier| self.are_alike([earlier, workload])).unwrap_or(workload),
            set: self.sets.len(),
            node,
            ordinal: ordinal.filter(|_| set.owner == Owner::StatefulSet).unwrap_or_default(),
            is_healthy: is_sound || is_node_down || home.is_none() || workload.metadata.is_deleting,
        };
        self.add_pod(pod, set);
    }

    /// Pods that share one workload keep the memory that each outage reads small.
    fn are_alike(&self, pods: [&Workload; 2]) -> bool {
        let [first, second] = pods.map(|pod| {
            let PodDetails { spec, admitted, .. } = PodDetails::of(pod);
            (&pod.constraints.tolerations, spec, admitted, pod.metadata.is_deleting, pod.running_on.is_empty())
        });
        first == second && !pods.iter().any(|pod| admission::applies_to(pod, self.scheduler.options))
    }

    fn add_pod(&mut self, pod: Pod<'w>, set: &mut PodSet<'w>) {
        let number = self.pods.len();
        set.serving += u64::from(self.serves(&pod));
        let is_evicted = |node: &Node| {
            node.taints.iter().any(|taint| taint.effect == Effect::NoExecute)
                && self.scheduler.eviction(node.taints, &self.tolerations(&pod, set)).is_some()
        };
        let home = pod.node.and_then(|node| self.nodes.get(node));
        if home.is_some_and(|node| pod.is_deleting() || is_evicted(node)) {
            self.leaving.push(number);
        }
        if let Some(node) = pod.node.and_then(|node| self.nodes.get_mut(node)) {
            node.pods.push(number);
            node.free.iter_mut().for_each(|free| take(free, &set.needs(&pod), 1));
        }
        self.pods.push(pod);
    }

    pub(super) fn resource(&self, key: &Key) -> Option<&'w Resource> {
        self.resources.get(key).copied()
    }

    pub(super) fn number_of(&self, node: &Text) -> Option<usize> {
        self.by_name.get(node).copied()
    }

    pub(super) fn sets_of(&self, app: usize) -> &[PodSet<'w>] {
        self.apps.get(app).and_then(|app| self.sets.get(app.sets.clone())).unwrap_or_default()
    }

    /// The nodes that would take a new pod before the incident, and are down or would evict it.
    pub(super) fn traps<'s>(&self, set: &'s PodSet) -> &'s [usize] {
        let is_trap = |Node { target, taints, .. }: &Node| {
            let evicts = || self.scheduler.eviction(taints, &set.constraints.tolerations).is_some();
            self.allows(set, target, taints) && (!is_up(target) || evicts())
        };
        let troubled = || self.troubled.passed_by(self.scheduler, &set.constraints).into_iter();
        set.traps.get_or_init(|| troubled().filter(|node| self.nodes.get(*node).is_some_and(is_trap)).collect())
    }

    /// Before the incident.
    pub(super) fn serves(&self, pod: &Pod) -> bool {
        let node = pod.node.and_then(|node| self.nodes.get(node));
        let is_running = node.map_or(!pod.workload.running_on.is_empty(), |node| node.is_up);
        pod.is_healthy && is_running && !pod.is_deleting()
    }

    /// Those by which the pod is evicted.
    pub(super) fn tolerations<'s>(&self, pod: &Pod<'s>, set: &'s PodSet) -> Cow<'s, [Toleration]> {
        let options = self.scheduler.options;
        if *pod.workload.id.kind != *POD {
            return Cow::Borrowed(&set.constraints.tolerations);
        } else if !admission::applies_to(pod.workload, options) {
            return in_force(pod.workload, options);
        }
        let admitted = admit(pod.workload, options, &|key| self.resource(key));
        Cow::Owned(admitted.map(|own| own.tolerations.list).unwrap_or_default())
    }

    pub(super) fn tolerates(&self, set: &PodSet, taints: &[Taint]) -> bool {
        !taints.iter().any(|taint| self.scheduler.blocks(&set.constraints.tolerations, taint))
    }

    /// Whether a new pod passes the node's taints and labels. One that names its node is bound whatever the taints.
    pub(super) fn allows(&self, set: &PodSet, node: &Target, taints: &[Taint]) -> bool {
        (set.constraints.pinned || self.tolerates(set, taints)) && wants(&set.constraints, node)
    }

    /// The nodes that a set selects, or all of them, by their values of a label. With no label, they are one domain.
    pub(super) fn domains(&self, set: Option<&PodSet>, label: Option<&Text>) -> Domains {
        let group = || {
            let (mut domains, whole) = (IndexMap::<&Text, Vec<usize>>::default(), Text::default());
            for (number, Node { target, .. }) in self.nodes.iter().enumerate() {
                let value = label.map_or(Some(&whole), |label| target.labels.get(label));
                if let Some(value) = value.filter(|_| set.is_none_or(|set| wants(&set.constraints, target))) {
                    domains.entry(value).or_default().push(number);
                }
            }
            Rc::new(domains.into_values().collect())
        };
        let key = (set.map(|set| set.selection), label.cloned().unwrap_or_default());
        self.domains.borrow_mut().entry(key).or_insert_with(group).clone()
    }
}

/// Takes `times` the needs from what is free. What the node does not list stays unlisted.
pub(super) fn take(free: &mut ResourceList, needs: &ResourceList, times: i64) {
    for (name, millis) in needs.iter() {
        if free.get(name).is_some() {
            free.update(name, |left| left.saturating_sub(millis.saturating_mul(times)));
        }
    }
}

fn nodes(world: &World) -> Vec<Node<'_>> {
    let node = |place: usize| {
        let (target, run) = (world.targets.get(place).filter(|target| *target.kind == *NODE)?, world.runs.get(place)?);
        let free = target.details.get::<Allocatable>().map(|all| all.0.clone());
        Some(Node { place, target, is_up: is_up(target), taints: &run.taints, free, pods: Vec::new() })
    };
    in_order(world.targets.iter().map(|target| &*target.name)).filter_map(node).collect()
}
