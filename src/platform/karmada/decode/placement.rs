//! The `placement` of a policy or a binding.

use super::super::binding::MOST_REPLICAS;
use super::super::placement::{Placement, SpreadConstraint, Strategy};
use super::super::releases;
use super::super::tolerations::ADMISSION;
use super::affinity;
use crate::diagnostic::Code;
use crate::model::{Group, Operator, Requirement, Selector, Subject};
use crate::position::Site;
use crate::read::Schema;
use crate::read::decode::{Decoder, Field, Grammar, Layout, OPEN, TolerationAdmission, Unknown};
use crate::read::syntax::tree::Node;

const OVERFLOW: Schema = Schema { values: &["affinityName", "clusterNames[]", "exclude[]"], ..affinity::SCHEMA };
const REPLICA_SCHEDULING: Schema = Schema {
    values: &[
        "replicaSchedulingType",
        "replicaDivisionPreference",
        "weightPreference.dynamicWeight",
        "weightPreference.staticWeightList[].weight",
    ],
    maps: &[("weightPreference.staticWeightList[].targetCluster", &affinity::SCHEMA)],
};
pub(super) const PLACEMENT: Schema = Schema {
    values: &["workloadAffinity.affinity.groupByLabelKey", "workloadAffinity.antiAffinity.groupByLabelKey"],
    maps: &[
        ("clusterTolerations[]", &Schema::TOLERATION),
        ("clusterAffinity", &affinity::SCHEMA),
        ("clusterAffinities[]", &OVERFLOW),
        ("clusterAffinities[].overflowAffinities[]", &OVERFLOW),
        ("spreadConstraints[]", &Schema::of(&["spreadByField", "spreadByLabel", "minGroups", "maxGroups"])),
        ("replicaScheduling", &REPLICA_SCHEDULING),
    ],
};

/// What policies and bindings share of their `spec`.
pub(super) const SPEC: Schema = Schema {
    values: &[
        "schedulerName",
        "failover.application.decisionConditions.tolerationSeconds",
        "failover.application.purgeMode",
        "failover.cluster.purgeMode",
        "suspension.dispatching",
        "suspension.dispatchingOnClusters.clusterNames[]",
    ],
    maps: &[("placement", &PLACEMENT)],
};

pub(super) const LAYOUT: Layout = Layout::new(
    "the API server refuses this workload",
    &[
        "spec.placement.clusterTolerations",
        "spec.placement.clusterAffinity",
        "spec.placement.clusterAffinities",
        "spec.placement.clusterAffinity.clusterNames",
    ],
);

/// With the site of each toleration.
pub(super) fn placement<'d>(decoder: &mut Decoder<'d>, map: &Field<'d>, grammar: Grammar) -> (Placement, Vec<Site>) {
    let names =
        ["clusterTolerations", "clusterAffinity", "clusterAffinities", "spreadConstraints", "replicaScheduling"];
    let [tolerations, one, several, spread, replicas] = &decoder.fields(map, &names, OPEN);
    let unchecked = TolerationAdmission { faults: |_, _| Default::default(), ..ADMISSION };
    let (tolerations, sites) =
        decoder.tolerations(tolerations, Some(if grammar.checked { ADMISSION } else { unchecked }));
    let (root, purges_directly) = (decoder.root, decoder.root.text_at("spec.failover.cluster.purgeMode") == "Directly");
    let mut placement = Placement {
        tolerations,
        caveat: caveat(root),
        suspended: suspended(root),
        purges_directly,
        ..Placement::default()
    };
    decoder.each(several, &mut |decoder, item| placement.groups.push(group(decoder, item, grammar)));
    if one.is_given() {
        placement.affinity = affinity::cluster_affinity(decoder, one, grammar);
    }
    decoder.each(spread, &mut |decoder, item| placement.spread_constraints.push(spread_constraint(decoder, item)));
    placement.strategy = strategy(decoder, replicas);
    (placement, sites)
}

fn suspended(object: Node) -> Option<Selector> {
    if object.text_at("spec.suspension.dispatching") == "true" {
        return Some(Selector::new());
    }
    let names =
        object.at("spec.suspension.dispatchingOnClusters.clusterNames")?.children().map(|name| name.text().into());
    Some(vec![Requirement::new(Subject::Name, Operator::In, names.collect())])
}

