//! ResourceBinding and ClusterResourceBinding.

use std::sync::Arc;

use serde_json::Value;

use super::super::binding::{Binding, CopyStatus, EvictionTask, TargetClusters};
use super::super::blames;
use super::super::names::{APPLIED_PLACEMENT, BINDING, CLUSTER, WORK_API};
use super::admission::items;
use super::affinity::ANY_FIELDS;
use super::placement::{self, count, placement};
use super::propagation;
use crate::diagnostic::{Code, Ref};
use crate::model::{Details, Object};
use crate::platform::MADE_UP_UID;
use crate::read::decode::{Decoder, Field, OPEN};
use crate::read::syntax::plain::Scalar;
use crate::read::syntax::tree::Node;
use crate::read::{Aliases, ApiResource, Schema, subtree};
use crate::text::Text;
use crate::time::Instant;

pub(in super::super) const fn kind(kind: &'static str, namespaced: bool) -> ApiResource {
    let excerpts = &super::excerpts::BINDING;
    ApiResource {
        api_version: WORK_API,
        older_versions: &["work.karmada.io/v1alpha1"],
        schema: &SCHEMA,
        decode,
        redact,
        excerpts,
        // One reader serves both kinds.
        messages: if namespaced { Some(&blames::READER) } else { None },
        ..propagation::kind(kind, namespaced)
    }
}

const SPEC: Schema = Schema {
    values: &["replicas", "replicaRequirements.resourceRequest{}", "suspension.scheduling"],
    maps: &[
        (
            "resource",
            &Schema::of(&["apiVersion", "kind", "namespace", "name", "uid", "replicas", "resourcePerReplicas{}"]),
        ),
        ("clusters[]", &Schema::of(&["name", "replicas"])),
        ("gracefulEvictionTasks[]", &Schema::of(&["fromCluster", "creationTimestamp", "suppressDeletion", "producer"])),
        ("requiredBy[]", &Schema::of(&["namespace", "name", "clusters[].name"])),
    ],
};
const SCHEMA: Schema = Schema {
    values: &[
        "metadata.annotations{policy.karmada.io/applied-placement}",
        "metadata.annotations{propagationpolicy.karmada.io/name}",
        "metadata.annotations{propagationpolicy.karmada.io/namespace}",
        "metadata.annotations{clusterpropagationpolicy.karmada.io/name}",
        "status.schedulerObservingAffinityName",
        "status.aggregatedStatus[].clusterName",
        "status.aggregatedStatus[].applied",
        "status.aggregatedStatus[].health",
        "status.aggregatedStatus[].status.readyReplicas",
    ],
    maps: &[("metadata", &Schema::METADATA), ("spec", &SPEC), ("spec", &placement::SPEC), ("status", &Schema::STATUS)],
};

fn redact(_: Node, copy: &mut Value, _: &mut Aliases) {
    let applied = copy.pointer_mut("/metadata/annotations").and_then(|all| all.get_mut(APPLIED_PLACEMENT));
    if let Some(Value::String(text)) = applied.filter(|text| **text != "") {
        *text = subtree::masked_json(text, &placement::PLACEMENT);
    }
}

fn is_true(object: Node, path: &str) -> bool {
    object.at(path).and_then(Node::scalar) == Some(Scalar::Bool(true))
}

