//! What only Kubernetes reads of a pod or a template.

use crate::model::Detail;

#[derive(Clone, Debug, Default)]
pub(super) struct PodDetails {
    pub host_network: bool,
    /// Read from `kubectl describe`, which shows no affinity.
    pub is_described: bool,
}

impl Detail for PodDetails {}
