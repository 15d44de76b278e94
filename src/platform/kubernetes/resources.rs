//! The objects that a pod's placement depends on, beside nodes.

use super::names::{CLAIM, NAMESPACE, RUNTIME_CLASS, VOLUME};
use crate::collections::HashMap;
use crate::diagnostic::Key;
use crate::model::{Detail, Resource, ResourceList, Selector, Toleration};
use crate::text::Text;

/// What a Namespace's annotations say. One that does not parse is an error with its key.
#[derive(Debug)]
pub(super) struct Namespace {
    pub default_tolerations: Result<Vec<Toleration>, &'static str>,
    pub whitelist: Result<Vec<Toleration>, &'static str>,
    pub node_selector: Result<Selector, &'static str>,
}

#[derive(Debug)]
pub(super) struct RuntimeClass {
    /// The node selector and tolerations of its `scheduling`.
    pub scheduling: Option<(Selector, Vec<Toleration>)>,
    pub overhead: ResourceList,
}

#[derive(Debug)]
pub(super) struct Claim {
    /// Absent until it is bound.
    pub volume_name: Option<Text>,
    pub access_modes: Vec<Text>,
}

#[derive(Debug)]
pub(super) struct Volume {
    /// The terms of its required node affinity.
    pub node_affinity: Option<Vec<Selector>>,
}

impl Detail for Namespace {}
impl Detail for RuntimeClass {}
impl Detail for Claim {}
impl Detail for Volume {}

/// Finds an object by its key.
pub(super) type Lookup<'a, 'w> = &'a dyn Fn(&Key) -> Option<&'w Resource>;

/// Those of the four kinds.
pub(super) fn index(resources: &[Resource]) -> HashMap<Key, &Resource> {
    let is_ours = |resource: &&Resource| [NAMESPACE, RUNTIME_CLASS, CLAIM, VOLUME].contains(&&*resource.id.kind);
    resources.iter().filter(is_ours).map(|resource| (resource.id.key(), resource)).collect()
}
