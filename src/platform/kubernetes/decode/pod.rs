//! Pods, and the kinds that hold a template for them. Only what decides placement is checked.

use std::sync::Arc;

use super::super::blames;
use super::super::names::{self, DAEMON_SET, NODE, POD};
use super::super::pod::{Controller, Phase, PodDetails, PodSpec};
use super::super::tolerations::ADMISSION;
use super::{controller, describe, pod_security, pod_spec};
use crate::diagnostic::Code;
use crate::model::{Details, Group, Object, Operator, READY, Requirement, Selector, Subject, Toleration, Workload};
use crate::read::decode::{ALL_OPERATORS, Decoder, Field, Grammar, Layout, OPEN, Unknown};
use crate::read::syntax::tree::Node;
use crate::read::{ApiResource, Likeness, Role, Schema};
use crate::time::Instant;

/// The first home of a workload's layout is that of its tolerations.
macro_rules! layout {
    ($spec:literal) => {
        Layout::new(
            "the API server refuses this workload",
            &[
                concat!($spec, ".tolerations"),
                concat!($spec, ".nodeSelector"),
                concat!($spec, ".affinity"),
                concat!($spec, ".affinity.nodeAffinity"),
                concat!($spec, ".tolerations[].operator"),
                concat!($spec, ".tolerations[].value"),
                concat!($spec, ".tolerations[].effect"),
            ],
        )
    };
}

const TERM: Schema = Schema {
    values: &[],
    maps: &[("matchExpressions[]", &Schema::EXPRESSION), ("matchFields[]", &Schema::EXPRESSION)],
};
pub(super) const NODE_SELECTOR: Schema = Schema { values: &[], maps: &[("nodeSelectorTerms[]", &TERM)] };
pub(super) const POD_SPEC: Schema = Schema {
    values: &[
        "nodeName",
        "nodeSelector{}",
        "hostNetwork",
        "hostPID",
        "hostIPC",
        "hostUsers",
        "overhead{}",
        "runtimeClassName",
        "schedulerName",
        "priority",
        "priorityClassName",
        "preemptionPolicy",
        "schedulingGates[].name",
        "resourceClaims[].name",
        "serviceAccountName",
        "imagePullSecrets[].name",
    ],
    maps: &[
        ("tolerations[]", &Schema::TOLERATION),
        ("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution", &NODE_SELECTOR),
        ("affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[]", &pod_spec::POD_TERM),
        ("affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[]", &pod_spec::POD_TERM),
        (
            "affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm",
            &pod_spec::POD_TERM,
        ),
        ("topologySpreadConstraints[]", &pod_spec::SPREAD),
        ("containers[]", &pod_spec::CONTAINER),
        ("initContainers[]", &pod_spec::CONTAINER),
        ("resources", &pod_spec::RESOURCES),
        ("securityContext", &pod_security::CONTEXT),
        ("volumes[]", &pod_spec::VOLUME),
    ],
};
const POD_SCHEMA: Schema = Schema {
    values: &[
        "metadata.uid",
        "metadata.annotations{kubernetes.io/config.mirror}",
        "metadata.finalizers[]",
        "status.phase",
        "status.reason",
        "status.startTime",
        "status.conditions[].reason",
    ],
    maps: &[
        ("metadata", &Schema::METADATA),
        ("metadata.ownerReferences[]", &Schema::OWNER),
        ("spec", &POD_SPEC),
        ("status", &Schema::STATUS),
        ("status.containerStatuses[]", &pod_spec::CONTAINER_STATUS),
        ("status.initContainerStatuses[]", &pod_spec::CONTAINER_STATUS),
    ],
};
/// A remedy that adds to these lists writes them whole.
const PREFERENCES: Schema = Schema {
    values: &[],
    maps: &[
        ("nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[]", &PREFERENCE),
        ("podAffinity.preferredDuringSchedulingIgnoredDuringExecution[]", &PREFERENCE),
        ("podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[]", &PREFERENCE),
    ],
};
const PREFERENCE: Schema =
    Schema { values: &["weight"], maps: &[("preference", &TERM), ("podAffinityTerm", &pod_spec::POD_TERM)] };
