//! The cluster on which apps are rehearsed when the input has no node. It has three zones, and a pool of nodes for
//! each selector. Its nodes have no taints and unlimited room.

use super::autoscalers::Autoscaler;
use super::names::{HOSTNAME, NODE, REGION, ZONE};
use super::pod::{Controller, PodSpec};
use super::resources::RuntimeClass;
use super::storage::{StorageClass, Volume};
use crate::collections::{HashMap, IndexMap, IndexSet};
use crate::diagnostic::Key;
use crate::model::{Labels, Operator, READY, Requirement, Resource, Subject, Target, Workload};
use crate::text::{Text, text};

const ZONES: usize = 3;
/// In one zone of one pool.
const MOST_NODES: u64 = 100;

/// The labels that nearly every node has.
pub(super) fn usual_labels() -> Labels {
    Labels::from_iter([(text!("kubernetes.io/os"), text!("linux")), (text!("kubernetes.io/arch"), text!("amd64"))])
}

/// The replicas that keep apart from each other on the nodes of one pool: the most of one app, and those of all.
#[derive(Clone, Copy, Default)]
struct Apart {
    most: u64,
    all: u64,
}

impl Apart {
    /// One zone can hold all of any app, so that no app survives a zone's loss only for want of nodes there.
    fn nodes_in_a_zone(self) -> u64 {
        (self.most.max(self.all / ZONES as u64) + 1).clamp(2, MOST_NODES)
    }
}

#[derive(Default)]
struct Plan {
    zones: IndexSet<Text>,
    pools: IndexMap<Labels, Apart>,
    /// The nodes that are asked for by name.
    named: IndexMap<Text, Labels>,
    /// The topology keys other than those of zone, region and node.
    keys: IndexSet<Text>,
}

impl Plan {
    fn offer<'r>(&mut self, wanted: impl Iterator<Item = &'r Requirement>, apart: u64) {
        let (mut labels, mut names) = (usual_labels(), Vec::new());
        for Requirement { subject, operator, values, .. } in wanted {
            let key = if let Subject::Label(key) = subject { key } else { &text!(HOSTNAME) };
            let beside = |step: i64| values.first()?.parse::<i64>().ok()?.checked_add(step).map(Text::of);
            let value = match operator {
                Operator::In if **key == *HOSTNAME => {
                    names.extend(values);
                    None
                }
                Operator::In if ZONE.contains(&&**key) => {
                    self.zones.extend(values.iter().cloned());
                    None
                }
                Operator::In if labels.get(key).is_none_or(|own| !values.contains(own)) => values.first().cloned(),
                Operator::Exists if labels.get(key).is_none() => Some(text!("true")),
                Operator::Gt => beside(1),
                Operator::Lt => beside(-1),
                _ => None,
            };
            value.into_iter().for_each(|value| labels.insert(key.clone(), value));
        }
        for name in &names {
            let own = self.named.entry((*name).clone()).or_default();
            labels.iter().for_each(|(key, value)| own.insert(key.clone(), value.clone()));
        }
        let pool = self.pools.entry(if names.is_empty() { labels } else { usual_labels() }).or_default();
        (pool.most, pool.all) = (pool.most.max(apart), pool.all + apart);
    }

    fn node(&self, name: Text, labels: &Labels, zone: &Text, number: u64) -> Target {
        let mut node = Target { name, labels: labels.clone(), ..Target::new(NODE, "") };
        let others = self.keys.iter().map(|key| (key.clone(), Text::of(number)));
        for (key, value) in REGION.map(|key| (key.into(), text!("region-a"))).into_iter().chain(others) {
            labels.get(&key).is_none().then(|| node.labels.insert(key, value));
        }
        ZONE.into_iter().for_each(|key| node.labels.insert(key.into(), zone.clone()));
        node.labels.insert(text!(HOSTNAME), node.name.clone());
        node.set_condition(READY, Some("True"));
        node
    }
}

/// There are none if a pod shows that it runs on a node, or a workload is placed on something else.
pub(super) fn nodes(workloads: &[&Workload], resources: &[&Resource]) -> Vec<Target> {
    let is_manifest = |own: &&Workload| *own.constraints.target_kind == *NODE && own.running_on.is_empty();
    if workloads.is_empty() || !workloads.iter().all(is_manifest) {
        return Vec::new();
    }
    let (mut plan, mut least, mut runtimes) = (Plan::default(), HashMap::<Key, u64>::default(), HashMap::default());
    plan.offer([].iter(), 0);
    for Resource { id, details, .. } in resources {
        let of_volume = details.get::<Volume>().and_then(|own| own.node_affinity.as_deref()).unwrap_or_default();
        let of_class = details.get::<StorageClass>().map_or(&[][..], |own| &own.allowed_topologies);
        of_volume.iter().chain(of_class).for_each(|wanted| plan.offer(wanted.iter(), 0));
        runtimes.extend(details.get::<RuntimeClass>().and_then(|own| Some((&id.name, &own.scheduling.as_ref()?.0))));
        if let Some(Autoscaler { target, least: replicas, .. }) = details.get() {
            let own = least.entry(target.key()).or_default();
            *own = *replicas.max(own);
        }
    }
    for workload @ Workload { id, constraints, .. } in workloads {
        let spec = PodSpec::of(workload);
        let terms = spec.affinity.iter().chain(&spec.anti_affinity).chain(spec.spread.iter().map(|own| &own.term));
        let keys = terms.map(|term| &term.topology_key).filter(|key| !ZONE.contains(&&***key));
        let is_apart = keys.clone().count() + spec.host_ports.len() > 0;
        plan.keys.extend(keys.cloned());
        let replicas = Controller::of(workload).wanted().max(least.get(&id.key()).copied().unwrap_or(0));
        let of_runtime = spec.runtime_class.as_ref().and_then(|name| runtimes.get(name).copied());
        let of_affinity = constraints.groups.iter().filter_map(|group| group.alternatives.first()).flatten();
        let wanted = constraints.required.iter().chain(of_runtime.into_iter().flatten()).chain(of_affinity);
        plan.offer(wanted, if is_apart { replicas } else { 0 });
        for wanted in constraints.groups.iter().flat_map(|group| group.alternatives.iter().skip(1)) {
            plan.offer(constraints.required.iter().chain(wanted), 0);
        }
    }
    let lacking = ZONES.saturating_sub(plan.zones.len());
    let spare: Vec<Text> = ('a'..).map(|letter| format!("zone-{letter}").into()).take(ZONES * 2).collect();
    let spare: Vec<_> = spare.into_iter().filter(|zone| !plan.zones.contains(zone)).take(lacking).collect();
    plan.zones.extend(spare);
    let mut nodes = Vec::new();
    for (labels, apart) in &plan.pools {
        for (zone, number) in
            plan.zones.iter().flat_map(|zone| (0..apart.nodes_in_a_zone()).map(move |own| (zone, own)))
        {
            nodes.push(plan.node(format!("stand-in-{}", nodes.len() + 1).into(), labels, zone, number));
        }
    }
    let named = plan.named.iter().zip(plan.zones.iter().cycle());
    nodes.extend(named.map(|((name, labels), zone)| plan.node(name.clone(), labels, zone, 0)));
    nodes
}
