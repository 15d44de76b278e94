//! OverridePolicy and ClusterOverridePolicy. Only the rules that set replicas or patch the pods are read.

use serde_json::Value;

use super::super::names::POLICY_API;
use super::super::propagation::{Override, OverridePolicy};
use super::admission::items;
use super::affinity::{self, ANY_FIELDS};
use super::placement::LAYOUT;
use super::propagation::{SELECTOR, resource_selector};
use crate::model::{Details, Object};
use crate::read::decode::{Decoder, Field};
use crate::read::json::Paths;
use crate::read::syntax::tree::Node;
use crate::read::{Aliases, ApiResource, Role, Schema};

pub(in super::super) const fn kind(kind: &'static str, namespaced: bool) -> ApiResource {
    ApiResource {
        namespaced,
        redact,
        ..ApiResource::new((POLICY_API, kind), Role::Resource, (&LAYOUT, &SCHEMA), decode)
    }
}

const RULE: Schema = Schema {
    values: &["overriders.plaintext[].path", "overriders.plaintext[].operator", "overriders.plaintext[].value"],
    maps: &[("targetCluster", &affinity::SCHEMA)],
};
const SCHEMA: Schema = Schema {
    values: &[],
    maps: &[
        ("metadata", &Schema::METADATA),
        ("spec.resourceSelectors[]", &SELECTOR),
        ("spec", &RULE),
        ("spec.overrideRules[]", &RULE),
    ],
};

/// The replicas that one plaintext overrider leaves. Without the field there is one, and what is no number gives none.
fn replicas(overrider: Node) -> Option<u64> {
    let value = overrider.get("value").filter(|_| overrider.text_at("operator") != "remove");
    let value = match overrider.text_at("path") {
        "/spec/replicas" | "/spec/parallelism" => value,
        "/spec" => value.and_then(|spec| spec.get("replicas")),
        "/spec/suspend" => return value.filter(|own| own.text() == "true").map(|_| 0),
        _ => return None,
    };
    Some(value.map_or(1, |own| own.text().parse().unwrap_or(0)))
}

/// A value may be anything, such as a password, so only the replicas that it gives are kept.
fn redact(policy: Node, copy: &mut Value, _: &mut Aliases) {
    let rules =
        items(policy, "spec.overrideRules").enumerate().map(|(place, rule)| (format!("/overrideRules/{place}"), rule));
    for (path, rule) in policy.get("spec").map(|spec| (String::new(), spec)).into_iter().chain(rules) {
        let copies = copy.pointer_mut(&format!("/spec{path}/overriders/plaintext"));
        let copies = copies.and_then(Value::as_array_mut).into_iter().flatten();
        for (overrider, copy) in items(rule, "overriders.plaintext").zip(copies) {
            copy.set("value", Value::Null);
            match overrider.text_at("path") {
                "/spec" => copy.set("value.replicas", replicas(overrider)),
                "/spec/suspend" => copy.set("value", replicas(overrider).is_some()),
                _ => copy.set("value", replicas(overrider)),
            }
        }
    }
}

fn decode(decoder: &mut Decoder) -> Object {
    let (root, mut policy) = (decoder.root, OverridePolicy::default());
    for selector in items(root, "spec.resourceSelectors") {
        policy.resource_selectors.push(resource_selector(decoder, &Field::given(selector)));
    }
    // A policy of the older form is one rule.
    for rule in root.get("spec").into_iter().chain(items(root, "spec.overrideRules")) {
        let plaintext = || items(rule, "overriders.plaintext");
        let patches_pods = plaintext().any(|own| own.text_at("path").contains("/template/spec"));
        let changes = plaintext().filter_map(replicas).last().map(Override::Replicas).into_iter();
        for change in changes.chain(patches_pods.then_some(Override::Pods)) {
            let clusters = Field::of(rule, "targetCluster", rule.get("targetCluster"));
            policy.rules.push((affinity::cluster_affinity(decoder, &clusters, ANY_FIELDS), change));
        }
    }
    decoder.resource(Details::new(policy))
}