fn caveat(object: Node) -> Option<&'static str> {
    if object.has_any(&["spec.placement.workloadAffinity"]) {
        Some("its workloadAffinity is not applied")
    } else if !matches!(object.text_at("spec.schedulerName"), "" | "default-scheduler") {
        Some("it has another scheduler, which is taken to act as the default one")
    } else if object.has_any(&["spec.failover.application"]) {
        Some("its application failover is not applied, which can move it off a cluster where it is unhealthy")
    } else {
        None
    }
}

fn group<'d>(decoder: &mut Decoder<'d>, item: &Field<'d>, grammar: Grammar) -> Group {
    let names = ["affinityName", "overflowAffinities", "exclude", "labelSelector", "fieldSelector", "clusterNames"];
    let [name, overflows, exclude, labels, fields, clusters] = &decoder.fields(item, &names, Unknown::Refused);
    let name = decoder.require(name);
    let mut alternatives: Vec<Selector> =
        vec![affinity::of_fields(decoder, [exclude, labels, fields, clusters], grammar)];
    decoder
        .each(overflows, &mut |decoder, overflow| alternatives.extend(group(decoder, overflow, grammar).alternatives));
    if alternatives.len() > 1 && !releases::has_overflow_affinities(decoder.options) {
        let message = format_args!("Karmada {} has no overflowAffinities", decoder.options.karmada.version);
        decoder.warn(Code::UnknownField, overflows, message).consequence("they are ignored");
        alternatives.truncate(1);
    }
    Group { name: decoder.text(name).unwrap_or_default(), alternatives, field: "clusterAffinities" }
}

/// A number of replicas or groups, or a weight.
pub(super) fn count(decoder: &mut Decoder, field: &Field) -> Option<u64> {
    decoder.integer(field).map(|number| number.max(0).unsigned_abs().min(MOST_REPLICAS))
}

/// A word outside `allowed` is reported, and taken as absent.
pub(super) fn word<'d>(decoder: &mut Decoder<'d>, field: &Field<'d>, allowed: &[&str]) -> &'d str {
    let word = decoder.string(field).unwrap_or_default();
    if !word.is_empty() {
        decoder.check_word(field, allowed, Some("the API server refuses it, and this result takes it as absent"));
    }
    word
}

fn spread_constraint<'d>(decoder: &mut Decoder<'d>, item: &Field<'d>) -> SpreadConstraint {
    let [field, label, min, max] =
        &decoder.fields(item, &["spreadByField", "spreadByLabel", "minGroups", "maxGroups"], OPEN);
    let by = match word(decoder, field, &["cluster", "region", "zone", "provider"]) {
        "region" => Subject::Region,
        "zone" => Subject::Zones,
        "provider" => Subject::Provider,
        "cluster" => Subject::Name,
        _ => decoder.filled_text(label).map_or(Subject::Name, Subject::Label),
    };
    let [min_groups, max_groups] = [min, max].map(|field| count(decoder, field).unwrap_or(0) as usize);
    SpreadConstraint { by, min_groups: min_groups.max(1), max_groups }
}

/// Where `replicaScheduling` is given, its type defaults to `Divided` and its preference to `Weighted`.
fn strategy<'d>(decoder: &mut Decoder<'d>, map: &Field<'d>) -> Strategy {
    let [kind, division, preference] =
        &decoder.fields(map, &["replicaSchedulingType", "replicaDivisionPreference", "weightPreference"], OPEN);
    let [list, dynamic] = &decoder.fields(preference, &["staticWeightList", "dynamicWeight"], OPEN);
    let mut weights = Vec::new();
    decoder.each(list, &mut |decoder, item| {
        let [clusters, weight] = &decoder.fields(item, &["targetCluster", "weight"], OPEN);
        let clusters = affinity::cluster_affinity(decoder, clusters, affinity::ANY_FIELDS);
        weights.push((clusters, count(decoder, weight).unwrap_or(0)));
    });
    let is_duplicated = word(decoder, kind, &["Duplicated", "Divided"]) == "Duplicated" || !map.is_given();
    match (word(decoder, division, &["Aggregated", "Weighted"]), word(decoder, dynamic, &["AvailableReplicas"])) {
        _ if is_duplicated => Strategy::Duplicated,
        ("Aggregated", _) => Strategy::Aggregated,
        (_, "AvailableReplicas") => Strategy::DynamicWeight,
        _ => Strategy::StaticWeight { heeds_spread: preference.is_given() && weights.is_empty(), weights },
    }
}
