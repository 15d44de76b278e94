//! Pods, and the kinds that hold a template for them. Only what decides placement is checked.

use std::sync::Arc;

use super::super::blames;
use super::super::names::{self, DAEMON_SET, NODE, POD};
use super::super::pod::{Controller, Phase, PodDetails, PodSpec};
use super::super::tolerations::ADMISSION;
use super::{controller, describe, pod_security, pod_spec};
use crate::diagnostic::Code;
use crate::model::{Details, Group, Object, Operator, READY, Requirement, Selector, Subject, Workload};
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
    for list in [containers, init_containers] {
        decoder.each(list, &mut |decoder, container| _ = decoder.fields(container, &[], OPEN));
    }
    let constraints = &mut workload.constraints;
    (constraints.tolerations, workload.toleration_sites) = decoder.tolerations(tolerations, Some(ADMISSION));
    let host_network = decoder.boolean(host_network).unwrap_or_default();
    constraints.required = decoder.required_labels(node_selector);
    constraints.groups = node_affinity(decoder, affinity);
    let phase = match decoder.root.text_at("status.phase") {
        "" => Phase::Unreported,
        "Pending" => Phase::Pending,
        "Succeeded" | "Failed" => Phase::Finished,
        _ => Phase::Running,
    };
    match decoder.filled_text(node_name) {
        Some(_) if phase == Phase::Finished => {}
        Some(node) if decoder.kind == POD => workload.running_on.push(node),
        Some(node) => {
            constraints.pinned = decoder.kind != DAEMON_SET;
            constraints.required.push(Requirement::new(Subject::Name, Operator::In, vec![node]).written_in("nodeName"));
        }
        None => {}
    }
    // A list starts with room for four, and there may be 150,000 of each.
    constraints.tolerations.shrink_to_fit();
    constraints.required.shrink_to_fit();
    workload.toleration_sites.shrink_to_fit();
    let owners = decoder.root.at("metadata.ownerReferences");
    let has_owner = |test: fn(Node) -> bool| owners.is_some_and(|owners| owners.children().any(test));
    let has_foreign_owner =
        has_owner(|own| own.text_at("controller") == "true" && own.text_at("apiVersion").contains('.'));
    workload.is_daemon = !has_foreign_owner && has_owner(|own| own.text_at("kind") == DAEMON_SET);
    workload.past_eviction = (decoder.root.text_at("status.reason") == "Evicted")
        .then_some("was evicted already, by the kubelet and not by a taint");
    let replaced = controller.as_ref().map_or(&[][..], |controller| &controller.claim_templates);
    let mut own = pod_spec::decode(decoder, spec.node, host_network, replaced);
    if controller.is_some() || owners.is_none() {
        own.dependencies = pod_spec::dependencies(spec.node, &own.claims);
    }
    if let Some(controller) = &mut controller {
        controller.prefers_apart.extend(pod_spec::preferences(decoder, spec.node, &controller.labels));
    }
    let root = decoder.root;
    let fails = |condition_type: &str| {
        let condition = pod_spec::items(root, "status.conditions").find(|own| own.text_at("type") == condition_type);
        condition.is_some_and(|own| !own.text_at("status").eq_ignore_ascii_case("True"))
    };
    workload.details = Details::new(PodDetails {
        spec: (own != PodSpec::default()).then(|| Arc::new(own)),
        controller: controller.map(Arc::new),
        phase,
        is_unready: fails(READY),
        is_unschedulable: workload.running_on.is_empty() && fails("PodScheduled"),
        started: root.at("status.startTime").and_then(|time| Instant::parse(time.text())),
        is_mirror: root.at("metadata.annotations").is_some_and(|all| all.get("kubernetes.io/config.mirror").is_some()),
        is_described: root.get(describe::MARK).is_some(),
        awaits_finalizer: !root.text_at("metadata.deletionTimestamp").is_empty()
            && pod_spec::items(root, "metadata.finalizers").any(|own| own.text() != "batch.kubernetes.io/job-tracking"),
        has_foreign_owner,
        admitted: None,
    });
    workload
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
