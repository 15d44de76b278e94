//! Makes the snapshot of an input.

use std::borrow::Cow;

use super::super::super::admission;
use super::super::super::names::{CSI_NODE, DAEMON_SET, DEPLOYMENT, NODE, POD};
use super::super::super::node::NodeDetails;
use super::super::super::owner::Owner;
use super::super::super::resources::{Budget, Quota};
use super::super::super::storage::CsiNode;
use super::super::super::tolerations::Scheduling;
use super::super::caveat::Caveat;
use super::super::ids::{AppId, GroupId, Id, NodeId, OwnerId, Table};
use super::budgets::{BudgetInfo, Scale};
use super::claims::Claims;
use super::families::{Family, families, in_order};
use super::node::{NodeInfo, NodeStatus, Readiness};
use super::owners::{OwnerBuilder, Subject};
use super::pod::App;
use super::quotas::{QuotaInfo, usage};
use super::resources::{Capacity, Requested};
use super::selectors::PodSelector;
use super::state::Snapshot;
use super::taints::Taints;
use super::templates::Templates;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Key, Ref, Report};
use crate::eval::{Scheduler, World};
use crate::model::Workload;

/// Which templates get a spec.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Those from which pods are made.
    Owners,
    /// Those of Deployments and of idle owners too.
    Workloads,
}

pub struct Built<'w> {
    pub snapshot: Snapshot<'w>,
    /// The place of each node in `world.targets`.
    pub places: Table<NodeId, usize>,
    /// One for each workload. A pod that has finished has none, and nor has a workload of another platform.
    pub subjects: Vec<Option<Subject>>,
}

impl<'w> Built<'w> {
    /// Leaves out the workloads that are `taken`, and those that admission refuses, which it reports.
    pub fn new(
        world: &'w World,
        workloads: &'w [Workload],
        scope: Scope,
        taken: &HashSet<Key>,
        report: &mut Report,
    ) -> Self {
        let taints = Taints::new(Scheduler { profile: &Scheduling, options: &world.options });
        let mut snapshot = Snapshot::empty(taints, Claims::new(&world.resources));
        let templates = Templates::new(world, workloads, &mut snapshot);
        let mut built = Self { snapshot, places: Table::default(), subjects: vec![None; workloads.len()] };
        built.add_nodes(world, &templates);
        let is_refused = |pod: &Workload, report: &mut Report| {
            let is_checked = *pod.id.kind == *POD && admission::applies_to(pod, &world.options);
            let refusal = is_checked.then(|| admission::admit(pod, &world.options, &|key| templates.find(key)).err());
            refusal.flatten().map(|why| admission::report_refusal(pod, &why, report)).is_some()
        };
        let admitted: Vec<_> = workloads.iter().filter(|own| !is_refused(own, report)).collect();
        let mut scales = Table::<OwnerId, Scale>::default();
        for app in families(world, &admitted, taken).chunk_by(|a, b| a.app.key() == b.app.key()) {
            built.add_app(app, workloads, &templates, &mut scales, report);
        }
        if scope == Scope::Workloads {
            built.add_other_templates(workloads, &templates);
        }
        built.add_budgets(world);
        built.add_quotas(world);
        built.index(&templates, &scales);
        built
    }

    fn add_nodes(&mut self, world: &'w World, templates: &Templates<'w>) {
        let Snapshot { nodes, groups, taints, zones, .. } = &mut self.snapshot;
        for place in in_order(world.targets.iter().map(|target| &*target.name)) {
            let Some(target) = world.targets.get(place).filter(|target| *target.kind == *NODE) else { continue };
            let (readiness, taints) = (Readiness::of(target), taints.add(world.taints_in_force(place)));
            let limits =
                templates.find(&Ref::new(CSI_NODE, &target.name).key()).and_then(|own| own.details.get::<CsiNode>());
            zones.count(target, readiness == Readiness::Ready, true);
            let details = target.details.get::<NodeDetails>();
            let id = nodes.push(NodeInfo {
                target: Cow::Borrowed(target),
                group: GroupId::at(0),
                status: NodeStatus { readiness, is_cordoned: target.unschedulable, taints },
                capacity: Capacity::of(details.map(|own| &own.allocatable).filter(|all| !all.is_empty())),
                declared_features: details.map_or(&[], |own| &own.declared_features),
                attach_limits: limits.map(|limits| &*limits.0),
                requested: Requested::default(),
                pods: Vec::new(),
                nominated: Vec::new(),
            });
            groups.by_name.insert(target.name.clone(), id);
            self.places.push(place);
        }
    }

