//! Policies, bindings and resources as `place` sees them: with the scheduler's filters beyond affinity and taints.

use super::super::binding::Binding;
use super::super::cluster::ClusterDetails;
use super::super::names::CLUSTER;
use super::super::scheduler::{schedule, selected_by};
use super::apps::{App, apps};
use super::members::{Members, View};
use super::policy::PropagationPolicy;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::Ref;
use crate::eval::World;
use crate::model::{Constraints, Filter, Operator, Requirement, Selector, Subject, Workload};
use crate::outage::{Aftermath, ReasonType};
use crate::text::Text;

/// A resource beside clusters is placed on them by its policy. If its binding is not in the input, it runs where the
/// scheduler would first put it.
pub(in super::super) fn resolve_workloads(world: &World, workloads: &mut Vec<Workload>) {
    if world.of(CLUSTER).next().is_none() {
        return;
    }
    let (members, calm) = (Members::new(world, workloads), Aftermath::new(world));
    let (apps, view) = (apps(world, workloads, &members), View::new(&members, &calm));
    let deleting = world.of(CLUSTER).filter(|(cluster, _)| ClusterDetails::of(cluster).is_deleting);
    let filters = Filters { view: &view, deleting: deleting.map(|(cluster, _)| cluster.name.clone()).collect() };
    let (mut resources, mut bindings) = (Vec::new(), HashMap::default());
    for app in &apps {
        resources.extend(filters.resource(app));
        bindings.extend(app.given.map(|given| (given.id.key(), filters.binding(app, given))));
    }
    let propagated: HashSet<_> = apps.iter().filter(|app| app.site.is_some()).map(|app| app.id.key()).collect();
    workloads.retain(|workload| !propagated.contains(&workload.id.key()));
    for workload in &mut *workloads {
        if let Some(policy) = workload.details.get() {
            filters.constrain(&mut workload.constraints, &any_binding_of(policy));
        } else if let Some(binding) = bindings.remove(&workload.id.key()) {
            *workload = binding;
        }
    }
    // They come last, so that what is said of their tolerations is said of the policy that places alike.
    workloads.append(&mut resources);
}

/// It has a kind if the policy selects only one.
fn any_binding_of(policy: &PropagationPolicy) -> Binding {
    let selectors = &policy.resource_selectors;
    let only = selectors
        .first()
        .filter(|first| selectors.iter().all(|own| own.kind == first.kind && own.api_version == first.api_version));
    Binding {
        resource: only.map(|selector| Ref::new(&selector.kind, "")),
        api_version: only.map(|selector| selector.api_version.clone()).unwrap_or_default(),
        placement: Some(policy.placement.clone()),
        ..Binding::default()
    }
}

fn named(operator: Operator, names: Vec<Text>) -> Vec<Selector> {
    vec![vec![Requirement::new(Subject::Name, operator, names)]]
}

struct Filters<'f> {
    view: &'f View<'f>,
    deleting: Vec<Text>,
}

