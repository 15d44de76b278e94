//! How each kind of owner replaces a pod.

use super::names::{CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, ROLLOUT, STATEFUL_SET};
use super::pod::{Controller, Maker, PodDetails};
use crate::diagnostic::Ref;
use crate::model::Workload;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    ReplicaSet,
    Job,
    StatefulSet,
    DaemonSet,
    /// Of a static pod.
    Kubelet,
    None,
    Unknown,
}

impl Owner {
    /// Of a pod, or of the pods that are made from a template.
    pub fn of(workload: &Workload) -> Self {
        let (controller, is_stateful) = (Controller::of(workload), workload.id.kind.ends_with(STATEFUL_SET));
        let kind = match &workload.metadata.owner {
            _ if controller.maker == Maker::Template && !is_stateful => return Self::ReplicaSet,
            _ if controller.maker != Maker::BuiltIn => return Self::StatefulSet,
            _ if *workload.id.kind != *POD => &workload.id.kind,
            _ if PodDetails::of(workload).is_mirror => return Self::Kubelet,
            _ if PodDetails::of(workload).has_foreign_owner => return Self::Unknown,
            _ if workload.is_daemon => return Self::DaemonSet,
            Some(owner) => &owner.kind,
            None => return Self::None,
        };
        match &**kind {
            DEPLOYMENT | REPLICA_SET | "ReplicationController" => Self::ReplicaSet,
            JOB | CRON_JOB => Self::Job,
            STATEFUL_SET => Self::StatefulSet,
            DAEMON_SET => Self::DaemonSet,
            _ => Self::Unknown,
        }
    }

    pub fn replaces_pods(self) -> bool {
        matches!(self, Self::ReplicaSet | Self::Job | Self::StatefulSet | Self::DaemonSet)
    }

    /// Whether it makes no replacement while the old pod is Terminating.
    pub fn waits_for_deletion(self, template: &Workload) -> bool {
        matches!(self, Self::StatefulSet | Self::DaemonSet)
            || (self == Self::Job && Controller::of(template).replaces_only_failed)
    }
}

/// The Deployment and the Rollout that a ReplicaSet of that name could belong to.
pub(super) fn named_after(replica_set: &Ref) -> impl Iterator<Item = Ref> {
    let name = replica_set.name.rsplit_once('-').filter(|_| *replica_set.kind == *REPLICA_SET).map(|(name, _)| name);
    let above = move |kind| Some(Ref { namespace: replica_set.namespace.clone(), ..Ref::new(kind, name?) });
    [DEPLOYMENT, ROLLOUT].into_iter().filter_map(above)
}
