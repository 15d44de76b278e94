//! The options themselves.

use serde::{Deserialize, Serialize};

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
    /// The release of Karmada whose scheduling to follow.
    pub karmada_version: KarmadaVersion,
    /// Kubernetes' admission plugins that are off by default.
    pub admission_plugins: AdmissionPlugins,
    /// The API server's `--default-not-ready-toleration-seconds`.
    pub default_not_ready_seconds: i64,
    /// The API server's `--default-unreachable-toleration-seconds`.
    pub default_unreachable_seconds: i64,
}

/// A release of Karmada. It reads and prints as `1.14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KarmadaVersion {
    pub major: u16,
    pub minor: u16,
}

impl KarmadaVersion {
    /// Stands for the main branch, which the rules follow.
    pub const NEWEST: Self = Self::new(u16::MAX, 0);

    pub const fn new(major: u16, minor: u16) -> Self {
        Self { major, minor }
    }

    /// A `v` before it and a patch number after it are allowed.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.trim_start_matches('v').split('.').map(|number| number.parse().ok());
        Some(Self::new(numbers.next()??, numbers.next()??))
    }
}

impl std::fmt::Display for KarmadaVersion {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}.{}", self.major, self.minor)
    }
}

impl Serialize for KarmadaVersion {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for KarmadaVersion {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("expected a version like 1.14"))
    }
}

/// Which of them are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AdmissionPlugins {
    pub extended_resource_toleration: bool,
    pub pod_toleration_restriction: bool,
    pub pod_node_selector: bool,
}

pub(super) const DEFAULT_TOLERATION_SECONDS: i64 = 300;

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
            karmada_version: KarmadaVersion::NEWEST,
            admission_plugins: AdmissionPlugins {
                extended_resource_toleration: false,
                pod_toleration_restriction: false,
                pod_node_selector: false,
            },
            default_not_ready_seconds: DEFAULT_TOLERATION_SECONDS,
            default_unreachable_seconds: DEFAULT_TOLERATION_SECONDS,
        }
    }

    /// For questions about what policies would do, whether or not they are switched on.
    pub(crate) fn with_policies_on(self) -> Self {
        Self { failover: true, ..self }
    }

    /// For an object that a real server has admitted, whose switches may be other than these.
    pub(crate) fn admitting_all(self) -> Self {
        Self { allow_no_execute: true, comparison_operators: true, ..self }
    }
}
