//! What another platform needs to know of a workload that it propagates.

use super::names::{CRON_JOB, DAEMON_SET, NODE};
use super::pod::{Controller, Maker, PodSpec};
use crate::diagnostic::Ref;
use crate::model::{ResourceList, Workload};
use crate::text::Text;

/// A pod, or a kind with a template for pods.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::platform) struct Template {
    /// A Job's are the lesser of its `parallelism` and `completions`. A DaemonSet and a CronJob have none.
    pub replicas: Option<u64>,
    /// Of one pod.
    pub requests: ResourceList,
    /// The ConfigMaps, Secrets, ServiceAccount and claims that its pods use, in its own namespace.
    pub dependencies: Vec<Ref>,
}

impl Template {
    /// Whether it is of a kind that only its own controller understands.
    pub(in crate::platform) fn is_custom(workload: &Workload) -> bool {
        Controller::of(workload).maker != Maker::BuiltIn
    }

    /// Nothing for a workload of another platform.
    pub(in crate::platform) fn of(workload: &Workload) -> Option<Self> {
        let (spec, has_replicas) = (PodSpec::of(workload), !matches!(&*workload.id.kind, DAEMON_SET | CRON_JOB));
        let beside = |used: &Ref| Ref { namespace: workload.id.namespace.clone(), ..used.clone() };
        (*workload.constraints.target_kind == *NODE).then(|| Self {
            replicas: has_replicas.then(|| Controller::of(workload).at_once()),
            requests: spec.needs(),
            dependencies: spec.dependencies.iter().map(beside).collect(),
        })
    }
}

/// The words of each command by which a Deployment runs a part of Karmada.
pub(in crate::platform) fn command_lines(workload: &Workload) -> &[Vec<Text>] {
    &Controller::of(workload).command_lines
}
