//! The apps of an input, each with its policy and its binding. One that has no binding there gets its first.

use super::super::binding::{Binding, TargetClusters};
use super::super::cluster::{ClusterDetails, Clusters};
use super::super::names::{CLUSTER, OVERRIDE_POLICY};
use super::super::scheduler::{Attempt, schedule};
use super::super::switches::Installation;
use super::claims::{self, Claim};
use super::members::{Members, View};
use super::overrides::{Override, OverridePolicy};
use super::policy::PropagationPolicy;
use super::resource::{Propagated, qualified};
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Key, Ref};
use crate::eval::{Unchecked, UncheckedType, World};
use crate::model::{Metadata, Selector, Workload};
use crate::outage::Aftermath;
use crate::position::Site;

#[derive(Clone, Default)]
pub(in super::super) struct App<'w> {
    pub id: Ref,
    /// Of the resource, if that is in the input.
    pub site: Option<Site>,
    pub policy: Option<Ref>,
    /// The policy, if it and the resource are in the input.
    pub claimed_by: Option<&'w Workload>,
    /// The binding, if that is in the input.
    pub given: Option<&'w Workload>,
    /// As it stands once the detector and the scheduler have caught up with the input.
    pub binding: Binding,
    /// The run of the scheduler that this took, if any.
    pub attempt: Attempt,
    /// Why nothing propagates it.
    pub unclaimed: Option<&'static str>,
    /// The apps that it follows as a dependency, by their places in the list.
    pub required_by: Vec<usize>,
    /// Where it is for the sake of bindings that the input lacks.
    pub required_on: TargetClusters,
    /// The rules that override its replicas or pods, in the order in which they are applied.
    pub overrides: Vec<(&'w Ref, &'w Selector, Override)>,
    /// What it mounts, and does not take along. Each has its own binding, if something propagates it.
    pub uses: Vec<(Ref, Option<Binding>)>,
    /// It takes something along by `propagateDeps`, and nothing shows the gate for that to be on.
    pub rests_on_gate: bool,
    pub unchecked: Vec<Unchecked>,
}

impl App<'_> {
    fn doubt(&mut self, unchecked_type: UncheckedType, summary: &str, object: Option<Ref>) {
        self.unchecked.push(Unchecked { object, ..Unchecked::new(unchecked_type, summary) });
    }
}

fn is_policy_or_binding(workload: &Workload) -> bool {
    *workload.constraints.target_kind == *CLUSTER
}

/// The policies and bindings of an input, by what they are for.
#[derive(Default)]
struct Index<'w> {
    /// Each policy under its own key and its scopes, and each binding under its own key and that of its resource.
    workloads: HashMap<Key, Vec<&'w Workload>>,
    /// The override policies that have such rules.
    overrides: Vec<(&'w Ref, &'w OverridePolicy)>,
}

impl<'w> Index<'w> {
    fn new(world: &'w World, workloads: &'w [Workload]) -> Self {
        let overrides = world.resources.iter().filter_map(|own| Some((&own.id, own.details.get::<OverridePolicy>()?)));
        let mut index =
            Self { overrides: overrides.filter(|(_, own)| !own.rules.is_empty()).collect(), ..Self::default() };
        for workload in workloads.iter().filter(|workload| is_policy_or_binding(workload)) {
            let resource = workload.details.get::<Binding>().and_then(|binding| binding.resource.as_ref());
            for key in claims::scopes(workload).into_iter().chain(resource.map(Ref::key)).chain([workload.id.key()]) {
                index.workloads.entry(key).or_default().push(workload);
            }
        }
        index
    }

