//! What only this platform reads of a cluster.

use crate::model::{Detail, Target};

/// The hub waits for so many leases before it takes a silent cluster as `Unknown`.
const MISSED_LEASES: i64 = 5;
const DEFAULT_LEASE_SECONDS: i64 = 60;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ClusterDetails {
    pub is_deleting: bool,
    /// 0 stands for the default.
    pub lease_duration_seconds: i64,
}

impl Detail for ClusterDetails {}

impl ClusterDetails {
    pub fn of(cluster: &Target) -> Self {
        cluster.details.get().copied().unwrap_or_default()
    }

    /// From a cluster's last renewal of its lease until the hub notices that it is silent.
    pub fn grace_seconds(self) -> i64 {
        let seconds =
            if self.lease_duration_seconds == 0 { DEFAULT_LEASE_SECONDS } else { self.lease_duration_seconds };
        seconds.saturating_mul(MISSED_LEASES)
    }
}