const CONTROLLER_SPEC: Schema = Schema {
    values: &[
        "replicas",
        "paused",
        "strategy.type",
        "strategy.rollingUpdate.maxUnavailable",
        "updateStrategy.type",
        "updateStrategy.rollingUpdate.partition",
        "template.metadata.labels{}",
        "podManagementPolicy",
        "ordinals.start",
        "volumeClaimTemplates[].metadata.name",
        "parallelism",
        "completions",
        "suspend",
        "backoffLimit",
        "backoffLimitPerIndex",
        "podReplacementPolicy",
        "podFailurePolicy.rules[].action",
        "podFailurePolicy.rules[].onPodConditions[].type",
        "podFailurePolicy.rules[].onPodConditions[].status",
    ],
    maps: &[
        ("selector", &Schema::LABEL_SELECTOR),
        ("template.spec", &POD_SPEC),
        ("template.spec.affinity", &PREFERENCES),
    ],
};

macro_rules! controller_schema {
    ($spec:literal) => {
        Schema {
            values: &["metadata.uid", "status.failed", "status.succeeded"],
            maps: &[
                ("metadata", &Schema::METADATA),
                ("metadata.ownerReferences[]", &Schema::OWNER),
                ($spec, &CONTROLLER_SPEC),
                ("status", &Schema::STATUS),
            ],
        }
    };
}

pub(super) const fn kind(names: (&'static str, &'static str), form: (&'static Layout, &'static Schema)) -> ApiResource {
    ApiResource {
        redact: super::redact::pods,
        refusal: |pod, options| ADMISSION.refusal(pod, options),
        ..ApiResource::new(names, Role::Workload { target_kind: NODE }, form, decode)
    }
}

pub(in super::super) const KIND: ApiResource = ApiResource {
    recognize: |object| Likeness::sure_if(object.has_any(&["spec.containers"])),
    excerpts: &super::excerpts::POD,
    description: Some(describe::OF_POD),
    messages: Some(&blames::READER),
    ..kind(("v1", POD), (&layout!("spec"), &POD_SCHEMA))
};

/// A kind with a pod template.
pub(in super::super) const fn controller(api_version: &'static str, name: &'static str) -> ApiResource {
    kind((api_version, name), (&const { layout!("spec.template.spec") }, &controller_schema!("spec")))
}

pub(in super::super) const CRON_JOB: ApiResource = ApiResource {
    excerpts: &super::excerpts::CRON_JOB,
    ..kind(
        ("batch/v1", names::CRON_JOB),
        (&layout!("spec.jobTemplate.spec.template.spec"), &controller_schema!("spec.jobTemplate.spec")),
    )
};

const NODE_LABELS: Grammar =
    Grammar { field: "nodeAffinity", operators: ALL_OPERATORS, checked: true, ..Grammar::LABELS };
const NODE_FIELDS: Grammar = Grammar { operators: &["In", "NotIn"], subject: |_| Subject::Name, ..NODE_LABELS };

fn decode(decoder: &mut Decoder) -> Object {
    let (workload, [_, mut spec, _]) = decoder.workload_header(NODE);
    let mut controller = None;
    for step in ["jobTemplate", "template"].into_iter().filter(|step| workload.tolerations_path.contains(step)) {
        controller = (step == "template").then(|| controller::decode(decoder, spec.node));
        let [template] = &decoder.fields(&spec, &[step], OPEN);
        let template = decoder.require(template);
        let [metadata, inner] = &decoder.fields(template, &["metadata", "spec"], OPEN);
        decoder.fields(metadata, &[], OPEN);
        spec = *decoder.require(inner);
    }
    Object::Workload(with_pod(decoder, workload, spec, controller))
}

