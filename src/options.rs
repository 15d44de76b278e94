//! The clock and the switches that an answer depends on.

use crate::time::Instant;

/// What to assume about the present and the control planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The present. New taints carry it, and eviction times count from it.
    pub now: Instant,
    /// The controller manager's `Failover` gate. Off, no policy runs and Karmada evicts nothing.
    pub failover: bool,
    /// The webhook's `--allow-no-execute-taint-policy`. Off, a policy with a `NoExecute` taint is refused.
    pub allow_no_execute: bool,
    /// The controller manager's `--enable-no-execute-taint-eviction`. Off, `NoExecute` evicts nothing.
    pub evict_on_no_execute: bool,
    /// Whether a cluster may carry `PreferNoSchedule`. Off, it voids the update, as in Karmada today.
    pub allow_prefer_no_schedule: bool,
    /// Kubernetes' gate for the toleration operators `Lt` and `Gt`.
    pub comparison_operators: bool,
}

impl Options {
    /// Karmada as its API reference describes it, with every switch on, and Kubernetes with its default gates.
    pub const fn at(now: Instant) -> Self {
        Self {
            now,
            failover: true,
            allow_no_execute: true,
            evict_on_no_execute: true,
            allow_prefer_no_schedule: true,
            comparison_operators: false,
        }
    }
}
