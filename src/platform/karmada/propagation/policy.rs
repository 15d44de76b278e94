//! What a PropagationPolicy or ClusterPropagationPolicy says.

use std::sync::Arc;

use super::super::placement::{NameList, Placement};
use crate::model::{Detail, Selector};
use crate::position::Site;
use crate::text::Text;

#[derive(Debug)]
pub(in super::super) struct PropagationPolicy {
    pub resource_selectors: Vec<ResourceSelector>,
    pub priority: i64,
    /// `preemption: Always`.
    pub preempts: bool,
    pub propagates_dependencies: bool,
    /// `activationPreference: Lazy`: a change reaches a binding only when its resource is next written.
    pub is_lazy: bool,
    pub placement: Arc<Placement>,
    pub name_lists: Vec<NameList>,
}

impl Detail for PropagationPolicy {}

/// The namespace and the name are empty where it gives none.
#[derive(Clone, Debug)]
pub(in super::super) struct ResourceSelector {
    pub api_version: Text,
    pub kind: Text,
    pub namespace: Text,
    pub name: Text,
    pub labels: Option<Selector>,
    pub site: Site,
}