/// Completes a workload from the spec of its pods.
pub(super) fn with_pod<'d>(
    decoder: &mut Decoder<'d>,
    mut workload: Workload,
    spec: Field<'d>,
    mut controller: Option<Controller>,
) -> Workload {
    let names = ["tolerations", "nodeName", "nodeSelector", "affinity", "hostNetwork", "containers", "initContainers"];
    let [tolerations, node_name, node_selector, affinity, host_network, containers, init_containers] =
        &decoder.fields(&spec, &names, OPEN);
    let [metadata, status, mark] = decoder.root.pick(["metadata", "status", describe::MARK]);
    let [owners, annotations, finalizers] = Node::pick_in(metadata, ["ownerReferences", "annotations", "finalizers"]);
    let [phase, reason, conditions, started] = Node::pick_in(status, ["phase", "reason", "conditions", "startTime"]);
    let replaced = controller.as_ref().map_or(&[][..], |controller| &controller.claim_templates);
    let volumes = pod_spec::volumes(decoder, spec.node, replaced);
    let is_sibling = controller.is_none() && !pod_spec::is_resize_infeasible(conditions);
    let parts = &owners.filter(|_| is_sibling).map_or_else(Vec::new, |owners| shared_parts(owners, spec.node, status));
    let shared = decoder.recall(parts).filter(|own: &&Shared| own.volumes == volumes).cloned().unwrap_or_else(|| {
        for list in [containers, init_containers] {
            decoder.each(list, &mut |decoder, container| _ = decoder.fields(container, &[], OPEN));
        }
        let tolerations = decoder.tolerations(tolerations, Some(ADMISSION)).0;
        let host_network = decoder.boolean(host_network).unwrap_or_default();
        let required = decoder.required_labels(node_selector);
        let mut own = pod_spec::decode(decoder, spec.node, host_network, &volumes);
        if controller.is_some() || owners.is_none() {
            own.dependencies = pod_spec::dependencies(spec.node, &own.claims);
        }
        let has_owner = |test: fn(Node) -> bool| owners.is_some_and(|owners| owners.children().any(test));
        let has_foreign_owner =
            has_owner(|own| own.text_at("controller") == "true" && own.text_at("apiVersion").contains('.'));
        let is_daemon = !has_foreign_owner && has_owner(|own| own.text_at("kind") == DAEMON_SET);
        let spec = (own != PodSpec::default()).then(|| Arc::new(own));
        let shared = Shared { tolerations, required, spec, volumes, has_foreign_owner, is_daemon };
        decoder.remember(parts, &shared);
        shared
    });
    let constraints = &mut workload.constraints;
    (constraints.tolerations, constraints.required) = (shared.tolerations, shared.required);
    constraints.groups = node_affinity(decoder, affinity);
    workload.toleration_sites = decoder.item_sites(tolerations);
    let phase = match phase.map_or("", Node::text) {
        "" => Phase::Unreported,
        "Pending" => Phase::Pending,
        "Succeeded" | "Failed" => Phase::Finished,
        _ => Phase::Running,
    };
    match decoder.filled_text(node_name) {
        Some(_) if phase == Phase::Finished => {}
        Some(node) if decoder.kind == POD => workload.running_on = vec![node],
        Some(node) => {
            constraints.pinned = decoder.kind != DAEMON_SET;
            constraints.required.push(Requirement::new(Subject::Name, Operator::In, vec![node]).written_in("nodeName"));
        }
        None => {}
    }
    workload.is_daemon = shared.is_daemon;
    workload.past_eviction =
        (reason.map(Node::text) == Some("Evicted")).then_some("was evicted already, by the kubelet and not by a taint");
    if let Some(controller) = &mut controller {
        controller.prefers_apart.extend(pod_spec::preferences(decoder, spec.node, &controller.labels));
    }
    let fails = |condition_type: &str| {
        let condition = conditions.and_then(|all| all.children().find(|own| own.text_at("type") == condition_type));
        condition.is_some_and(|own| !own.text_at("status").eq_ignore_ascii_case("True"))
    };
    let is_kept = |all: Node| all.children().any(|own| own.text() != "batch.kubernetes.io/job-tracking");
    workload.details = Details::new(PodDetails {
        spec: shared.spec,
        controller: controller.map(Arc::new),
        phase,
        is_unready: fails(READY),
        is_unschedulable: workload.running_on.is_empty() && fails("PodScheduled"),
        started: started.and_then(|time| Instant::parse(time.text())),
        is_mirror: annotations.is_some_and(|all| all.get("kubernetes.io/config.mirror").is_some()),
        is_described: mark.is_some(),
        has_finalizer: finalizers.is_some_and(is_kept),
        has_foreign_owner: shared.has_foreign_owner,
        admitted: None,
    });
    workload
}