/// What only Karmada's controllers write is taken as it comes, with no checks.
fn decode(decoder: &mut Decoder) -> Object {
    let (mut workload, [annotations, spec, _]) = decoder.workload_header(CLUSTER);
    let [written, clusters, replicas] = &decoder.fields(&spec, &["placement", "clusters", "replicas"], OPEN);
    let ((placement, sites), root) = (placement(decoder, written, ANY_FIELDS), decoder.root);
    // The older version keeps these under `resource`.
    let replicas = &root.at("spec.resource.replicas").filter(|_| !replicas.is_given()).map_or(*replicas, Field::given);
    let requests = root.at("spec.replicaRequirements.resourceRequest").or(root.at("spec.resource.resourcePerReplicas"));
    placement.constrain(&mut workload.constraints);
    let is_failure = |condition: Node| {
        condition.text_at("type") == "Scheduled" && condition.text_at("status").eq_ignore_ascii_case("False")
    };
    let mut binding = Binding {
        is_simulated: root.text_at("metadata.uid").starts_with(MADE_UP_UID)
            && items(root, "status.conditions").any(|own| own.text_at("type") == "Scheduled"),
        resource: root.at("spec.resource").and_then(|resource| self::resource(resource, &workload.id)),
        api_version: decoder.texts.share(root.text_at("spec.resource.apiVersion")),
        uid: root.text_at("spec.resource.uid").into(),
        // The API leaves out a zero, and only a workload has requirements.
        replicas: count(decoder, replicas).or(root.at("spec.replicaRequirements").map(|_| 0)),
        placement: written.is_given().then(|| Arc::new(placement)),
        eviction_tasks: items(root, "spec.gracefulEvictionTasks").map(eviction_task).collect(),
        affinity_name: root.text_at("status.schedulerObservingAffinityName").into(),
        has_failed: items(root, "status.conditions").any(is_failure),
        is_suspended: is_true(root, "spec.suspension.scheduling"),
        copies: items(root, "status.aggregatedStatus")
            .map(|own| (decoder.texts.share(own.text_at("clusterName")), copy(own)))
            .collect(),
        required_by: items(root, "spec.requiredBy").map(|user| snapshot(user, &workload.id)).collect(),
        ..Binding::default()
    };
    if let Some(requests) = requests {
        binding.requests = decoder.resource_list(&Field::given(requests));
    }
    decoder.each(clusters, &mut |decoder, cluster| {
        let [name, replicas] = &decoder.fields(cluster, &["name", "replicas"], OPEN);
        let name = decoder.require(name);
        if let Some(name) = decoder.text(name) {
            binding.clusters.insert(name.clone(), count(decoder, replicas).unwrap_or(0));
            workload.running_on.push(name);
        }
    });
    if let Some(applied) = annotations.value().and_then(|annotations| annotations.get(APPLIED_PLACEMENT)) {
        applied_placement(decoder, &annotations.part(applied), &mut binding);
    }
    binding.fill_in_replicas();
    workload.constraints.applied_tolerations.clone_from(&binding.applied_tolerations);
    (workload.toleration_sites, workload.details) = (sites, Details::new(binding));
    Object::Workload(workload)
}

fn resource(resource: Node, binding: &Ref) -> Option<Ref> {
    Some(Ref {
        kind: Text::filled(resource.text_at("kind"))?,
        name: Text::filled(resource.text_at("name"))?,
        namespace: Text::filled(resource.text_at("namespace")).or(binding.namespace.clone()),
    })
}

fn eviction_task(task: Node) -> EvictionTask {
    EvictionTask {
        from_cluster: task.text_at("fromCluster").into(),
        created: Instant::parse(task.text_at("creationTimestamp")),
        is_held: is_true(task, "suppressDeletion"),
        is_for_taint: task.text_at("producer") == "TaintManager",
    }
}

/// The API leaves out `applied: false`.
fn copy(item: Node) -> CopyStatus {
    match (is_true(item, "applied"), item.text_at("health"), item.text_at("status.readyReplicas").parse()) {
        (false, ..) => CopyStatus::NotApplied,
        (_, "Healthy", _) => CopyStatus::Healthy,
        (.., Ok(ready)) => CopyStatus::Unhealthy(ready),
        (_, "Unhealthy", _) => CopyStatus::Unhealthy(0),
        _ => CopyStatus::Unknown,
    }
}

fn snapshot(user: Node, binding: &Ref) -> (Ref, TargetClusters) {
    let mut clusters = TargetClusters::new();
    items(user, "clusters").for_each(|cluster| _ = clusters.insert(cluster.text_at("name").into(), 0));
    let namespace = Text::filled(user.text_at("namespace")).or(binding.namespace.clone());
    (Ref { namespace, ..Ref::new(BINDING, user.text_at("name")) }, clusters)
}

/// The annotation is JSON inside a string, so its faults are reported at the string. It stands in for a
/// `spec.placement` that is left out.
fn applied_placement<'d>(decoder: &mut Decoder<'d>, annotation: &Field<'d>, binding: &mut Binding) -> Option<()> {
    let (text, mut tolerations, mut whole) = (decoder.string(annotation).filter(|text| !text.is_empty())?, None, None);
    let outcome = subtree::of_text(text, decoder.options, &mut |decoder| {
        let [list] = &decoder.fields(&decoder.root(), &["clusterTolerations"], OPEN);
        tolerations = Some(decoder.tolerations(list, None).0);
    });
    if let Err(fault) = outcome {
        decoder
            .warn(Code::InvalidValue, annotation, format_args!("the applied placement cannot be read: {fault}"))
            .consequence("Karmada does not evict without it");
        return None;
    }
    binding.applied_tolerations = tolerations;
    if binding.placement.is_none() {
        let mut read = |decoder: &mut Decoder| whole = Some(placement(decoder, &decoder.root(), ANY_FIELDS).0);
        subtree::of_text(text, decoder.options, &mut read).ok()?;
        binding.placement = whole.map(Arc::new);
    }
    Some(())
}
