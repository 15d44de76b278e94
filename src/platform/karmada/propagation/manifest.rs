//! What the detector, the scheduler and the taint manager write into a binding.

use serde_json::{Map, Value};

use super::super::binding::Binding;
use super::super::names::{APPLIED_PLACEMENT, CLUSTER_POLICY_NAME, POLICY_NAME, POLICY_NAMESPACE, WORK_API};
use super::super::scheduler::Attempt;
use crate::diagnostic::Ref;
use crate::model::{Details, Workload};
use crate::read::json::{Paths, to_value};
use crate::text::Text;
use crate::time::Instant;

const TASKS: &str = "spec.gracefulEvictionTasks";

/// A map of those that are not empty.
fn map(fields: &[(&str, &str)]) -> Value {
    let mut map = Value::from(Map::new());
    fields.iter().for_each(|&(path, text)| map.set(path, text));
    map
}

pub(super) fn blank(Ref { kind, name, namespace }: &Ref) -> Value {
    let namespace = namespace.as_deref().unwrap_or_default();
    map(&[("apiVersion", WORK_API), ("kind", kind), ("metadata.name", name), ("metadata.namespace", namespace)])
}

/// An empty text takes the annotation away.
fn annotate(manifest: &mut Value, key: &str, text: &str) {
    let mut annotations = manifest.at("metadata.annotations").as_object().cloned().unwrap_or_default();
    if text.is_empty() {
        annotations.remove(key)
    } else {
        annotations.insert(key.into(), text.into())
    };
    manifest.set("metadata.annotations", (!annotations.is_empty()).then_some(annotations));
}

pub(super) fn write_claim(manifest: &mut Value, policy: Option<&Ref>) {
    let name = policy.map_or("", |policy| &policy.name);
    let namespace = policy.and_then(|policy| policy.namespace.as_deref());
    annotate(manifest, POLICY_NAMESPACE, namespace.unwrap_or_default());
    annotate(manifest, POLICY_NAME, if namespace.is_some() { name } else { "" });
    annotate(manifest, CLUSTER_POLICY_NAME, if namespace.is_some() { "" } else { name });
}

/// Writes what `new` takes from its resource and from the manifest of its policy, where `old` differs.
pub(super) fn write_spec(manifest: &mut Value, old: &Binding, new: &Binding, policy: &Value) {
    if let Some(Ref { kind, name, namespace }) = new.resource.as_ref().filter(|_| old.resource.is_none()) {
        let namespace = namespace.as_deref().unwrap_or_default();
        manifest
            .set("spec.resource", map(&[("kind", kind), ("name", name), ("namespace", namespace), ("uid", &new.uid)]));
    }
    manifest.set("spec.resource.apiVersion", &*new.api_version);
    if new.replicas != old.replicas {
        manifest.set("spec.replicas", new.replicas);
    }
    if new.requests != old.requests {
        let mut requests = Map::new();
        for (name, millis) in new.requests.iter() {
            let amount = if millis % 1000 == 0 { (millis / 1000).to_string() } else { format!("{millis}m") };
            requests.insert(name.to_string(), amount.into());
        }
        manifest.set("spec.replicaRequirements.resourceRequest", requests);
    }
    if let Some(placement) = new.placement.as_ref().filter(|_| new.placement != old.placement) {
        manifest.set("spec.placement", policy.at("spec.placement").as_object().cloned().unwrap_or_default());
        manifest
            .set("spec.placement.clusterTolerations", placement.tolerations.iter().map(to_value).collect::<Value>());
    }
}

/// Keeps the tasks that `binding` still has, and gives the new ones their time.
pub(super) fn write_tasks(manifest: &mut Value, binding: &Binding, now: Instant) {
    let mut tasks = manifest.items_at(TASKS).to_vec();
    tasks.retain(|task| binding.is_evicting_from(&task.text_at("fromCluster").into()));
    for task in tasks.iter_mut().filter(|task| Instant::parse(task.text_at("creationTimestamp")).is_none()) {
        task.set("creationTimestamp", now.to_string());
    }
    manifest.set(TASKS, tasks);
}

/// Writes the result of a run of the scheduler, where `old` differs.
pub(super) fn write_schedule(manifest: &mut Value, old: &Binding, new: &Binding, attempt: &Attempt, is_replaced: bool) {
    let is_moved = new.clusters != old.clusters;
    if is_moved {
        let entry = |(name, replicas): (&Text, &u64)| {
            let mut entry = map(&[("name", name)]);
            entry.set("replicas", Some(*replicas).filter(|replicas| *replicas > 0));
            entry
        };
        manifest.set("spec.clusters", new.clusters.iter().map(entry).collect::<Value>());
    }
    let is_first = old.applied_tolerations.is_none() && (is_moved || old.is_new());
    let placement = Some(manifest.at("spec.placement")).filter(|placement| !placement.is_null());
    if let Some(placement) = placement.filter(|_| attempt.is_applied && (is_replaced || is_first || old.has_failed)) {
        let applied = placement.to_string();
        annotate(manifest, APPLIED_PLACEMENT, &applied);
    }
    manifest.set("status.schedulerObservingAffinityName", &*new.affinity_name);
    if new.has_failed != old.has_failed || (old.is_new() && attempt.is_applied) {
        let failure = attempt.failures.first().filter(|_| new.has_failed).map_or("", |failure| &failure.summary);
        let status = if new.has_failed { "False" } else { "True" };
        let mut conditions = manifest.items_at("status.conditions").to_vec();
        conditions.retain(|condition| condition.text_at("type") != "Scheduled");
        conditions.push(map(&[("type", "Scheduled"), ("status", status), ("message", failure)]));
        manifest.set("status.conditions", conditions);
    }
}

/// The cluster leaves `spec.clusters` and enters `gracefulEvictionTasks`.
pub(in super::super) fn evict(workload: &mut Workload, manifest: &mut Value, cluster: &Text) {
    let (mut clusters, mut tasks) = (manifest.items_at("spec.clusters").to_vec(), manifest.items_at(TASKS).to_vec());
    let mut task = map(&[
        ("fromCluster", cluster),
        ("purgeMode", "Gracefully"),
        ("producer", "TaintManager"),
        ("reason", "TaintUntolerated"),
    ]);
    for entry in clusters.extract_if(.., |entry| *entry.text_at("name") == **cluster) {
        task.set("replicas", entry.at("replicas").clone());
    }
    tasks.push(task);
    manifest.set("spec.clusters", clusters);
    manifest.set(TASKS, tasks);
    workload.running_on.retain(|name| name != cluster);
    if let Some(mut binding) = Binding::of(workload) {
        // Replicas that were written only beside the clusters would be lost with them.
        manifest.set("spec.replicas", binding.replicas);
        binding.evict(cluster, false);
        workload.details = Details::new(binding);
    }
}