    fn at(&self, key: &Key) -> impl Iterator<Item = &'w Workload> + use<'_, 'w> {
        self.workloads.get(key).into_iter().flatten().copied()
    }

    fn claims(&self, resource: &Propagated) -> Vec<Claim<'w>> {
        let scopes = claims::scopes_reaching(resource);
        scopes.iter().flat_map(|scope| self.at(scope)).filter_map(|policy| Claim::of(policy, resource)).collect()
    }

    /// Cluster-wide policies come first, and then those with the less precise selectors, and then by name.
    fn overrides(&self, resource: &Propagated) -> Vec<(&'w Ref, &'w Selector, Override)> {
        let rank = |&(id, policy): &(&'w Ref, &'w OverridePolicy)| {
            let (is_namespaced, selectors) = (*id.kind == *OVERRIDE_POLICY, &policy.resource_selectors);
            let precision = selectors.iter().filter_map(|own| claims::precision(own, resource)).max();
            let is_seen = !is_namespaced || resource.id.namespace == Some(id.namespace_or_default());
            (is_seen && (precision.is_some() || selectors.is_empty())).then_some((
                (is_namespaced, precision, &id.name),
                id,
                policy,
            ))
        };
        let mut ranked: Vec<_> = self.overrides.iter().filter_map(rank).collect();
        ranked.sort_by_key(|(rank, ..)| *rank);
        ranked
            .into_iter()
            .flat_map(|(_, id, own)| own.rules.iter().map(move |(clusters, change)| (id, clusters, *change)))
            .collect()
    }

    /// The one with Karmada's name for it, or else the first by name of those that are for it.
    fn binding(&self, resource: &Propagated) -> Option<&'w Workload> {
        let is_for = |binding: &&Workload| {
            let is_this = |own: &Ref| own.key() == resource.id.key();
            binding.details.get::<Binding>().is_some_and(|binding| binding.resource.as_ref().is_none_or(is_this))
        };
        let named = self.at(&resource.binding_id().key()).find(is_for);
        named.or_else(|| self.at(&resource.id.key()).filter(is_for).min_by_key(|binding| &binding.id.name))
    }

    fn claim(&self, resource: &Propagated, given: Option<&'w Workload>, is_given: bool) -> App<'w> {
        let binding = given.and_then(Binding::of).unwrap_or_default();
        let site = is_given.then_some(resource.site);
        let mut app = App {
            id: resource.id.clone(),
            site,
            given,
            binding,
            overrides: self.overrides(resource),
            ..App::default()
        };
        let holder = given.and_then(|binding| claims::holder(&binding.metadata, &binding.id));
        let (holder, claims) = (holder.or(claims::holder(resource.metadata, &app.id)), self.claims(resource));
        let mut winner = claims::winner(&claims, holder.as_ref());
        let missing = holder.clone().filter(|holder| self.at(&holder.key()).next().is_none());
        if missing.is_some() {
            app.doubt(
                UncheckedType::Policy,
                "the policy that its annotations name is not in the input",
                missing.clone(),
            );
            winner = winner.filter(|_| given.is_none());
            app.unclaimed =
                (given.is_none() && winner.is_none()).then_some("is not placed: its policy is not in the input");
        }
        app.policy = if is_given { winner.map(Claim::id).or(missing) } else { holder.or(winner.map(Claim::id)) };
        let Some(winner) = winner.filter(|_| is_given) else { return app };
        if claims.iter().any(|other| other.could_preempt(winner)) {
            let summary = "another policy takes it over if the gate PropagationPolicyPreemption is on";
            app.doubt(UncheckedType::Policy, summary, None);
        }
        app.claimed_by = Some(winner.workload);
        app
    }
}

/// Every claimed resource, what follows one, every binding's resource, and the workloads that nothing else could run.
/// Beside nodes and no cluster, workloads are left to Kubernetes.
pub(in super::super) fn apps<'w>(world: &'w World, workloads: &'w [Workload], members: &Members) -> Vec<App<'w>> {
    let (index, calm) = (Index::new(world, workloads), Aftermath::new(world));
    if members.has_nodes && index.workloads.is_empty() {
        return Vec::new();
    }
    let (mut apps, mut paired, mut dependencies) = (Vec::new(), HashSet::default(), Vec::new());
    let (clusters, gate) = (View::new(members, &calm), Installation::of(world, workloads).propagates_dependencies());
    for workload in workloads {
        let Some(resource) = Propagated::of_workload(workload) else { continue };
        let mut app = of_resource(&index, &resource, &clusters);
        paired.extend(app.given.map(|binding| binding.id.key()));
        if members.has_nodes && !members.has_clusters {
            continue;
        } else if app.policy.is_none() && app.given.is_none() {
            if members.has_nodes || resource.metadata.owner.is_some() || !workload.running_on.is_empty() {
                continue;
            }
            let skipped = "is not propagated: Karmada skips its namespace";
            app.unclaimed =
                Some(if resource.is_skipped() { skipped } else { "is not propagated: no policy claims it" });
        }
        let policy = app.claimed_by.and_then(|policy| policy.details.get::<PropagationPolicy>());
        let used = resource.template.as_ref().map_or(&[][..], |template| &template.dependencies);
        if policy.is_some_and(|policy| policy.propagates_dependencies) && gate != Some(false) {
            app.rests_on_gate = gate.is_none() && !used.is_empty();
            dependencies.extend(used.iter().map(|used| (used.key(), apps.len())));
        } else if app.unclaimed.is_none() {
            app.uses = used.iter().map(|used| (qualified(used), None)).collect();
        }
        apps.push(app);
    }
    let needed: HashSet<Key> = dependencies.iter().map(|(key, _)| key.clone()).collect();
    for resource in world.resources.iter().filter_map(Propagated::of_resource) {
        let app = of_resource(&index, &resource, &clusters);
        paired.extend(app.given.map(|binding| binding.id.key()));
        if app.policy.is_some() || app.given.is_some() || needed.contains(&app.id.key()) {
            apps.push(app);
        }
    }
    let unpaired = workloads.iter().filter(|own| is_policy_or_binding(own) && !paired.contains(&own.id.key()));
    apps.extend(unpaired.filter_map(|binding| of_binding(&index, binding, &clusters)));
    link_dependencies(&mut apps, &dependencies);
    bind_what_is_used(&mut apps, &index, &clusters);
    apps
}

