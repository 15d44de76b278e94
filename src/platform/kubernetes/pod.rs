//! What only Kubernetes reads of a pod or a template.

use std::sync::{Arc, LazyLock};

use crate::diagnostic::Ref;
use crate::eval::Tolerations;
use crate::eval::matching::selects_labels;
use crate::model::{Detail, Labels, ResourceList, Selector, Workload};
use crate::text::Text;
use crate::time::Instant;

#[derive(Clone, Debug, Default)]
pub(super) struct PodDetails {
    /// Absent when it has none of these fields.
    pub spec: Option<Arc<PodSpec>>,
    /// For a kind with a template.
    pub controller: Option<Arc<Controller>>,
    pub phase: Phase,
    /// Its `Ready` condition is there, and is not `True`.
    pub is_unready: bool,
    /// Its `PodScheduled` condition says that the scheduler has tried it, and found no node.
    pub is_unschedulable: bool,
    /// Its `status.startTime`, by which preemption breaks ties.
    pub started: Option<Instant>,
    /// It stands for a static pod, which the kubelet runs from a file.
    pub is_mirror: bool,
    /// It has a finalizer other than that of the Job controller.
    pub has_finalizer: bool,
    /// Its controller is of another API group than the built-in kinds, whose name it may share.
    pub has_foreign_owner: bool,
    /// Read from `kubectl describe`, which shows no affinity.
    pub is_described: bool,
    /// Its tolerations after admission, where they depend on other objects.
    pub admitted: Option<Arc<Tolerations>>,
}

impl Detail for PodDetails {}

impl PodDetails {
    /// A value of the model has the defaults.
    pub fn of(workload: &Workload) -> &Self {
        static NONE: LazyLock<PodDetails> = LazyLock::new(PodDetails::default);
        workload.details.get::<Self>().unwrap_or_else(|| &NONE)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// It has no status, so it runs if it names a node.
    #[default]
    Unreported,
    Pending,
    Running,
    /// `Succeeded` or `Failed`.
    Finished,
}

/// What decides a pod's node, beyond its tolerations, node selector and node affinity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PodSpec {
    pub host_network: bool,
    /// What it holds of a node, without the overhead. For a pod that is being resized, its status counts too.
    pub requests: ResourceList,
    /// How many containers and init containers it has. A pod with more than its template was given some on admission.
    pub containers: usize,
    pub overhead: ResourceList,
    /// The sum over the containers that keep running, which quotas count.
    pub limits: ResourceList,
    /// The first field for which Pod Security refuses it, at the levels `baseline` and `restricted`.
    pub violations: [Option<&'static str>; 2],
    /// The features that its node must declare.
    pub features: Vec<&'static str>,
    /// It asks for CPU or memory, or limits them, so it is not `BestEffort`.
    pub is_burstable: bool,
    pub host_ports: Vec<HostPort>,
    pub runtime_class: Option<Text>,
    /// The terms of its required affinity to other pods.
    pub affinity: Vec<PodTerm>,
    /// The terms of its required anti-affinity.
    pub anti_affinity: Vec<PodTerm>,
    /// The constraints with `DoNotSchedule`.
    pub spread: Vec<Spread>,
    pub scheduling_gates: Vec<Text>,
    /// Its `schedulerName`, unless that is the default one.
    pub scheduler: Option<Text>,
    /// It has `resourceClaims`.
    pub claims_devices: bool,
    pub has_host_path: bool,
    pub has_empty_dir: bool,
    /// It names a disk in a volume of its own, with no claim.
    pub has_inline_disk: bool,
    /// Admission fills this in from the PriorityClass.
    pub priority: Option<i64>,
    pub priority_class: Option<Text>,
    pub never_preempts: bool,
    /// The names of its PersistentVolumeClaims.
    pub claims: Vec<Text>,
    /// It has a generic ephemeral volume, which is made anew for each pod.
    pub has_ephemeral_volume: bool,
    /// The ConfigMaps, Secrets, ServiceAccount and claims that it uses. Not read for a pod that has an owner.
    pub dependencies: Vec<Ref>,
}

impl PodSpec {
    pub fn of(workload: &Workload) -> &Self {
        static NONE: LazyLock<PodSpec> = LazyLock::new(PodSpec::default);
        PodDetails::of(workload).spec.as_deref().unwrap_or_else(|| &NONE)
    }

