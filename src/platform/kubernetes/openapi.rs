//! Conversions from and to the types of `k8s-openapi`.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1 as core;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, Time};
use k8s_openapi::jiff::Timestamp;

use super::control_plane::API_RESOURCES;
use crate::diagnostic::{Report, Severity};
use crate::error::Error;
use crate::model::{Operator, Requirement, Subject, Taint, Target, Toleration, Workload};
use crate::options::Options;
use crate::read::syntax::yaml::Readers;
use crate::read::{Catalog, Inventory, Loader, Scope, Source};
use crate::text::Text;
use crate::time::Instant;

fn filled(word: &Option<String>) -> Option<&str> {
    word.as_deref().filter(|word| !word.is_empty())
}

fn listed<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

fn mapped<'a>(pairs: impl Iterator<Item = (&'a Text, &'a Text)>) -> Option<BTreeMap<String, String>> {
    listed(pairs.map(|(key, value)| (key.to_string(), value.to_string()))).map(BTreeMap::from_iter)
}

impl From<&core::Taint> for Taint {
    fn from(taint: &core::Taint) -> Self {
        Self {
            time_added: taint.time_added.as_ref().map(|Time(time)| Instant::from_millis(time.as_millisecond())),
            ..Self::new(&taint.key, taint.value.as_deref().unwrap_or_default(), taint.effect.as_str().into())
        }
    }
}

impl From<&Taint> for core::Taint {
    fn from(taint: &Taint) -> Self {
        Self {
            key: taint.key.to_string(),
            value: taint.value.as_deref().map(Into::into),
            effect: taint.effect.as_str().into(),
            time_added: taint.time_added.and_then(|time| Timestamp::from_millisecond(time.millis()).ok()).map(Time),
        }
    }
}

impl From<&core::Toleration> for Toleration {
    fn from(toleration: &core::Toleration) -> Self {
        Self {
            key: filled(&toleration.key).map(Into::into),
            operator: filled(&toleration.operator).map(Into::into),
            value: filled(&toleration.value).map(Into::into),
            effect: filled(&toleration.effect).map(Into::into),
            toleration_seconds: toleration.toleration_seconds,
        }
    }
}

impl From<&Toleration> for core::Toleration {
    fn from(toleration: &Toleration) -> Self {
        Self {
            key: toleration.key.as_deref().map(Into::into),
            operator: toleration.operator.as_ref().map(|operator| operator.as_str().into()),
            value: toleration.value.as_deref().map(Into::into),
            effect: toleration.effect.as_ref().map(|effect| effect.as_str().into()),
            toleration_seconds: toleration.toleration_seconds,
        }
    }
}

impl From<&core::Node> for Source<'_> {
    fn from(node: &core::Node) -> Self {
        Self::object(node)
    }
}

impl From<&core::Pod> for Source<'_> {
    fn from(pod: &core::Pod) -> Self {
        Self::object(pod)
    }
}

/// The one object of `source`, by the decoder that reads manifests.
fn decode<T>(source: Source, pick: fn(Inventory) -> Vec<T>) -> Result<T, Error> {
    let (sources, mut report) = ([source], Report::default());
    let (catalog, options) = (Catalog::new(API_RESOURCES.iter()), Options::at(Instant::default()).admitting_all());
    let found =
        pick(Loader::new(&catalog, &options, Scope::Workloads, &mut report).load(&sources, Readers::Both)).pop();
    let mut diagnostics = report.finish(&sources);
    diagnostics.retain(|found| found.severity == Severity::Error);
    found.ok_or_else(|| Error::invalid(diagnostics))
}

/// Fails with the code `invalid` if the API server would refuse the node.
impl TryFrom<&core::Node> for Target {
    type Error = Error;

    fn try_from(node: &core::Node) -> Result<Self, Error> {
        decode(node.into(), |inventory| inventory.targets)
    }
}

/// Fails with the code `invalid` if the API server would refuse what decides the pod's placement.
impl TryFrom<&core::Pod> for Workload {
    type Error = Error;

    fn try_from(pod: &core::Pod) -> Result<Self, Error> {
        decode(pod.into(), |inventory| inventory.workloads)
    }
}

/// A node with the target's name, labels, cordon, taints and conditions, and nothing else.
impl From<&Target> for core::Node {
    fn from(target: &Target) -> Self {
        let conditions = target.conditions.iter().map(|condition| core::NodeCondition {
            type_: condition.condition_type.to_string(),
            status: condition.status.to_string(),
            ..Default::default()
        });
        Self {
            metadata: ObjectMeta {
                name: Some(target.name.to_string()),
                labels: mapped(target.labels.iter()),
                ..Default::default()
            },
            spec: Some(core::NodeSpec {
                taints: listed(target.taints.iter().map(Into::into)),
                unschedulable: target.unschedulable.then_some(true),
                ..Default::default()
            }),
            status: Some(core::NodeStatus { conditions: listed(conditions), ..Default::default() }),
        }
    }
}

