//! The options as JavaScript passes them and a snapshot stores them.

use serde::{Deserialize, Serialize};

use super::switches::{AdmissionPlugins, DEFAULT_TOLERATION_SECONDS, KarmadaVersion, Options};
use crate::time::Instant;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Instant>,
    pub karmada: Option<KarmadaSettings>,
    pub kubernetes: Option<KubernetesSettings>,
}

impl Settings {
    /// With every field, so that its keys are the known ones.
    #[cfg(all(feature = "wasm", target_arch = "wasm32"))]
    pub fn example() -> Self {
        let mut options = Options::at(Instant::default());
        options.karmada_version.major = 1;
        options.admission_plugins.pod_node_selector = true;
        options.default_not_ready_seconds = 0;
        Self { now: Some(options.now), ..options.settings() }
    }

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
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<KarmadaVersion>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct KubernetesSettings {
    comparison_operators: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    admission_plugins: Option<Vec<Plugin>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default_toleration_seconds: Option<DefaultSeconds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Plugin {
    ExtendedResourceToleration,
    PodTolerationRestriction,
    PodNodeSelector,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct DefaultSeconds {
    not_ready: Option<i64>,
    unreachable: Option<i64>,
}

impl Options {
    /// With what `settings` gives in place of what these have.
    pub(crate) fn with(self, settings: &Settings) -> Self {
        let karmada = settings.karmada.clone().unwrap_or_default();
        let kubernetes = settings.kubernetes.clone().unwrap_or_default();
        let seconds = kubernetes.default_toleration_seconds.unwrap_or_default();
        let plugins = kubernetes.admission_plugins.map(|on| AdmissionPlugins {
            extended_resource_toleration: on.contains(&Plugin::ExtendedResourceToleration),
            pod_toleration_restriction: on.contains(&Plugin::PodTolerationRestriction),
            pod_node_selector: on.contains(&Plugin::PodNodeSelector),
        });
        Self {
            karmada_version: karmada.version.unwrap_or(self.karmada_version),
            admission_plugins: plugins.unwrap_or(self.admission_plugins),
            default_not_ready_seconds: seconds.not_ready.unwrap_or(self.default_not_ready_seconds),
            default_unreachable_seconds: seconds.unreachable.unwrap_or(self.default_unreachable_seconds),
            now: settings.now.unwrap_or(self.now),
            failover: karmada.failover.unwrap_or(self.failover),
            allow_no_execute: karmada.allow_no_execute.unwrap_or(self.allow_no_execute),
            evict_on_no_execute: karmada.evict_on_no_execute.unwrap_or(self.evict_on_no_execute),
            allow_prefer_no_schedule: karmada.allow_prefer_no_schedule.unwrap_or(self.allow_prefer_no_schedule),
            comparison_operators: kubernetes.comparison_operators.unwrap_or(self.comparison_operators),
        }
    }

    /// All but the clock. Those that are no switches are left out while they have their defaults.
    pub(crate) fn settings(&self) -> Settings {
        let plugins = [
            (self.admission_plugins.extended_resource_toleration, Plugin::ExtendedResourceToleration),
            (self.admission_plugins.pod_toleration_restriction, Plugin::PodTolerationRestriction),
            (self.admission_plugins.pod_node_selector, Plugin::PodNodeSelector),
        ];
        let plugins: Vec<_> = plugins.into_iter().filter_map(|(is_on, plugin)| is_on.then_some(plugin)).collect();
        let seconds = [self.default_not_ready_seconds, self.default_unreachable_seconds];
        let [not_ready, unreachable] = seconds.map(Some);
        Settings {
            now: None,
            karmada: Some(KarmadaSettings {
                failover: Some(self.failover),
                allow_no_execute: Some(self.allow_no_execute),
                evict_on_no_execute: Some(self.evict_on_no_execute),
                allow_prefer_no_schedule: Some(self.allow_prefer_no_schedule),
                version: Some(self.karmada_version).filter(|version| *version != KarmadaVersion::NEWEST),
            }),
            kubernetes: Some(KubernetesSettings {
                comparison_operators: Some(self.comparison_operators),
                admission_plugins: Some(plugins).filter(|plugins| !plugins.is_empty()),
                default_toleration_seconds: (seconds != [DEFAULT_TOLERATION_SECONDS; 2])
                    .then_some(DefaultSeconds { not_ready, unreachable }),
            }),
        }
    }
}