    /// A DeviceClass can serve an extended resource.
    pub fn may_use_devices(&self) -> bool {
        self.claims_devices || self.requests.iter().any(|(name, _)| name.contains('/'))
    }

    /// What one pod takes of a node.
    pub fn needs(&self) -> ResourceList {
        let mut needs = self.requests.clone();
        needs.add(&self.overhead, 1);
        needs
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HostPort {
    pub port: Text,
    pub protocol: Text,
    /// Absent for every address.
    pub address: Option<Text>,
}

impl HostPort {
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let shares_address = self.address.is_none() || other.address.is_none() || self.address == other.address;
        self.port == other.port && self.protocol == other.protocol && shares_address
    }
}

/// Some pods, and the node label whose values divide the nodes into domains.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PodTerm {
    pub topology_key: Text,
    /// Absent, it selects no pod.
    pub selector: Option<Selector>,
    /// The pods must have the same values of these labels as the pod in hand.
    pub match_label_keys: Vec<Text>,
    /// The pods must have other values of these labels than the pod in hand.
    pub mismatch_label_keys: Vec<Text>,
    /// With none of these and no `namespace_selector`, the term is about the pod's own namespace.
    pub namespaces: Vec<Text>,
    pub namespace_selector: Option<Selector>,
}

impl PodTerm {
    /// Whether it counts pods with those labels.
    pub fn is_about(&self, labels: &Labels) -> bool {
        self.selector.as_ref().is_some_and(|selector| selects_labels(selector, labels))
    }
}

/// One of `topologySpreadConstraints`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spread {
    pub term: PodTerm,
    pub max_skew: usize,
    pub min_domains: usize,
    pub honors_affinity: bool,
    pub honors_taints: bool,
}

/// Whose controller makes the pods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Maker {
    #[default]
    BuiltIn,
    /// That of another kind with a pod template, such as a Rollout.
    Template,
    /// An operator, which writes the template itself.
    Operator,
}

/// What a kind with a template says about its pods.
#[derive(Clone, Debug, Default)]
pub(super) struct Controller {
    pub maker: Maker,
    /// It serves only while more than half of its replicas do.
    pub needs_majority: bool,
    /// The topology keys of its preferred anti-affinity and its loose spread, which guarantee nothing.
    pub prefers_apart: Vec<Text>,
    /// `replicas`, or a Job's `parallelism`.
    pub replicas: Option<u64>,
    /// Of the template.
    pub labels: Labels,
    pub selector: Selector,
    /// A StatefulSet's `podManagementPolicy` is `Parallel`.
    pub is_parallel: bool,
    pub first_ordinal: u64,
    /// The names of a StatefulSet's `volumeClaimTemplates`.
    pub claim_templates: Vec<Text>,
    /// A Job's `podReplacementPolicy` is `Failed`.
    pub replaces_only_failed: bool,
    /// What is left of a Job's `backoffLimit`, if an eviction counts towards it.
    pub backoff_limit: Option<u64>,
    /// A Job's `podFailurePolicy` answers an eviction with `FailJob`.
    pub fails_on_eviction: bool,
    /// What an eviction does to a Job depends on exit codes, other conditions or the failures of each index.
    pub has_unchecked_failures: bool,
    pub completions: Option<u64>,
    pub succeeded: u64,
    /// Of the containers of a Deployment that run a part of Karmada, whose switches they show.
    pub command_lines: Vec<Vec<Text>>,
    /// A Job that is suspended, or has finished.
    pub is_idle: bool,
}

impl Controller {
    pub fn of(workload: &Workload) -> &Self {
        static NONE: LazyLock<Controller> = LazyLock::new(Controller::default);
        PodDetails::of(workload).controller.as_deref().unwrap_or_else(|| &NONE)
    }

    /// How many pods it keeps running.
    pub fn wanted(&self) -> u64 {
        let left = self.completions.map_or(u64::MAX, |all| all.saturating_sub(self.succeeded));
        if self.is_idle { 0 } else { self.at_once().min(left) }
    }

    /// The most that it ever runs.
    pub fn at_once(&self) -> u64 {
        self.replicas.unwrap_or(1).min(self.completions.unwrap_or(u64::MAX))
    }

    /// The names of the claims that a StatefulSet makes for one of its pods.
    pub fn claims(&self, owner: &Ref, ordinal: u64) -> impl Iterator<Item = Text> {
        self.claim_templates.iter().map(move |name| format!("{name}-{}-{ordinal}", owner.name).into())
    }
}