impl Filters<'_> {
    fn binding(&self, app: &App, given: &Workload) -> Workload {
        let mut workload = Workload { policy: app.policy.clone(), ..given.clone() };
        self.constrain(&mut workload.constraints, &app.binding);
        workload.constraints.applied_tolerations.clone_from(&app.binding.applied_tolerations);
        if !given.running_on.iter().all(|name| app.binding.clusters.contains_key(name))
            || given.running_on.len() != app.binding.clusters.len()
        {
            workload.running_on = app.binding.clusters.keys().cloned().collect();
        }
        workload
    }

    /// Nothing for one that only follows others, or whose placement is unknown.
    fn resource(&self, app: &App) -> Option<Workload> {
        let mut workload =
            Workload { site: app.site?, policy: app.policy.clone(), ..Workload::new(app.id.clone(), CLUSTER) };
        if let Some(summary) = app.unclaimed {
            let summary = format!("it {summary}").into();
            workload.constraints.filters.push(Filter { field: "resourceSelectors", any_of: Vec::new(), summary });
            return Some(workload);
        }
        let source = app.claimed_by.or(app.given).filter(|_| app.binding.placement.is_some())?;
        (workload.tolerations_path, workload.details) = (source.tolerations_path, source.details.clone());
        workload.toleration_sites.clone_from(&source.toleration_sites);
        let mut binding = app.binding.clone();
        if app.given.is_none() {
            workload.running_on = std::mem::take(&mut binding.clusters).keys().cloned().collect();
            (binding.affinity_name, workload.is_foreseen) = (Text::default(), true);
        }
        self.constrain(&mut workload.constraints, &binding);
        Some(workload)
    }

    fn constrain(&self, constraints: &mut Constraints, binding: &Binding) {
        let mut filters = Vec::new();
        let mut add = |field, any_of, summary: &str| filters.push(Filter { field, any_of, summary: summary.into() });
        let current = || named(Operator::In, binding.clusters.keys().cloned().collect());
        if binding.is_suspended {
            add("suspension", current(), "its scheduling is suspended");
        } else if binding.is_deleting {
            add("deletionTimestamp", current(), "it is being deleted");
        }
        let evicting = binding.eviction_tasks.iter().map(|task| task.from_cluster.clone()).collect();
        let kind = binding.resource.as_ref().map(|resource| resource.kind.clone()).unwrap_or_default();
        let unserved = format!("the cluster does not serve {} {kind}", binding.api_version);
        for (field, names, summary) in [
            ("deletionTimestamp", self.deleting.clone(), "the cluster is being deleted"),
            ("gracefulEvictionTasks", evicting, "it is still being evicted from there"),
            ("apiEnablements", self.lacking_api(binding, &kind), &unserved),
        ] {
            if !names.is_empty() {
                add(field, named(Operator::NotIn, names), summary);
            }
        }
        if let Some(placement) = &binding.placement {
            placement.constrain(constraints);
            for field in placement.spread_fields() {
                let has_field = vec![vec![Requirement::new(field.clone(), Operator::Exists, Vec::new())]];
                add("spreadConstraints", has_field, &format!("it spreads by {field}, and the cluster has none"));
            }
            let (first, mut trial) = (binding.group(), binding.clone());
            let failures = schedule(&mut trial, self.view, &self.view.aftermath.world.options).failures;
            // A group with no feasible cluster needs no word here: each of its clusters has its own reason.
            let unmet = failures.iter().rposition(|failure| failure.reason_type != ReasonType::NoFeasibleTarget);
            let onward = |group| placement.tiers_from(group).cloned().collect();
            if let Some(group) = placement.groups.get(first).filter(|_| first > 0) {
                let summary = format!("it has moved on to the group {}, and Karmada never goes back", group.name);
                add("clusterAffinities", onward(first), &summary);
            }
            let mut start = first;
            if let Some((tried, failure)) = unmet.and_then(|tried| Some((tried, failures.get(tried)?))) {
                let is_spread = failure.reason_type == ReasonType::Spread;
                start += if trial.has_failed { 0 } else { tried + 1 };
                let any_of = if trial.has_failed { current() } else { onward(start) };
                add(if is_spread { "spreadConstraints" } else { "replicaScheduling" }, any_of, &failure.summary);
            }
            constraints.groups.drain(..start.min(constraints.groups.len()));
        } else if !binding.required_by.is_empty() {
            let names = binding.required_by.iter().flat_map(|(_, clusters)| clusters.keys().cloned()).collect();
            add("requiredBy", named(Operator::In, names), "it only follows the workloads that use it");
        }
        constraints.filters.append(&mut filters);
    }

    /// Among the clusters that it may select and does not have.
    fn lacking_api(&self, binding: &Binding, kind: &Text) -> Vec<Text> {
        let mut names = Vec::new();
        for tier in binding.placement.iter().flat_map(|placement| placement.tiers_from(0)) {
            for (cluster, _) in selected_by(std::slice::from_ref(tier), self.view) {
                let is_current = binding.clusters.contains_key(&cluster.target.name);
                if !is_current && ClusterDetails::of(cluster.target).lacks_api(&binding.api_version, kind) {
                    names.push(cluster.target.name.clone());
                }
            }
        }
        names
    }
}
