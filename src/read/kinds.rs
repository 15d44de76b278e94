//! What a document is, from its `kind` or else from its shape.

use super::decode::{Layout, machine, placement, pod, policy};
use super::syntax::tree::{Kind, Node};
use crate::diagnostic::spelling;
use crate::model::{NODE_CONDITIONS, Platform, Policy, READY};

pub(super) const TABLE_LACKS: &str = "a table shows neither conditions nor taints";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Machine(Platform),
    Policy,
    Workload(Platform),
}

/// A kind that we read.
pub(super) struct Known {
    pub kind: &'static str,
    pub api_version: &'static str,
    /// Whether no other API group has a kind of this name.
    pub unique: bool,
    pub role: Role,
    pub layout: &'static Layout,
}

const CLUSTER: Known = Known {
    kind: "Cluster",
    api_version: "cluster.karmada.io/v1alpha1",
    unique: false,
    role: Role::Machine(Platform::Karmada),
    layout: &machine::CLUSTER,
};
const NODE: Known = Known {
    kind: "Node",
    api_version: "v1",
    unique: false,
    role: Role::Machine(Platform::Kubernetes),
    layout: &machine::NODE,
};
const POLICY: Known = Known {
    kind: Policy::KIND,
    api_version: "policy.karmada.io/v1alpha1",
    unique: true,
    role: Role::Policy,
    layout: &policy::LAYOUT,
};
const POD: Known = pods("Pod", "v1", &pod::POD);
const KNOWN: &[Known] = &[
    CLUSTER,
    NODE,
    POLICY,
    POD,
    pods("Deployment", "apps/v1", &pod::TEMPLATE),
    pods("ReplicaSet", "apps/v1", &pod::TEMPLATE),
    pods("StatefulSet", "apps/v1", &pod::TEMPLATE),
    pods("DaemonSet", "apps/v1", &pod::TEMPLATE),
    pods("Job", "batch/v1", &pod::TEMPLATE),
    pods("CronJob", "batch/v1", &pod::CRON_JOB),
    placed("PropagationPolicy", POLICY.api_version),
    placed("ClusterPropagationPolicy", POLICY.api_version),
    placed("ResourceBinding", "work.karmada.io/v1alpha2"),
    placed("ClusterResourceBinding", "work.karmada.io/v1alpha2"),
];

const fn pods(kind: &'static str, api_version: &'static str, layout: &'static Layout) -> Known {
    Known { kind, api_version, unique: false, role: Role::Workload(Platform::Kubernetes), layout }
}

const fn placed(kind: &'static str, api_version: &'static str) -> Known {
    Known { kind, api_version, unique: false, role: Role::Workload(Platform::Karmada), layout: &placement::LAYOUT }
}

fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// The kind that an object is or was meant to be. A `Cluster` of Cluster API is none of ours.
pub(super) fn find(kind: &str, api_version: &str) -> Option<&'static Known> {
    if let Some(known) = KNOWN.iter().find(|known| known.kind == kind && known.api_version == api_version) {
        return Some(known);
    }
    KNOWN.iter().find(|known| {
        let (ours, theirs) = (group(known.api_version), group(api_version));
        let same_group =
            ours == theirs || (ours.ends_with("karmada.io") && spelling::nearest_of(theirs, &[ours]).is_some());
        let is_near =
            spelling::nearest_of(kind, &[known.kind]).is_some() || (known.unique && kind.ends_with("TaintPolicy"));
        let misspelt = same_group && !api_version.is_empty() && is_near;
        let same_group = same_group || (ours.ends_with("karmada.io") && theirs.ends_with(".karmada.io"));
        misspelt || (known.kind.eq_ignore_ascii_case(kind) && (known.unique || same_group || theirs.is_empty()))
    })
}

/// The kind of an object that names none, as client libraries return them and people cut them out.
pub(super) fn guess(object: Node) -> Option<&'static Known> {
    let has = |paths: &[&str]| paths.iter().any(|path| object.at(path).is_some());
    if has(&["spec.addOnConditions", "spec.removeOnConditions", "spec.targetClusters"]) {
        Some(&POLICY)
    } else if has(&["spec.containers"]) {
        Some(&POD)
    } else if has(&["spec.template", "spec.jobTemplate", "spec.resource", "spec.placement"]) {
        None
    } else if looks_like_cluster(object) {
        Some(&CLUSTER)
    } else if has(&["spec.unschedulable", "spec.podCIDR", "status.nodeInfo"]) {
        Some(&NODE)
    } else {
        Some(by_conditions(&mut object.at("status.conditions")?.children()))
    }
}

fn looks_like_cluster(object: Node) -> bool {
    object.at("spec.syncMode").is_some() || object.text_at("apiVersion") == CLUSTER.api_version
}

/// Whether the object has a sign of the kind that was guessed. With none, the guess is Cluster.
pub(super) fn is_sure(object: Node, guessed: &Known) -> bool {
    guessed.role != CLUSTER.role || looks_like_cluster(object)
}

/// A bare status is a cluster's, unless its conditions are ones that only a kubelet writes.
pub(super) fn by_conditions(conditions: &mut dyn Iterator<Item = Node>) -> &'static Known {
    for condition in conditions {
        let (name, reason) = (condition.text_at("type"), condition.text_at("reason"));
        let of_node = name != READY && NODE_CONDITIONS.contains(&name);
        if of_node
            || condition.get("lastHeartbeatTime").is_some()
            || reason.starts_with("Kubelet")
            || reason.starts_with("NodeStatus")
        {
            return &NODE;
        }
    }
    &CLUSTER
}

pub(super) fn is_condition(node: Node) -> bool {
    let is_word = |name| node.get(name).is_some_and(|value| !matches!(value.kind(), Kind::Map | Kind::List));
    is_word("type") && is_word("status") && node.get("kind").is_none()
}

pub(super) fn is_dashboard_summary(object: Node) -> bool {
    ["objectMeta", "listMeta", "data.objectMeta", "data.listMeta"].iter().any(|path| object.at(path).is_some())
}