    fn add_app(
        &mut self,
        families: &[Family<'w>],
        workloads: &[Workload],
        templates: &Templates<'w>,
        scales: &mut Table<OwnerId, Scale>,
        report: &mut Report,
    ) -> Option<()> {
        let (Self { snapshot, subjects, .. }, mut app) = (self, None);
        let note = &mut |own: &Workload, subject| {
            workloads
                .element_offset(own)
                .and_then(|place| subjects.get_mut(place))
                .into_iter()
                .for_each(|slot| *slot = Some(subject));
        };
        for family in families {
            let new_app = || App { id: family.app.clone(), owners: Vec::new(), serving: 0, quorum: family.quorum };
            let app = |snapshot: &mut Snapshot| *app.get_or_insert_with(|| snapshot.apps.push(new_app()));
            if let Some(owner) = (OwnerBuilder { family, templates, snapshot, note }).add(app, report) {
                scales.push(scale_of(family, snapshot, owner));
            }
        }
        let owners = snapshot.apps[app?].owners.iter().map(|owner| &snapshot.owners[*owner]);
        let found: u64 = owners.map(|owner| owner.stand_ins + owner.pods.len() as u64).sum();
        if found < families.first()?.app_replicas && !families.iter().any(|family| family.has_lost_pods) {
            snapshot.owners[*snapshot.apps[app?].owners.first()?].unlocated.get_or_insert(Caveat::SomePodsMissing);
        }
        Some(())
    }

    /// Of a Deployment's pods, the one that has its template shows what is added to that.
    fn add_other_templates(&mut self, workloads: &'w [Workload], templates: &Templates<'w>) {
        let apps: HashMap<Key, AppId> = self.snapshot.apps.iter().map(|(id, app)| (app.id.key(), id)).collect();
        for (own, subject) in workloads.iter().zip(&mut self.subjects) {
            if subject.is_some() || *own.id.kind == *POD || *own.constraints.target_kind != *NODE {
                continue;
            }
            let (app, Snapshot { apps, owners, pods, .. }) = (apps.get(&own.id.key()).copied(), &self.snapshot);
            let below = app.iter().flat_map(|app| &apps[*app].owners).map(|owner| &owners[*owner]);
            let mut current = below.filter(|owner| owner.source.constraints == own.constraints);
            let sample = current.find_map(|owner| pods[*owner.pods.first()?].given);
            *subject = Some(Subject::Template(app, templates.add(templates.next_pod(own, sample), &mut self.snapshot)));
        }
    }

    fn add_budgets(&mut self, world: &'w World) {
        let mut all: Vec<_> =
            world.resources.iter().filter_map(|own| Some((own, own.details.get::<Budget>()?))).collect();
        all.sort_by_cached_key(|(own, _)| own.id.key());
        let Snapshot { selectors, budgets, .. } = &mut self.snapshot;
        for (own, budget) in all {
            let selector =
                selectors.add(vec![PodSelector::in_namespace(budget.selector.clone(), &own.id.namespace_or_default())]);
            selectors.uses[selector].budgets.push(budgets.push(BudgetInfo::new(own, budget, selector)));
        }
    }

    /// What a quota's status leaves out is counted from the pods.
    fn add_quotas(&mut self, world: &'w World) {
        let snapshot = &mut self.snapshot;
        for (id, spec) in world.resources.iter().filter_map(|own| Some((&own.id, own.details.get::<Quota>()?))) {
            let left = spec.hard.iter().map(|(key, most)| (key, most.saturating_sub(spec.used.get(key).unwrap_or(0))));
            let quota = snapshot.quotas.push(QuotaInfo { id, spec, left: left.collect() });
            snapshot.quotas_by_namespace.entry(id.namespace_or_default()).or_default().push(quota);
        }
        for pod in
            snapshot.pods.values().filter(|pod| !snapshot.quotas_by_namespace.is_empty() && pod.state.is_active())
        {
            let own = &snapshot.specs[pod.spec];
            for quota in snapshot.quotas_by_namespace.get(&own.namespace).into_iter().flatten() {
                let (is_covered, QuotaInfo { spec, left, .. }) =
                    (snapshot.quotas[*quota].covers(own), &mut snapshot.quotas[*quota]);
                for (key, left) in left.iter_mut().filter(|(key, _)| is_covered && spec.used.get(key).is_none()) {
                    *left = left.saturating_sub(usage(own, key).unwrap_or(0));
                }
            }
        }
    }

    /// Fills the indexes, now that every selector and label of interest is known.
    fn index(&mut self, templates: &Templates<'w>, scales: &Table<OwnerId, Scale>) {
        let snapshot = &mut self.snapshot;
        for spec in snapshot.specs.values_mut() {
            spec.selected_by = snapshot.selectors.matching(&spec.namespace, &spec.labels, &|key| templates.find(key));
            snapshot.has_unknown_priority |= !spec.priority.is_known;
            for selector in &spec.selected_by {
                let lowest = snapshot.selectors.uses[*selector].lowest_priority.get_or_insert(i64::MAX);
                *lowest = spec.priority.value.min(*lowest);
            }
        }
        let daemon_sets = snapshot.owners.iter().filter(|(_, owner)| *owner.source.id.kind == *DAEMON_SET);
        snapshot.daemon_sets = daemon_sets.map(|(id, _)| id).collect();
        snapshot.has_features = snapshot.nodes.values().any(|node| !node.declared_features.is_empty());
        snapshot.has_pools = snapshot.nodes.values().any(|node| node.target.pool.is_some());
        snapshot.groups.sort(&mut snapshot.nodes);
        snapshot.pods.ids().for_each(|pod| snapshot.index_pod(pod, true, true));
        let Snapshot { nodes, groups, spreads, taints, owners, pods, specs, selectors, budgets, .. } = snapshot;
        nodes.iter().for_each(|(id, node)| groups.list(id, node, true));
        for domains in spreads.nodes.ids() {
            for node in groups.members(spreads.eligibility[domains].selection, nodes) {
                spreads.count_node(domains, &nodes[node], (groups, taints), true);
            }
        }
        for (id, owner) in owners.iter() {
            let mut own: Vec<_> = owner.pods.iter().map(|pod| pods[*pod].spec).collect();
            own.extend(owner.unlocated.as_ref().map(|_| owner.template));
            own.dedup();
            for selector in own.iter().flat_map(|spec| &specs[*spec].selected_by) {
                let uses = &mut selectors.uses[*selector];
                uses.selects_unlocated |= owner.unlocated.is_some();
                uses.budgets.iter().for_each(|budget| budgets[*budget].cover(id, &scales[id]));
            }
        }
    }
}

/// A Deployment's scale stands for that of its ReplicaSets.
fn scale_of(family: &Family, snapshot: &Snapshot, owner: OwnerId) -> Scale {
    let owner = &snapshot.owners[owner];
    match owner.kind {
        Owner::None => Scale::Unmanaged,
        Owner::Job | Owner::DaemonSet | Owner::Kubelet => Scale::Lacking,
        Owner::Unknown => Scale::Unknown,
        _ if *family.app.kind == *DEPLOYMENT && family.app_replicas > 0 => {
            Scale::Of(family.app.key(), family.app_replicas)
        }
        _ if family.template.is_some() => Scale::Of(owner.id.key(), owner.wanted),
        _ => Scale::Counted(
            owner.id.key(),
            owner.pods.iter().filter(|pod| snapshot.pods[**pod].state.is_active()).count() as u64,
        ),
    }
}
