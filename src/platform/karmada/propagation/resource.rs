//! Any object, as something to propagate.

use super::super::super::kubernetes::template::Template;
use super::super::super::workload_controller::MADE_UP_UID;
use super::super::binding::{Binding, MOST_REPLICAS};
use super::super::names::{BINDING, CLUSTER_BINDING, CLUSTER_POLICY};
use super::policy::PropagationPolicy;
use crate::diagnostic::Ref;
use crate::model::{Metadata, Object, Resource, Unread, Workload};
use crate::position::Site;

/// Of any other kind, an object that names no namespace is taken to be in `default`.
const CLUSTER_SCOPED: &[&str] = &[
    "APIService",
    "ClusterIssuer",
    "ClusterRole",
    "ClusterRoleBinding",
    "CustomResourceDefinition",
    "IngressClass",
    "MutatingWebhookConfiguration",
    "Namespace",
    "PersistentVolume",
    "PriorityClass",
    "RuntimeClass",
    "StorageClass",
    "ValidatingWebhookConfiguration",
];

/// With a namespace for just the kinds that have one.
pub(super) fn qualified(id: &Ref) -> Ref {
    Ref { namespace: (!CLUSTER_SCOPED.contains(&&*id.kind)).then(|| id.namespace_or_default()), ..id.clone() }
}

/// Karmada calls it a resource template.
pub(super) struct Propagated<'o> {
    pub id: Ref,
    pub site: Site,
    pub metadata: &'o Metadata,
    /// For a kind that has pods.
    pub template: Option<Template>,
    /// It may have replicas that only an interpreter could read.
    pub is_opaque: bool,
}

impl<'o> Propagated<'o> {
    pub fn of(object: &'o Object) -> Option<Self> {
        object.as_workload().and_then(Self::of_workload).or_else(|| Self::of_resource(object.as_resource()?))
    }

    pub fn of_workload(workload @ Workload { id, site, metadata, .. }: &'o Workload) -> Option<Self> {
        let is_opaque = Template::is_custom(workload);
        let template = Some(Template::of(workload)?).filter(|_| !is_opaque);
        Some(Self { id: qualified(id), site: *site, metadata, template, is_opaque })
    }

    /// Karmada's own objects are never propagated.
    pub fn of_resource(Resource { id, site, metadata, details, .. }: &'o Resource) -> Option<Self> {
        let is_opaque = details.get::<Unread>().is_some_and(|unread| unread.looks_like_workload);
        let is_own = metadata.api_version.contains(".karmada.io/");
        (!is_own).then(|| Self { id: qualified(id), site: *site, metadata, template: None, is_opaque })
    }

    /// Karmada's own namespaces, and those of the default `--skipped-propagating-namespaces`.
    pub fn is_skipped(&self) -> bool {
        let namespace = self.id.namespace.as_deref().unwrap_or_default();
        matches!(namespace, "karmada-system" | "karmada-cluster")
            || namespace.starts_with("karmada-es-")
            || namespace.starts_with("kube-")
    }

    pub fn is_seen_by(&self, Workload { id: policy, .. }: &Workload) -> bool {
        let is_within = *policy.kind == *CLUSTER_POLICY || self.id.namespace == Some(policy.namespace_or_default());
        is_within && !self.is_skipped()
    }

    pub fn binding_id(&self) -> Ref {
        let Ref { kind, name, namespace } = &self.id;
        let name = format!("{}-{}", name.replace(':', "."), kind.to_ascii_lowercase());
        Ref {
            namespace: namespace.clone(),
            ..Ref::new(if namespace.is_some() { BINDING } else { CLUSTER_BINDING }, &name)
        }
    }

    /// The binding with what it takes from this resource and its policy.
    pub fn bind(&self, old: &Binding, policy: &PropagationPolicy, is_just_written: bool) -> Binding {
        let Metadata { api_version, uid, .. } = self.metadata;
        let mut binding = Binding { resource: Some(self.id.clone()), api_version: api_version.clone(), ..old.clone() };
        if binding.uid.is_empty() && !uid.starts_with(MADE_UP_UID) {
            binding.uid = uid.clone();
        }
        if let Some(template) = &self.template {
            (binding.replicas, binding.requests) =
                (template.replicas.map(|replicas| replicas.min(MOST_REPLICAS)), template.requests.clone());
        }
        if is_just_written || !policy.is_lazy || old.placement.is_none() {
            binding.placement = Some(policy.placement.clone());
        }
        binding.fill_in_replicas();
        binding
    }
}
