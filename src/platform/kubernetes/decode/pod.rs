//! Pods, and the kinds that hold a template for them. Only what decides placement is checked.

use super::super::names::{DAEMON_SET, NODE, POD};
use super::super::pod::PodDetails;
use super::super::tolerations::ADMISSION;
use super::describe;
use crate::diagnostic::Code;
use crate::model::{Details, Group, Object, Operator, Requirement, Selector, Subject};
use crate::read::decode::{ALL_OPERATORS, Decoder, Field, Grammar, Layout, OPEN, Unknown};
use crate::read::{ApiResource, Likeness, Role, Schema};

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
            ],
        )
    };
}

macro_rules! schema {
    ($spec:literal) => {
        Schema {
            values: &["metadata.ownerReferences[].kind", "status.phase"],
            maps: &[("metadata", &Schema::METADATA), ($spec, &POD_SPEC)],
        }
    };
}

const TERM: Schema = Schema {
    values: &[],
    maps: &[("matchExpressions[]", &Schema::EXPRESSION), ("matchFields[]", &Schema::EXPRESSION)],
};
const POD_SPEC: Schema = Schema {
    values: &["nodeName", "nodeSelector{}", "hostNetwork"],
    maps: &[
        ("tolerations[]", &Schema::TOLERATION),
        ("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[]", &TERM),
    ],
};

const fn kind(names: (&'static str, &'static str), form: (&'static Layout, &'static Schema)) -> ApiResource {
    ApiResource {
        refusal: |pod, options| ADMISSION.refusal(pod, options),
        ..ApiResource::new(names, Role::Workload { target_kind: NODE }, form, decode)
    }
}

pub(in super::super) const KIND: ApiResource = ApiResource {
    recognize: |object| Likeness::sure_if(object.has_any(&["spec.containers"])),
    description: Some(describe::OF_POD),
    ..kind(("v1", POD), (&layout!("spec"), &schema!("spec")))
};

/// A kind with a pod template.
pub(in super::super) const fn controller(api_version: &'static str, name: &'static str) -> ApiResource {
    kind((api_version, name), (&const { layout!("spec.template.spec") }, &schema!("spec.template.spec")))
}

pub(in super::super) const CRON_JOB: ApiResource = kind(
    ("batch/v1", "CronJob"),
    (&layout!("spec.jobTemplate.spec.template.spec"), &schema!("spec.jobTemplate.spec.template.spec")),
);

const NODE_LABELS: Grammar =
    Grammar { field: "nodeAffinity", operators: ALL_OPERATORS, checked: true, ..Grammar::LABELS };
const NODE_FIELDS: Grammar = Grammar { operators: &["In", "NotIn"], subject: |_| Subject::Name, ..NODE_LABELS };

fn decode(decoder: &mut Decoder) -> Object {
    let (mut workload, [_, mut spec, _]) = decoder.workload_header(NODE);
    for step in ["jobTemplate", "template"].into_iter().filter(|step| workload.tolerations_path.contains(step)) {
        let [template] = &decoder.fields(&spec, &[step], OPEN);
        let template = decoder.require(template);
        let [metadata, inner] = &decoder.fields(template, &["metadata", "spec"], OPEN);
        decoder.fields(metadata, &[], OPEN);
        spec = *decoder.require(inner);
    }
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
    match decoder.filled_text(node_name) {
        Some(_) if matches!(decoder.root.text_at("status.phase"), "Succeeded" | "Failed") => {}
        Some(node) if decoder.kind == POD => workload.running_on.push(node),
        Some(node) => {
            constraints.pinned = decoder.kind != DAEMON_SET;
            constraints.required.push(Requirement::new(Subject::Name, Operator::In, vec![node]).written_in("nodeName"));
        }
        None => {}
    }
    let owners = decoder.root.at("metadata.ownerReferences");
    workload.is_daemon =
        owners.is_some_and(|owners| owners.children().any(|owner| owner.text_at("kind") == DAEMON_SET));
    let is_described = decoder.root.get(describe::MARK).is_some();
    workload.details = Details::new(PodDetails { host_network, is_described });
    Object::Workload(workload)
}

/// A term with no requirements matches no node.
fn node_affinity<'d>(decoder: &mut Decoder<'d>, affinity: &Field<'d>) -> Vec<Group> {
    let [node] = &decoder.fields(affinity, &["nodeAffinity"], OPEN);
    let names = ["requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"];
    let [required, _] = &decoder.fields(node, &names, Unknown::Refused);
    let [terms] = &decoder.fields(required, &["nodeSelectorTerms"], Unknown::Refused);
    let (terms, mut group) = (decoder.require(terms), Group { field: NODE_LABELS.field, ..Group::default() });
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
        group.alternatives.extend(Some(selector).filter(|selector| !selector.is_empty()));
    });
    if required.is_given() { vec![group] } else { Vec::new() }
}
