//! The clock and the switches that an answer depends on.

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

    /// For questions about what policies would do, whether or not they are switched on.
    pub(crate) fn with_policies_on(self) -> Self {
        Self { failover: true, ..self }
    }

    /// With what `settings` gives in place of what these have.
    pub(crate) fn with(self, settings: &Settings) -> Self {
        let karmada = settings.karmada.clone().unwrap_or_default();
        let kubernetes = settings.kubernetes.clone().unwrap_or_default();
        Self {
            now: settings.now.unwrap_or(self.now),
            failover: karmada.failover.unwrap_or(self.failover),
            allow_no_execute: karmada.allow_no_execute.unwrap_or(self.allow_no_execute),
            evict_on_no_execute: karmada.evict_on_no_execute.unwrap_or(self.evict_on_no_execute),
            allow_prefer_no_schedule: karmada.allow_prefer_no_schedule.unwrap_or(self.allow_prefer_no_schedule),
            comparison_operators: kubernetes.comparison_operators.unwrap_or(self.comparison_operators),
        }
    }

    /// For an object that a real server has admitted, whose switches may be other than these.
    pub(crate) fn admitting_all(self) -> Self {
        Self { allow_no_execute: true, comparison_operators: true, ..self }
    }

    /// All but the clock.
    pub(crate) fn settings(&self) -> Settings {
        Settings {
            now: None,
            karmada: Some(KarmadaSettings {
                failover: Some(self.failover),
                allow_no_execute: Some(self.allow_no_execute),
                evict_on_no_execute: Some(self.evict_on_no_execute),
                allow_prefer_no_schedule: Some(self.allow_prefer_no_schedule),
            }),
            kubernetes: Some(KubernetesSettings { comparison_operators: Some(self.comparison_operators) }),
        }
    }
}

/// The options as JavaScript passes them and a snapshot stores them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Instant>,
    pub karmada: Option<KarmadaSettings>,
    pub kubernetes: Option<KubernetesSettings>,
}

impl Settings {
    /// The first of the switches that every snapshot has, and that these lack.
    pub fn first_unset(&self) -> Option<&'static str> {
        let karmada = self.karmada.clone().unwrap_or_default();
        let switches = [
            ("karmada.failover", karmada.failover),
            ("karmada.allowNoExecute", karmada.allow_no_execute),
            ("karmada.evictOnNoExecute", karmada.evict_on_no_execute),
            ("karmada.allowPreferNoSchedule", karmada.allow_prefer_no_schedule),
            ("kubernetes.comparisonOperators", self.kubernetes.clone().unwrap_or_default().comparison_operators),
        ];
        switches.iter().find(|(_, switch)| switch.is_none()).map(|(path, _)| *path)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct KarmadaSettings {
    failover: Option<bool>,
    allow_no_execute: Option<bool>,
    evict_on_no_execute: Option<bool>,
    allow_prefer_no_schedule: Option<bool>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct KubernetesSettings {
    comparison_operators: Option<bool>,
}
