//! What Karmada's webhook refuses in a propagation policy. It checks none of this in a binding.

use super::super::placement::{Placement, Strategy};
use super::super::releases;
use super::affinity;
use crate::collections::HashSet;
use crate::diagnostic::{Code, Finding, Severity, spelling};
use crate::model::names;
use crate::read::decode::Decoder;
use crate::read::syntax::plain::Scalar;
use crate::read::syntax::tree::Node;

pub(super) fn items<'d>(object: Node<'d>, path: &str) -> impl Iterator<Item = Node<'d>> + use<'d> {
    object.at(path).into_iter().flat_map(Node::children)
}

fn number(node: Option<Node>) -> Option<i64> {
    if let Scalar::Integer(number) = node?.scalar()? { Some(number) } else { None }
}

/// Reports at `field`, if it is there and `is_faulty`.
fn refuse<'r>(decoder: &'r mut Decoder, field: Option<Node>, is_faulty: bool, rule: &str) -> Option<&'r mut Finding> {
    let field = field.filter(|_| is_faulty)?;
    let finding = decoder.report(Severity::Error, Code::PolicyRefused, field, format_args!("{rule}"));
    Some(finding.consequence("Karmada's webhook refuses this policy"))
}

pub(super) fn check(decoder: &mut Decoder, spec: Node, placement: &Placement) {
    if let Some(one) = spec.at("placement.clusterAffinity").filter(|_| !placement.groups.is_empty()) {
        let message = format_args!("a placement has clusterAffinity or clusterAffinities, never both");
        decoder.report(Severity::Error, Code::InvalidValue, one, message);
    }
    groups(decoder, spec, &placement.strategy);
    spread_constraints(decoder, spec);
    resource_selectors(decoder, spec);
    let is_partial = items(spec, "suspension.dispatchingOnClusters.clusterNames").next().is_some();
    let everywhere = spec.at("suspension.dispatching").filter(|flag| flag.scalar() == Some(Scalar::Bool(true)));
    refuse(decoder, everywhere, is_partial, "dispatching is suspended everywhere or on some clusters, never both");
    if let Some(failover) = spec.at("failover.application") {
        application_failover(decoder, failover);
        if spec.at("propagateDeps").and_then(Node::scalar) != Some(Scalar::Bool(true)) {
            let message = format_args!("application failover needs `propagateDeps: true`");
            let finding = decoder.report(Severity::Warning, Code::PolicyRefused, failover, message);
            finding.consequence("Karmada's webhook may refuse this policy");
        }
    }
}

/// A policy that names no namespace gets one only when it is applied.
fn resource_selectors(decoder: &mut Decoder, spec: Node) {
    let is_confined = decoder.namespaced && releases::confines_selectors(decoder.options);
    let own = if is_confined { decoder.root.text_at("metadata.namespace") } else { "" };
    for selector in items(spec, "resourceSelectors") {
        let is_broad = spec.text_at("preemption") == "Always" && selector.text_at("name").is_empty();
        refuse(decoder, Some(selector), is_broad, "with `preemption: Always`, each resource selector needs a name");
        let namespace = selector.text_at("namespace");
        let is_elsewhere = !own.is_empty() && !["", own].contains(&namespace);
        let rule = "a PropagationPolicy selects resources only in its own namespace";
        if let Some(finding) = refuse(decoder, selector.get("namespace"), is_elsewhere, rule)
            && spelling::is_one_slip(namespace, own)
        {
            finding.respell(namespace, own);
        }
    }
}

fn groups(decoder: &mut Decoder, spec: Node, strategy: &Strategy) {
    let (mut seen, has_overflow) = (HashSet::default(), releases::has_overflow_affinities(decoder.options));
    for group in items(spec, "placement.clusterAffinities") {
        let (field, name) = (group.get("affinityName"), group.text_at("affinityName"));
        refuse(decoder, field, !seen.insert(name), "an earlier group has this affinityName, and each needs its own");
        refuse(decoder, field, !names::is_key(name), "an affinityName must have the form of a label's key");
        let overflows = group.get("overflowAffinities").filter(|list| has_overflow && list.children().next().is_some());
        let rule = "a group with overflowAffinities must select clusters of its own";
        refuse(decoder, overflows, !group.has_any(&affinity::FIELDS), rule);
        let rule = "overflowAffinities need replicas that are Divided, and either Aggregated or with a dynamicWeight";
        refuse(decoder, overflows, !matches!(strategy, Strategy::Aggregated | Strategy::DynamicWeight), rule);
        for overflow in overflows.into_iter().flat_map(Node::children) {
            let rule = "an overflow cannot have the affinityName of its group";
            refuse(decoder, overflow.get("affinityName"), overflow.text_at("affinityName") == name, rule);
        }
    }
}

/// A constraint that names neither a field nor a label is by cluster.
fn spread_constraints(decoder: &mut Decoder, spec: Node) {
    let (mut fields, mut first) = (HashSet::default(), None);
    for constraint in items(spec, "placement.spreadConstraints") {
        let [field, label, min, max] = constraint.pick(["spreadByField", "spreadByLabel", "minGroups", "maxGroups"]);
        let [by_field, by_label] = [field, label].map(|word| word.map_or("", Node::text));
        let rule = "a spread constraint has spreadByField or spreadByLabel, never both";
        refuse(decoder, label, !by_field.is_empty() && !by_label.is_empty(), rule);
        for groups in [min, max] {
            refuse(decoder, groups, number(groups).unwrap_or(0) < 0, "a number of groups cannot be negative");
        }
        let is_below = number(max) > Some(0) && number(max) < number(min);
        refuse(decoder, max, is_below, "maxGroups cannot be lower than minGroups");
        if by_label.is_empty() || !by_field.is_empty() {
            let is_new = fields.insert(if by_field.is_empty() { "cluster" } else { by_field });
            refuse(decoder, field.or(Some(constraint)), !is_new, "an earlier constraint spreads by the same field");
            first = first.or(field.filter(|_| matches!(by_field, "region" | "zone" | "provider")));
        }
    }
    let rule = "spreading by this field needs a constraint with `spreadByField: cluster` beside it";
    refuse(decoder, first, !fields.contains("cluster"), rule);
}

fn application_failover(decoder: &mut Decoder, failover: Node) {
    let (seconds, grace) = (failover.at("decisionConditions.tolerationSeconds"), failover.get("gracePeriodSeconds"));
    refuse(decoder, seconds, number(seconds).unwrap_or(0) < 0, "tolerationSeconds cannot be negative here");
    refuse(decoder, grace, number(grace).unwrap_or(1) < 1, "gracePeriodSeconds must be more than 0");
    let is_abrupt = matches!(failover.text_at("purgeMode"), "Immediately" | "Directly" | "Never");
    refuse(decoder, grace, is_abrupt, "gracePeriodSeconds goes only with a graceful purgeMode");
}
