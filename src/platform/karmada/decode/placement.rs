//! Karmada's propagation policies and bindings.

use super::super::names::{CLUSTER, POLICY_API, WORK_API};
use super::super::tolerations::ADMISSION;
use super::affinity::{self, ANY_FIELDS};
use crate::diagnostic::Code;
use crate::model::{Group, Object, Selector, Toleration};
use crate::read::decode::{Decoder, Field, Grammar, Layout, OPEN, Unknown};
use crate::read::{ApiResource, Role, Schema, subtree};

pub(in super::super) const fn policy(kind: &'static str, namespaced: bool) -> ApiResource {
    ApiResource {
        namespaced,
        refusal: |workload, options| ADMISSION.refusal(workload, options),
        ..ApiResource::new((POLICY_API, kind), Role::Workload { target_kind: CLUSTER }, (&LAYOUT, &SCHEMA), decode)
    }
}

pub(in super::super) const fn binding(kind: &'static str, namespaced: bool) -> ApiResource {
    ApiResource { api_version: WORK_API, ..policy(kind, namespaced) }
}

const OVERFLOW: Schema = Schema { values: &["affinityName", "clusterNames[]", "exclude[]"], ..affinity::SCHEMA };
const PLACEMENT: Schema = Schema {
    values: &[],
    maps: &[
        ("clusterTolerations[]", &Schema::TOLERATION),
        ("clusterAffinity", &affinity::SCHEMA),
        ("clusterAffinities[]", &OVERFLOW),
        ("clusterAffinities[].overflowAffinities[]", &OVERFLOW),
    ],
};
const SPEC: Schema = Schema { values: &["clusters[].name"], maps: &[("placement", &PLACEMENT)] };
const SCHEMA: Schema = Schema {
    values: &["metadata.annotations{policy.karmada.io/applied-placement}"],
    maps: &[("metadata", &Schema::METADATA), ("spec", &SPEC)],
};

const LAYOUT: Layout = Layout::new(
    "the API server refuses this workload",
    &[
        "spec.placement.clusterTolerations",
        "spec.placement.clusterAffinity",
        "spec.placement.clusterAffinities",
        "spec.placement.clusterAffinity.clusterNames",
    ],
);

const APPLIED_PLACEMENT: &str = "policy.karmada.io/applied-placement";
const CHECKED_FIELDS: Grammar = Grammar { operators: &["In", "NotIn"], checked: true, loose_keys: &[], ..ANY_FIELDS };

fn decode(decoder: &mut Decoder) -> Object {
    let (mut workload, [annotations, spec, _]) = decoder.workload_header(CLUSTER);
    let is_binding = decoder.kind.ends_with("Binding");
    let grammar = if is_binding { ANY_FIELDS } else { CHECKED_FIELDS };
    let [placement, clusters] = &decoder.fields(&spec, &["placement", "clusters"], OPEN);
    let [tolerations, one, several] =
        &decoder.fields(placement, &["clusterTolerations", "clusterAffinity", "clusterAffinities"], OPEN);
    let constraints = &mut workload.constraints;
    (constraints.tolerations, workload.toleration_sites) = decoder.tolerations(tolerations, Some(ADMISSION));
    decoder.each(several, &mut |decoder, item| constraints.groups.push(group(decoder, item, grammar)));
    if one.is_given() {
        if !constraints.groups.is_empty() {
            decoder.error(
                Code::InvalidValue,
                one,
                format_args!("a placement has clusterAffinity or clusterAffinities, never both"),
            );
        }
        constraints.required = affinity::cluster_affinity(decoder, one, grammar);
    }
    if is_binding {
        decoder.each(clusters, &mut |decoder, cluster| {
            let [name] = &decoder.fields(cluster, &["name"], OPEN);
            let name = decoder.require(name);
            workload.running_on.extend(decoder.text(name));
        });
        let applied = annotations.value().and_then(|annotations| annotations.get(APPLIED_PLACEMENT));
        workload.constraints.applied_tolerations =
            applied.and_then(|node| applied_tolerations(decoder, &annotations.part(node)));
    }
    Object::Workload(workload)
}

fn group<'d>(decoder: &mut Decoder<'d>, item: &Field<'d>, grammar: Grammar) -> Group {
    let names = ["affinityName", "overflowAffinities", "exclude", "labelSelector", "fieldSelector", "clusterNames"];
    let [name, overflows, exclude, labels, fields, clusters] = &decoder.fields(item, &names, Unknown::Refused);
    let name = decoder.require(name);
    let mut alternatives: Vec<Selector> =
        vec![affinity::of_fields(decoder, [exclude, labels, fields, clusters], grammar)];
    decoder
        .each(overflows, &mut |decoder, overflow| alternatives.extend(group(decoder, overflow, grammar).alternatives));
    Group { name: decoder.text(name).unwrap_or_default(), alternatives, field: "clusterAffinities" }
}

/// The annotation is JSON inside a string, so its faults are reported at the string.
fn applied_tolerations<'d>(decoder: &mut Decoder<'d>, annotation: &Field<'d>) -> Option<Vec<Toleration>> {
    let (text, mut tolerations) = (decoder.string(annotation).filter(|text| !text.is_empty())?, None);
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
    tolerations
}
