//! Karmada's detector, scheduler and graceful eviction in a fleet, each on its real triggers.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::super::super::workload_controller::{Objects, Request, WorkloadController};
use super::super::binding::Binding;
use super::super::cluster::{Cluster, ClusterDetails, Clusters};
use super::super::names::CLUSTER;
use super::super::placement::cluster_names;
use super::super::scheduler::schedule;
use super::claims::{self, Claim};
use super::manifest;
use super::resource::Propagated;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Key, Ref};
use crate::model::{Object, Target, Workload};
use crate::options::Options;
use crate::outage::is_up;
use crate::text::{Text, text};

/// Why a binding is looked at, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trigger {
    /// Its eviction tasks may have timed out.
    Time,
    /// A cluster that it has or may select has changed.
    Cluster,
    /// It was evicted, scaled or let out of suspension, or one of its clusters is going.
    Replicas,
    Placement,
}

#[derive(Default)]
pub(in super::super) struct BindingController {
    /// The policies under each of their scopes.
    policies: HashMap<Key, BTreeSet<Key>>,
    /// The bindings under their resources, and under the clusters that concern them. A cluster with no name is any.
    bindings: HashMap<Key, BTreeSet<Key>>,
    /// Each version of the clusters that changed.
    changed_clusters: Vec<Arc<Object>>,
    /// Those of the policies that changed.
    changed_scopes: BTreeSet<Key>,
    /// The bindings whose resources were deleted.
    orphans: Vec<Key>,
    resource_queue: BTreeSet<Key>,
    binding_queue: BTreeSet<Key>,
    triggers: HashMap<Key, Trigger>,
    /// The resources and bindings of the write in hand. Such a binding takes the clusters of that write as it finds them.
    written: HashSet<Key>,
}

fn cluster_key(name: &Text) -> Key {
    Ref { kind: text!(CLUSTER), name: name.clone(), namespace: None }.key()
}

struct Members<'o>(&'o dyn Objects);

fn member(object: &Object) -> Option<Cluster<'_>> {
    object.as_target().map(|target| Cluster { target, taints: &target.taints })
}

impl Clusters for Members<'_> {
    fn get(&self, name: &Text) -> Option<Cluster<'_>> {
        member(self.0.find(&cluster_key(name))?.0)
    }

    fn all(&self) -> Vec<Cluster<'_>> {
        self.0.each(CLUSTER).into_iter().filter_map(member).collect()
    }
}

fn binding_of(object: &Object) -> Option<&Binding> {
    object.as_workload()?.details.get()
}

/// The keys that a binding is indexed under.
fn concerns(binding: &Binding) -> Vec<Key> {
    let (any, tiers) = ([Text::default()], binding.placement.iter().flat_map(|placement| placement.tiers_from(0)));
    let selected = tiers.flat_map(|tier| cluster_names(tier).unwrap_or(&any));
    let names =
        selected.chain(binding.clusters.keys()).chain(binding.eviction_tasks.iter().map(|own| &own.from_cluster));
    names.map(cluster_key).chain(binding.resource.as_ref().map(Ref::key)).collect()
}

fn update_index(index: &mut HashMap<Key, BTreeSet<Key>>, places: Vec<Key>, key: &Key, is_there: bool) {
    for place in places {
        if is_there {
            index.entry(place).or_default().insert(key.clone());
        } else if index.get_mut(&place).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
            index.remove(&place);
        }
    }
}

/// All but its conditions, which reach the scheduler only as taints.
fn schedules_alike(old: &Target, new: &Target) -> bool {
    (&old.taints, &old.labels, &old.zones) == (&new.taints, &new.labels, &new.zones)
        && (&old.provider, &old.region) == (&new.provider, &new.region)
        && ClusterDetails::of(old) == ClusterDetails::of(new)
}

