//! Karmada's names for its kinds and conditions.

use crate::model::READY;

pub(super) const CLUSTER: &str = "Cluster";
pub(super) const TAINT_POLICY: &str = "ClusterTaintPolicy";

pub(super) const CLUSTER_API: &str = "cluster.karmada.io/v1alpha1";
pub(super) const POLICY_API: &str = "policy.karmada.io/v1alpha1";
pub(super) const WORK_API: &str = "work.karmada.io/v1alpha2";

/// The condition types that Karmada itself writes.
pub(super) const CONDITIONS: &[&str] = &[READY, "CompleteAPIEnablements", "ServiceDomainNameResolutionReady"];
