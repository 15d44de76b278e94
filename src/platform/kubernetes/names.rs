//! Kubernetes' names for its kinds, conditions and taints.

use crate::model::READY;

pub(super) const NODE: &str = "Node";
pub(super) const POD: &str = "Pod";
pub(super) const DAEMON_SET: &str = "DaemonSet";
pub(super) const DEPLOYMENT: &str = "Deployment";
pub(super) const REPLICA_SET: &str = "ReplicaSet";
pub(super) const STATEFUL_SET: &str = "StatefulSet";
pub(super) const JOB: &str = "Job";
pub(super) const CRON_JOB: &str = "CronJob";
pub(super) const ROLLOUT: &str = "Rollout";
pub(super) const HPA: &str = "HorizontalPodAutoscaler";
pub(super) const SCALED_OBJECT: &str = "ScaledObject";
pub(super) const NAMESPACE: &str = "Namespace";
pub(super) const RUNTIME_CLASS: &str = "RuntimeClass";
pub(super) const VOLUME: &str = "PersistentVolume";
pub(super) const CLAIM: &str = "PersistentVolumeClaim";
pub(super) const STORAGE_CLASS: &str = "StorageClass";
pub(super) const CSI_NODE: &str = "CSINode";
pub(super) const CSI_DRIVER: &str = "CSIDriver";
pub(super) const PRIORITY_CLASS: &str = "PriorityClass";
pub(super) const BUDGET: &str = "PodDisruptionBudget";
pub(super) const QUOTA: &str = "ResourceQuota";
pub(super) const LIMIT_RANGE: &str = "LimitRange";
pub(super) const SLICE: &str = "ResourceSlice";
pub(super) const DEVICE_TAINT_RULE: &str = "DeviceTaintRule";

pub(super) const KINDS_WITH_PODS: &[&str] = &[POD, DAEMON_SET, DEPLOYMENT, REPLICA_SET, STATEFUL_SET, JOB, CRON_JOB];

/// The condition types that give a node a taint.
pub(super) const CONDITIONS: &[&str] = &[READY, "MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable"];

pub(super) const NOT_READY: &str = "node.kubernetes.io/not-ready";
pub(super) const UNREACHABLE: &str = "node.kubernetes.io/unreachable";
pub(super) const MEMORY_PRESSURE: &str = "node.kubernetes.io/memory-pressure";
pub(super) const DISK_PRESSURE: &str = "node.kubernetes.io/disk-pressure";
pub(super) const PID_PRESSURE: &str = "node.kubernetes.io/pid-pressure";
pub(super) const NETWORK_UNAVAILABLE: &str = "node.kubernetes.io/network-unavailable";
pub(super) const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";
pub(super) const OUT_OF_SERVICE: &str = "node.kubernetes.io/out-of-service";

pub(super) const HOSTNAME: &str = "kubernetes.io/hostname";
/// The label, and then its older name.
pub(super) const ZONE: [&str; 2] = ["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"];
pub(super) const REGION: [&str; 2] = ["topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region"];

/// The field of an affinity that holds its required terms.
pub(super) const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";

/// Such as `nvidia.com/gpu`.
pub(super) fn is_extended_resource(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests.")
}
