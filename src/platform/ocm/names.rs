//! The kinds, keys and effects.

use crate::model::Effect;
use crate::text::text;

pub(super) const GROUP: &str = "cluster.open-cluster-management.io/";

pub(super) const CLUSTER: &str = "ManagedCluster";
pub(super) const SET: &str = "ManagedClusterSet";
pub(super) const BINDING: &str = "ManagedClusterSetBinding";
pub(super) const PLACEMENT: &str = "Placement";
pub(super) const DECISION: &str = "PlacementDecision";

pub(super) const CLUSTER_API: &str = "cluster.open-cluster-management.io/v1";
pub(super) const SET_API: &str = "cluster.open-cluster-management.io/v1beta2";
pub(super) const PLACEMENT_API: &str = "cluster.open-cluster-management.io/v1beta1";

pub(super) const AVAILABLE: &str = "ManagedClusterConditionAvailable";
pub(super) const UNAVAILABLE: &str = "cluster.open-cluster-management.io/unavailable";
pub(super) const UNREACHABLE: &str = "cluster.open-cluster-management.io/unreachable";

pub(super) const SET_LABEL: &str = "cluster.open-cluster-management.io/clusterset";
pub(super) const PLACEMENT_LABEL: &str = "cluster.open-cluster-management.io/placement";
pub(super) const SCHEDULING_DISABLED: &str = "cluster.open-cluster-management.io/experimental-scheduling-disable";

pub(super) const EFFECTS: &[&str] = &["NoSelect", "PreferNoSelect", "NoSelectIfNew"];
pub(super) const NO_SELECT: Effect = Effect::Other(text!("NoSelect"));
pub(super) const NO_SELECT_IF_NEW: Effect = Effect::Other(text!("NoSelectIfNew"));