impl WorkloadController for BindingController {
    fn notice(&mut self, old: Option<&Arc<Object>>, new: Option<&Arc<Object>>, is_live: bool) {
        let Some(object) = new.or(old) else { return };
        if let Some(target) = object.as_target() {
            let was = old.and_then(|old| old.as_target()).filter(|_| new.is_some());
            if is_live && *target.kind == *CLUSTER && !was.is_some_and(|was| schedules_alike(was, target)) {
                self.changed_clusters.extend(old.into_iter().chain(new).cloned());
            }
            return;
        }
        let key = object.id().key();
        for (version, is_there) in [(old, false), (new, true)] {
            let Some(workload) = version.and_then(|version| version.as_workload()) else { continue };
            let scopes = claims::scopes(workload);
            self.changed_scopes.extend(scopes.iter().filter(|_| is_live).cloned());
            update_index(&mut self.policies, scopes, &key, is_there);
            update_index(&mut self.bindings, workload.details.get().map(concerns).unwrap_or_default(), &key, is_there);
        }
        if !is_live {
            return;
        }
        match [old, new].map(|version| binding_of(version?)) {
            [Some(old), Some(new)] => self.enqueue(&key, trigger(old, new)),
            [Some(only), None] | [None, Some(only)] => {
                self.resource_queue.extend(only.resource.as_ref().map(Ref::key));
                self.enqueue(&key, Trigger::Time);
                self.written.insert(key);
            }
            // A policy that comes later finds the resource by itself.
            [None, None] if self.policies.is_empty() && self.bindings.is_empty() => {}
            [None, None] if new.is_none() => {
                self.orphans.extend(self.bindings.get(&key).into_iter().flatten().cloned());
            }
            [None, None] => {
                self.written.insert(key.clone());
                self.resource_queue.insert(key);
            }
        }
    }

    fn wake(&mut self, key: &Key) {
        self.enqueue(key, Trigger::Time);
    }

    fn next(&mut self, objects: &dyn Objects, options: &Options) -> Option<Request> {
        if let Some(binding) = self.orphans.pop() {
            return Some(Request::Delete(binding));
        }
        self.follow_clusters(objects);
        self.follow_policies(objects);
        while let Some(key) = self.resource_queue.pop_first() {
            if let Some(request) = self.detect(&key, objects) {
                return Some(request);
            }
        }
        while let Some(key) = self.binding_queue.pop_first() {
            let trigger = self.triggers.remove(&key).unwrap_or(Trigger::Time);
            if let Some(request) = reconcile(key, trigger, objects, options) {
                return Some(request);
            }
        }
        self.written = HashSet::default();
        None
    }

    fn acts_on(&self, object: &Object, objects: &dyn Objects) -> bool {
        Propagated::of(object).is_some_and(|resource| !self.claims(&resource, objects).is_empty())
    }
}

fn trigger(old: &Binding, new: &Binding) -> Trigger {
    let is_evicted = new.eviction_tasks.len() > old.eviction_tasks.len();
    match () {
        () if new.has_new_placement(old) => Trigger::Placement,
        () if is_evicted || new.is_scaled(old) || (old.is_suspended && !new.is_suspended) => Trigger::Replicas,
        () => Trigger::Time,
    }
}

impl BindingController {
    fn enqueue(&mut self, key: &Key, trigger: Trigger) {
        let known = self.triggers.entry(key.clone()).or_insert(trigger);
        *known = trigger.max(*known);
        self.binding_queue.insert(key.clone());
    }

    fn follow_clusters(&mut self, objects: &dyn Objects) {
        let members = Members(objects);
        for cluster in std::mem::take(&mut self.changed_clusters).iter().filter_map(|object| object.as_target()) {
            let is_going = members.get(&cluster.name).is_none_or(|now| ClusterDetails::of(now.target).is_deleting);
            let places = [&cluster.name, &Text::default()].map(cluster_key);
            let keys: Vec<Key> =
                places.iter().filter_map(|place| self.bindings.get(place)).flatten().cloned().collect();
            for key in keys {
                let Some(binding) = objects.find(&key).and_then(|(object, _)| binding_of(object)) else { continue };
                let is_current = binding.clusters.contains_key(&cluster.name);
                if is_current && is_going {
                    self.enqueue(&key, Trigger::Replicas);
                } else if binding.is_concerned_by(cluster) && !self.written.contains(&key) {
                    self.enqueue(&key, Trigger::Cluster);
                }
            }
        }
    }