/// What the pods of one owner have in common.
#[derive(Clone)]
struct Shared {
    tolerations: Vec<Toleration>,
    required: Selector,
    spec: Option<Arc<PodSpec>>,
    volumes: pod_spec::Volumes,
    has_foreign_owner: bool,
    is_daemon: bool,
}

/// All that `Shared` follows from, but for the volumes, whose names differ from pod to pod.
fn shared_parts<'d>(owners: Node<'d>, spec: Node<'d>, status: Option<Node<'d>>) -> Vec<Node<'d>> {
    let mut parts = Vec::with_capacity(32);
    parts.push(owners);
    for (key, value) in spec.entries() {
        match key.text() {
            "nodeName" | "hostname" | "volumes" => {}
            "affinity" => {
                parts.extend(value.entries().filter(|own| own.0.text() != "nodeAffinity").flat_map(<[_; 2]>::from))
            }
            _ => parts.extend([key, value]),
        }
    }
    let statuses = Node::pick_in(status, ["initContainerStatuses", "containerStatuses"]);
    for container in statuses.into_iter().flatten().flat_map(Node::children) {
        if let [name, Some(resources), allocated] = container.pick(["name", "resources", "allocatedResources"]) {
            parts.extend(name.into_iter().chain([resources]).chain(allocated));
        }
    }
    parts
}

fn node_affinity<'d>(decoder: &mut Decoder<'d>, affinity: &Field<'d>) -> Vec<Group> {
    let [node] = &decoder.fields(affinity, &["nodeAffinity"], OPEN);
    let names = ["requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"];
    let [required, _] = &decoder.fields(node, &names, Unknown::Refused);
    let group = |alternatives| Group { alternatives, field: NODE_LABELS.field, ..Group::default() };
    node_selector_terms(decoder, required).map(group).into_iter().collect()
}

/// A term with no requirements matches no node.
pub(super) fn node_selector_terms<'d>(decoder: &mut Decoder<'d>, required: &Field<'d>) -> Option<Vec<Selector>> {
    let [terms] = &decoder.fields(required, &["nodeSelectorTerms"], Unknown::Refused);
    let (terms, mut alternatives) = (decoder.require(terms), Vec::new());
    if terms.value().is_some_and(|terms| terms.is_empty()) {
        decoder.error(Code::MissingField, terms, format_args!("a node affinity needs at least one term"));
    }
    decoder.each(terms, &mut |decoder, term| {
        let [labels, fields] = &decoder.fields(term, &["matchExpressions", "matchFields"], Unknown::Refused);
        let mut selector = Selector::new();
        decoder.expressions(labels, NODE_LABELS, &mut selector);
        decoder.expressions(fields, NODE_FIELDS, &mut selector);
        for expression in fields.node.children().filter(|_| fields.is_given()) {
            let is_single = expression.get("values").is_some_and(|values| values.children().count() == 1);
            if expression.text_at("key") != "metadata.name" || !is_single {
                let message = format_args!("matchFields tests `metadata.name` against one value");
                decoder.error(Code::InvalidSelector, &fields.part(expression), message);
            }
        }
        selector.shrink_to_fit();
        alternatives.extend(Some(selector).filter(|selector| !selector.is_empty()));
    });
    required.is_given().then_some(alternatives)
}