/// An object that is not in the input still goes where a policy that names it sends it.
fn bind_what_is_used(apps: &mut [App], index: &Index, clusters: &View) {
    let mut bindings: HashMap<_, _> =
        apps.iter().flat_map(|app| &app.uses).map(|(used, _)| (used.key(), None)).collect();
    let placed = |app: &App| app.binding.placement.is_some().then(|| app.binding.clone());
    for app in apps.iter() {
        bindings.get_mut(&app.id.key()).into_iter().for_each(|binding| *binding = placed(app));
    }
    let metadata = &Metadata { api_version: "v1".into(), ..Metadata::default() };
    for (id, binding) in apps.iter_mut().flat_map(|app| &mut app.uses) {
        let resource = Propagated { id: id.clone(), site: Site::default(), metadata, template: None, is_opaque: false };
        let known = bindings.entry(id.key()).or_default();
        *known = known.take().or_else(|| placed(&of_resource(index, &resource, clusters)));
        binding.clone_from(known);
    }
}

fn of_resource<'w>(index: &Index<'w>, resource: &Propagated, clusters: &View) -> App<'w> {
    let mut app = index.claim(resource, index.binding(resource), true);
    let old = app.binding.clone();
    if let Some(policy) = app.claimed_by.and_then(|policy| policy.details.get()) {
        app.binding = resource.bind(&old, policy, false);
    }
    if resource.is_opaque && app.binding.replicas.is_none() {
        app.doubt(UncheckedType::Owner, "its replicas are not read, so it is placed as a resource without any", None);
    }
    catch_up(&mut app, &old, clusters);
    app
}

/// For a binding whose resource is not in the input. One that names none stands for it.
fn of_binding<'w>(index: &Index<'w>, given: &'w Workload, clusters: &View) -> Option<App<'w>> {
    let old = Binding::of(given)?;
    let id = old.resource.as_ref().map_or_else(|| given.id.clone(), qualified);
    let metadata = &Metadata { api_version: old.api_version.clone(), ..Metadata::default() };
    let resource = Propagated { id, site: given.site, metadata, template: None, is_opaque: false };
    let mut app = index.claim(&resource, Some(given), false);
    let summary = "its resource is not in the input, so its binding is taken as it stands";
    app.doubt(UncheckedType::Owner, summary, old.resource.clone());
    catch_up(&mut app, &old, clusters);
    Some(app)
}

/// Schedules a binding that is new, or that its policy or resource has changed.
fn catch_up(app: &mut App, old: &Binding, clusters: &View) {
    let binding = &mut app.binding;
    if binding.is_new() || binding.has_new_placement(old) || binding.is_scaled(old) {
        let is_replaced = binding.has_new_placement(old);
        app.attempt = schedule(binding, clusters, &clusters.aftermath.world.options);
        binding.applied_tolerations.take_if(|_| is_replaced && app.attempt.is_applied);
    }
    let is_missing = |name| clusters.get(name).is_some_and(|cluster| ClusterDetails::of(cluster.target).is_stand_in);
    let missing = app.binding.clusters.keys().find(|name| is_missing(name));
    if let Some(cluster) = missing.map(|name| Ref::new(CLUSTER, name)) {
        app.doubt(
            UncheckedType::Location,
            "a cluster that it has is not in the input, and is taken to be up",
            Some(cluster),
        );
    }
    if let Some(caveat) = app.binding.placement.as_ref().and_then(|placement| placement.caveat) {
        app.doubt(UncheckedType::Scheduling, caveat, None);
    }
    if app.given.is_some() && app.binding.required_by.is_empty() {
        if app.binding.placement.is_none() {
            app.doubt(
                UncheckedType::Policy,
                "its placement is not in the input, so where it would go is unknown",
                None,
            );
        } else if app.policy.is_none() {
            app.doubt(
                UncheckedType::Policy,
                "no policy in the input claims it, so its binding's placement is used",
                None,
            );
        }
    }
}

/// `dependencies` has each object that an app uses, with the place of that app.
fn link_dependencies(apps: &mut [App], dependencies: &[(Key, usize)]) {
    if dependencies.is_empty() && apps.iter().all(|app| app.binding.required_by.is_empty()) {
        return;
    }
    let mut places = HashMap::default();
    for (place, app) in apps.iter().enumerate() {
        places.insert(app.id.key(), place);
        places.extend(app.given.map(|binding| (binding.id.key(), place)));
    }
    for (used, user) in dependencies {
        places.get(used).and_then(|place| apps.get_mut(*place)).into_iter().for_each(|app| app.required_by.push(*user));
    }
    for app in apps {
        for (binding, clusters) in app.binding.required_by.clone() {
            if let Some(place) = places.get(&binding.key()) {
                app.required_by.push(*place);
            } else {
                clusters.keys().for_each(|name| _ = app.required_on.insert(name.clone(), 0));
                app.doubt(UncheckedType::Owner, "it follows a binding that is not in the input", Some(binding));
            }
        }
    }
}
