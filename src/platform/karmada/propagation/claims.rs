//! Which policy claims a resource.

use std::cmp::Reverse;

use super::super::names::{CLUSTER_POLICY, CLUSTER_POLICY_NAME, POLICY, POLICY_NAME, POLICY_NAMESPACE};
use super::policy::{PropagationPolicy, ResourceSelector};
use super::resource::Propagated;
use crate::diagnostic::{Key, Ref};
use crate::eval::matching::selects_labels;
use crate::model::{Metadata, Operator, Subject, Workload};
use crate::text::Text;

/// A policy that matches a resource.
#[derive(Clone, Copy)]
pub(super) struct Claim<'p> {
    pub workload: &'p Workload,
    pub policy: &'p PropagationPolicy,
    /// Of its best selector: 2 by name, 1 by labels, 0 by kind alone.
    precision: u8,
}

impl<'p> Claim<'p> {
    /// Nothing unless the workload is a policy that matches the resource.
    pub fn of(workload: &'p Workload, resource: &Propagated) -> Option<Self> {
        let policy: &PropagationPolicy = workload.details.get()?;
        let precision = policy.resource_selectors.iter().filter_map(|selector| precision(selector, resource)).max();
        Some(Self { workload, policy, precision: precision.filter(|_| resource.is_seen_by(workload))? })
    }

    fn is_namespaced(self) -> bool {
        *self.workload.id.kind == *POLICY
    }

    pub fn id(self) -> Ref {
        let id = &self.workload.id;
        Ref { namespace: self.is_namespaced().then(|| id.namespace_or_default()), ..id.clone() }
    }

    /// Each part breaks the ties of the one before.
    fn rank(self) -> (bool, i64, u8, Reverse<&'p Text>) {
        (self.is_namespaced(), self.policy.priority, self.precision, Reverse(&self.workload.id.name))
    }

    /// Whether it would take the resource from `holder`, were the gate `PropagationPolicyPreemption` on.
    pub fn could_preempt(self, holder: Self) -> bool {
        let order = |claim: Self| (claim.is_namespaced(), claim.policy.priority);
        self.policy.preempts && order(self) > order(holder)
    }
}

/// With a name, the labels are ignored.
pub(super) fn precision(selector: &ResourceSelector, Propagated { id, metadata, .. }: &Propagated) -> Option<u8> {
    let is_elsewhere = !selector.namespace.is_empty() && id.namespace.as_ref() != Some(&selector.namespace);
    match &selector.labels {
        _ if selector.kind != id.kind || selector.api_version != metadata.api_version || is_elsewhere => None,
        _ if !selector.name.is_empty() => (selector.name == id.name).then_some(2),
        Some(labels) => selects_labels(labels, &metadata.labels).then_some(1),
        None => Some(0),
    }
}

/// A resource stays with its `holder` while that still matches. Otherwise the best claim wins.
pub(super) fn winner<'p>(claims: &[Claim<'p>], holder: Option<&Ref>) -> Option<Claim<'p>> {
    let held = claims.iter().find(|claim| holder.is_some_and(|holder| holder.key() == claim.workload.id.key()));
    held.or(claims.iter().max_by_key(|claim| claim.rank())).copied()
}

/// The policy that the annotations of a live resource or binding name.
pub(super) fn holder(Metadata { annotations, .. }: &Metadata, id: &Ref) -> Option<Ref> {
    let namespace = || annotations.get(POLICY_NAMESPACE).cloned().unwrap_or_else(|| id.namespace_or_default());
    let namespaced =
        annotations.get(POLICY_NAME).map(|name| Ref { namespace: Some(namespace()), ..Ref::new(POLICY, name) });
    namespaced.or_else(|| Some(Ref::new(CLUSTER_POLICY, annotations.get(CLUSTER_POLICY_NAME)?)))
}

/// No name has this mark, so a label can stand in the place of one.
fn label_as_name(key: &str, value: &str) -> Text {
    format!("{key}={value}").into()
}

/// What each of a policy's selectors reaches, by which policies are indexed. An empty part stands for any.
pub(super) fn scopes(policy: &Workload) -> Vec<Key> {
    let selectors = policy.details.get::<PropagationPolicy>().into_iter().flat_map(|own| &own.resource_selectors);
    let scope = |ResourceSelector { kind, namespace, name, labels, .. }: &ResourceSelector| {
        let namespace = if *policy.id.kind == *POLICY { policy.id.namespace_or_default() } else { namespace.clone() };
        let label =
            labels.iter().flatten().find_map(|wanted| match (&wanted.subject, &wanted.operator, &*wanted.values) {
                (Subject::Label(key), Operator::In, [value]) if name.is_empty() => Some(label_as_name(key, value)),
                _ => None,
            });
        Key { kind: kind.clone(), namespace, name: label.unwrap_or_else(|| name.clone()) }
    };
    selectors.map(scope).collect()
}

/// The scopes that reach one resource.
pub(super) fn scopes_reaching(Propagated { id, metadata, .. }: &Propagated) -> Vec<Key> {
    let labels = metadata.labels.iter().map(|(key, value)| label_as_name(key, value));
    let in_both = |name: Text| {
        [id.namespace_or_default(), Text::default()].map(|namespace| Key {
            kind: id.kind.clone(),
            namespace,
            name: name.clone(),
        })
    };
    [Text::default(), id.name.clone()].into_iter().chain(labels).flat_map(in_both).collect()
}

pub(super) fn is_one_resource(scope: &Key) -> bool {
    !scope.name.is_empty() && !scope.name.contains('=') && !scope.namespace.is_empty()
}