    /// A scope that is one resource needs no search, and the others of one kind share theirs.
    fn follow_policies(&mut self, objects: &dyn Objects) {
        let (scopes, mut searched) = (std::mem::take(&mut self.changed_scopes), None);
        for scope in &scopes {
            if claims::is_one_resource(scope) {
                self.resource_queue.insert(scope.clone());
            } else if searched.replace(&scope.kind) != Some(&scope.kind) {
                let is_reached =
                    |own: &Propagated| claims::scopes_reaching(own).iter().any(|scope| scopes.contains(scope));
                let resources = objects.each(&scope.kind).into_iter().filter_map(Propagated::of);
                self.resource_queue.extend(resources.filter(is_reached).map(|own| own.id.key()));
            }
        }
    }

    fn claims<'o>(&self, resource: &Propagated, objects: &'o dyn Objects) -> Vec<Claim<'o>> {
        let scopes = claims::scopes_reaching(resource);
        let policies = scopes.iter().filter_map(|scope| self.policies.get(scope)).flatten();
        policies.filter_map(|key| Claim::of(objects.find(key)?.0.as_workload()?, resource)).collect()
    }

    /// Makes or updates the binding of one resource. One that loses its policy keeps its binding.
    fn detect(&self, key: &Key, objects: &dyn Objects) -> Option<Request> {
        let resource = Propagated::of(objects.find(key)?.0)?;
        let id = resource.binding_id();
        let stored = objects.find(&id.key()).or_else(|| objects.find(self.bindings.get(key)?.first()?));
        let given: Option<&Workload> = stored.and_then(|(object, _)| object.as_workload());
        let old = given.and_then(Binding::of).unwrap_or_default();
        if old.resource.as_ref().is_some_and(|own| own.key() != *key) {
            return None;
        }
        let held = given.and_then(|binding| claims::holder(&binding.metadata, &binding.id));
        let holder = held.or(claims::holder(resource.metadata, &resource.id));
        let winner = claims::winner(&self.claims(&resource, objects), holder.as_ref());
        let mut manifest = match stored {
            Some((_, manifest)) => manifest.clone(),
            None => winner.map(|_| manifest::blank(&id))?,
        };
        manifest::write_claim(&mut manifest, winner.map(Claim::id).as_ref());
        if let Some(Claim { workload, policy, .. }) = winner {
            let new = resource.bind(&old, policy, self.written.contains(key));
            manifest::write_spec(&mut manifest, &old, &new, objects.find(&workload.id.key())?.1);
        }
        stored.is_none_or(|(_, stored)| *stored != manifest).then_some(Request::Apply(manifest))
    }
}

/// Ends the eviction tasks that are over, and schedules the binding if the trigger calls for that.
fn reconcile(key: Key, trigger: Trigger, objects: &dyn Objects, options: &Options) -> Option<Request> {
    let (object, stored) = objects.find(&key)?;
    let (old, members, now) = (Binding::of(object.as_workload()?)?, Members(objects), options.now);
    let mut binding = old.clone();
    // A fleet runs no pods to say when the new copies are healthy. Were a task to end at once while its cluster still
    // evicts, a binding could return and leave again without end, so such a task takes its whole time.
    let is_healthy = |name| members.get(name).is_some_and(|cluster| is_up(cluster.target));
    let is_replaced = !old.has_failed && !old.clusters.is_empty() && old.clusters.keys().all(is_healthy);
    binding.eviction_tasks.retain(|task| {
        let has_recovered = || old.deadline(&task.from_cluster, &members, options).is_none();
        task.timeout(now)
            .is_none_or(|end| end > now && !(trigger == Trigger::Cluster && is_replaced && has_recovered()))
    });
    let is_woken = trigger == Trigger::Cluster || binding.eviction_tasks.len() < old.eviction_tasks.len();
    // One that is evicted at once is scheduled after that.
    let follows = is_woken && old.follows_clusters() && old.next_eviction(&members, options) != Some(0);
    let is_due = trigger >= Trigger::Replicas || old.is_new() || follows;
    let attempt = is_due.then(|| schedule(&mut binding, &members, options));
    if is_due || !old.eviction_tasks.is_empty() {
        let mut manifest = stored.clone();
        manifest::write_tasks(&mut manifest, &binding, now);
        if let Some(attempt) = attempt {
            manifest::write_schedule(&mut manifest, &old, &binding, &attempt, trigger == Trigger::Placement);
        }
        if manifest != *stored {
            return Some(Request::Apply(manifest));
        }
    }
    let timeouts = binding.eviction_tasks.iter().filter_map(|task| task.timeout(now));
    Some(Request::Requeue(key, timeouts.min()))
}