/// A pod with the workload's name, node, tolerations, node selector and node affinity, and no containers.
impl From<&Workload> for core::Pod {
    fn from(Workload { id, constraints, running_on, .. }: &Workload) -> Self {
        let others: Vec<_> = constraints.required.iter().filter(|wanted| as_label(wanted).is_none()).collect();
        let alternatives = constraints.groups.iter().flat_map(|group| &group.alternatives);
        let mut terms: Vec<_> = alternatives.map(|own| term(own.iter().chain(others.iter().copied()))).collect();
        if constraints.groups.is_empty() && !others.is_empty() {
            terms.push(term(others.iter().copied()));
        }
        let affinity = (!terms.is_empty() || !constraints.groups.is_empty()).then(|| core::Affinity {
            node_affinity: Some(core::NodeAffinity {
                required_during_scheduling_ignored_during_execution: Some(core::NodeSelector {
                    node_selector_terms: if terms.is_empty() { vec![Default::default()] } else { terms },
                }),
                ..Default::default()
            }),
            ..Default::default()
        });
        let (name, namespace) = (Some(id.name.to_string()), id.namespace.as_deref().map(Into::into));
        let spec = core::PodSpec {
            node_name: running_on.first().map(Text::to_string),
            tolerations: listed(constraints.tolerations.iter().map(Into::into)),
            node_selector: mapped(constraints.required.iter().filter_map(as_label)),
            affinity,
            ..Default::default()
        };
        Self { metadata: ObjectMeta { name, namespace, ..Default::default() }, spec: Some(spec), status: None }
    }
}

/// What a `nodeSelector` can say.
fn as_label(wanted: &Requirement) -> Option<(&Text, &Text)> {
    match (&wanted.subject, &wanted.operator, wanted.values.as_slice()) {
        (Subject::Label(key), Operator::In, [value]) => Some((key, value)),
        _ => None,
    }
}

fn term<'a>(requirements: impl Iterator<Item = &'a Requirement>) -> core::NodeSelectorTerm {
    let mut term = core::NodeSelectorTerm::default();
    for Requirement { subject, operator, values, .. } in requirements {
        let (list, key) = match subject {
            Subject::Label(key) => (&mut term.match_expressions, key.to_string()),
            other => (&mut term.match_fields, format!("metadata.{other}")),
        };
        let (operator, values) = (operator.as_str().into(), listed(values.iter().map(Text::to_string)));
        list.get_or_insert_default().push(core::NodeSelectorRequirement { key, operator, values });
    }
    term
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_node_comes_back_as_it_went() {
        let node: core::Node = from_value(json!({
            "metadata": {"name": "n", "labels": {"a": "b"}},
            "spec": {"unschedulable": true, "taints": [
                {"key": "k", "value": "v", "effect": "NoExecute", "timeAdded": "2026-03-01T12:00:00Z"},
            ]},
            "status": {"conditions": [{"type": "Ready", "status": "False"}]},
        }))
        .unwrap();
        let target = Target::try_from(&node).unwrap();
        assert_eq!(target.taints, [Taint::from(&node.spec.as_ref().unwrap().taints.as_ref().unwrap()[0])]);
        assert_eq!(core::Node::from(&target), node);
    }

    #[test]
    fn a_pod_comes_back_as_it_went() {
        let terms = json!([
            {"matchExpressions": [{"key": "zone", "operator": "NotIn", "values": ["a", "b"]}]},
            {"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["n"]}]},
        ]);
        let pod: core::Pod = from_value(json!({
            "metadata": {"name": "p", "namespace": "shop"},
            "spec": {
                "containers": [], "nodeName": "n", "nodeSelector": {"pool": "gpu"},
                "tolerations": [{"key": "k", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 5}],
                "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": terms}}},
            },
        }))
        .unwrap();
        let workload = Workload::try_from(&pod).unwrap();
        let written = &pod.spec.as_ref().unwrap().tolerations.as_ref().unwrap()[0];
        assert_eq!(workload.constraints.tolerations, [Toleration::from(written)]);
        assert_eq!(core::Pod::from(&workload), pod);
    }

    #[test]
    fn what_the_api_server_refuses_is_an_error() {
        let node = json!({"metadata": {"name": "n"}, "spec": {"taints": [{"key": "k", "effect": "Never"}]}});
        let error = Target::try_from(&from_value::<core::Node>(node).unwrap()).unwrap_err();
        assert_eq!((error.code, error.diagnostics[0].path.as_deref()), ("invalid", Some("spec.taints[0].effect")));
    }
}
