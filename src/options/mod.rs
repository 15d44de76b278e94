//! The clock and the switches that an answer depends on, in the shape that JavaScript passes and a snapshot stores.

mod karmada;
mod kubernetes;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use karmada::{KarmadaOptions, KarmadaVersion};
pub use kubernetes::{AdmissionPlugins, DefaultTolerationSeconds, KubernetesOptions};

use crate::time::Instant;

/// What to assume about the present and the control planes, and how much to return. Only the assumptions serialize.
///
/// ```
/// use kubetaint::{Instant, Options};
///
/// let mut options = Options::at(Instant::default());
/// options.karmada.failover = Some(false);
/// let json = r#"{"now": "1970-01-01T00:00:00Z", "karmada": {"failover": false}}"#;
/// assert_eq!(serde_json::from_str::<Options>(json).unwrap(), options);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// The present. New taints carry it, and eviction times count from it.
    pub now: Instant,
    #[serde(default)]
    pub karmada: KarmadaOptions,
    #[serde(default)]
    pub kubernetes: KubernetesOptions,
    /// Makes [`check`](crate::check) list every diagnostic, with no limit. A tool that applies fixes needs them all.
    #[serde(skip)]
    pub all_diagnostics: bool,
    /// Makes [`inspect`](crate::inspect) give the `manifest` of each object.
    #[serde(skip)]
    pub manifests: bool,
    /// Makes [`what_if`](crate::what_if) and [`what_if_each`](crate::what_if_each) give the `remedies` of each app.
    #[serde(skip)]
    pub remedies: bool,
    /// Tells [`diff`](crate::diff) that each side has all its apps and policies, so that it borrows none.
    #[serde(skip)]
    pub whole: bool,
    /// Objects are read with their digests.
    #[serde(skip)]
    pub(crate) digests: bool,
}

/// The switches that every snapshot has, as JSON pointers. Other options are stored only where they are not the default.
const ALWAYS_STORED: [&str; 5] = [
    "/karmada/failover",
    "/karmada/allowNoExecute",
    "/karmada/evictOnNoExecute",
    "/karmada/allowPreferNoSchedule",
    "/kubernetes/comparisonOperators",
];

impl Options {
    /// Nothing stated about Karmada, and Kubernetes with its default gates.
    pub const fn at(now: Instant) -> Self {
        Self {
            now,
            karmada: KarmadaOptions::DEFAULT,
            kubernetes: KubernetesOptions::DEFAULT,
            all_diagnostics: false,
            manifests: false,
            remedies: false,
            whole: false,
            digests: false,
        }
    }

    /// For questions about what policies would do, whether or not they are switched on.
    pub(crate) fn with_policies_on(mut self) -> Self {
        self.karmada.failover = Some(true);
        self
    }

    /// For an object that a real server has admitted, whose switches may be other than these.
    pub(crate) fn admitting_all(mut self) -> Self {
        self.karmada.allow_no_execute = Some(true);
        self.kubernetes.comparison_operators = true;
        self
    }

    /// Options that serialize with every key, against which the keys of a caller are checked.
    #[cfg(all(feature = "wasm", target_arch = "wasm32"))]
    pub(crate) fn with_every_key() -> Self {
        let mut options = Self::at(Instant::default());
        options.karmada.version.major = 1;
        options.kubernetes.admission_plugins.pod_node_selector = true;
        options.kubernetes.default_toleration_seconds.not_ready = 0;
        options
    }

    /// The options as a snapshot stores them, which is without the clock.
    pub(crate) fn to_stored(self) -> Value {
        json!({"karmada": self.karmada, "kubernetes": self.kubernetes})
    }

    /// Reads the options of a snapshot. The error is the path of the missing or damaged field.
    pub(crate) fn from_stored(mut stored: Value, now: Instant) -> Result<Self, String> {
        if let Some(missing) = ALWAYS_STORED.iter().find(|pointer| stored.pointer(pointer).is_none()) {
            return Err(format!("options{}", missing.replace('/', ".")));
        }
        json_patch::merge(&mut stored, &json!({"now": now}));
        let options: Self =
            serde_path_to_error::deserialize(&stored).map_err(|error| format!("options.{}", error.path()))?;
        Ok(Self { now, ..options })
    }
}
