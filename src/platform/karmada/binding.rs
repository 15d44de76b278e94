//! A ResourceBinding or ClusterResourceBinding: one resource, its placement, and the clusters that it has.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cluster::Clusters;
use super::names::{BINDING, CLUSTER_BINDING};
use super::placement::cluster_names;
use super::placement::{Placement, Strategy};
use super::tolerations::Scheduling;
use crate::collections::HashMap;
use crate::diagnostic::Ref;
use crate::eval::{Deadline, Scheduler};
use crate::model::{Detail, ResourceList, Taint, Target, Toleration, Workload};
use crate::options::Options;
use crate::text::Text;
use crate::time::Instant;

/// `--graceful-eviction-timeout`.
pub(super) const TASK_SECONDS: i64 = 600;

/// The scheduler counts in 31 bits.
pub(super) const MOST_REPLICAS: u64 = i32::MAX as u64;

/// Clusters with their replicas.
pub(super) type TargetClusters = BTreeMap<Text, u64>;

#[derive(Clone, Debug, Default)]
pub(super) struct Binding {
    /// An excerpt may lack it.
    pub resource: Option<Ref>,
    /// The resource's, as the next three are.
    pub api_version: Text,
    pub uid: Text,
    pub replicas: Option<u64>,
    pub requests: ResourceList,
    /// Without one, it is never scheduled.
    pub placement: Option<Arc<Placement>>,
    /// Those of the applied placement, by which it is evicted.
    pub applied_tolerations: Option<Vec<Toleration>>,
    pub clusters: TargetClusters,
    pub eviction_tasks: Vec<EvictionTask>,
    /// `status.schedulerObservingAffinityName`.
    pub affinity_name: Text,
    /// Its condition `Scheduled` is `False`.
    pub has_failed: bool,
    /// A fleet scheduled it, so nothing shows that its copies ever ran.
    pub is_simulated: bool,
    pub is_suspended: bool,
    pub is_deleting: bool,
    /// `status.aggregatedStatus`. With no entry, nothing is known of any copy.
    pub copies: BTreeMap<Text, CopyStatus>,
    /// The bindings that it follows as a dependency, each with the clusters that it had.
    pub required_by: Vec<(Ref, TargetClusters)>,
}

impl Detail for Binding {}

/// What a member cluster reports of its copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CopyStatus {
    NotApplied,
    Healthy,
    /// With its ready replicas.
    Unhealthy(u64),
    Unknown,
}

/// One of `gracefulEvictionTasks`. While it lasts, its cluster cannot be chosen.
#[derive(Clone, Debug)]
pub(super) struct EvictionTask {
    pub from_cluster: Text,
    pub created: Option<Instant>,
    /// `suppressDeletion`: only a person ends it.
    pub is_held: bool,
    /// The taint manager made it.
    pub is_for_taint: bool,
}

impl EvictionTask {
    /// When it ends at the latest.
    pub fn timeout(&self, now: Instant) -> Option<Instant> {
        (!self.is_held)
            .then(|| Instant::from_millis(self.created.unwrap_or(now).millis().saturating_add(TASK_SECONDS * 1000)))
    }
}

impl Binding {
    /// Nothing for a workload of another kind.
    pub fn of(workload: &Workload) -> Option<Self> {
        let of_model = || {
            let mut clusters = TargetClusters::new();
            workload.running_on.iter().for_each(|name| _ = clusters.insert(name.clone(), 0));
            Self {
                placement: Some(Arc::new(Placement::of(&workload.constraints))),
                applied_tolerations: workload.constraints.applied_tolerations.clone(),
                clusters,
                ..Self::default()
            }
        };
        let binding = || workload.details.get().cloned().unwrap_or_else(of_model);
        matches!(&*workload.id.kind, BINDING | CLUSTER_BINDING)
            .then(|| Self { is_deleting: workload.metadata.is_deleting, ..binding() })
    }

    pub fn is_duplicated(&self) -> bool {
        self.placement.as_ref().is_none_or(|placement| placement.strategy == Strategy::Duplicated)
    }

    pub fn assigned_replicas(&self) -> u64 {
        self.clusters.values().sum()
    }

    /// A hand-written binding may give replicas only for itself, or only for its clusters.
    pub fn fill_in_replicas(&mut self) {
        let most = self.clusters.values().copied().max().unwrap_or(0);
        match self.replicas {
            None if most > 0 => {
                self.replicas =
                    Some(if self.is_duplicated() { most } else { self.assigned_replicas().min(MOST_REPLICAS) })
            }
            Some(replicas) if most == 0 && (self.is_duplicated() || self.clusters.len() == 1) => {
                self.clusters.values_mut().for_each(|share| *share = replicas);
            }
            _ => {}
        }
    }

    /// The group that the scheduler starts at.
    pub fn group(&self) -> usize {
        let mut groups = self.placement.iter().flat_map(|placement| &placement.groups);
        groups.position(|group| group.name == self.affinity_name).unwrap_or(0)
    }

    /// Whether the scheduler has yet to look at it.
    pub fn is_new(&self) -> bool {
        let has_trace = self.has_failed || self.applied_tolerations.is_some() || !self.eviction_tasks.is_empty();
        self.resource.is_some() && self.clusters.is_empty() && !has_trace
    }

    /// Whether it is scheduled again whenever the scheduler is woken. Divided replicas that are all placed are not,
    /// and nor is an excerpt, which may have left out what keeps it where it is.
    pub fn follows_clusters(&self) -> bool {
        let is_short = |replicas| replicas != self.assigned_replicas();
        self.resource.is_some() && (self.has_failed || self.is_duplicated() || self.replicas.is_none_or(is_short))
    }

    /// Whether its placement is another than it was. One that was left out is taken to have been this one.
    pub fn has_new_placement(&self, old: &Self) -> bool {
        old.placement.is_some() && old.placement != self.placement
    }

    pub fn is_scaled(&self, old: &Self) -> bool {
        old.replicas != self.replicas && (old.replicas.is_some() || !self.is_duplicated())
    }

    pub fn is_evicting_from(&self, cluster: &Text) -> bool {
        self.eviction_tasks.iter().any(|task| task.from_cluster == *cluster)
    }

    /// Whether a change to the cluster wakes it.
    pub fn is_concerned_by(&self, cluster: &Target) -> bool {
        self.clusters.contains_key(&cluster.name)
            || self.is_evicting_from(&cluster.name)
            || self.placement.as_ref().is_some_and(|placement| placement.may_select(self.group(), cluster))
    }

    /// The same for any of some clusters. A placement that names its own is not held against each.
    pub fn is_concerned_by_any(&self, clusters: &HashMap<&Text, &Target>) -> bool {
        let tiers = || self.placement.iter().flat_map(|placement| placement.tiers_from(self.group()));
        if tiers().any(|tier| cluster_names(tier).is_none()) {
            return clusters.values().any(|cluster| self.is_concerned_by(cluster));
        }
        let leaving = self.eviction_tasks.iter().map(|task| &task.from_cluster);
        let names = self.clusters.keys().chain(leaving).chain(tiers().filter_map(cluster_names).flatten());
        names.filter_map(|name| clusters.get(name)).any(|cluster| self.is_concerned_by(cluster))
    }

    /// The first of the taints that keeps it off a cluster that it does not have.
    pub fn untolerated<'t>(&self, taints: &'t [Taint], options: &Options) -> Option<&'t Taint> {
        let (scheduler, placement) = (Scheduler { profile: &Scheduling, options }, self.placement.as_ref()?);
        taints.iter().find(|taint| scheduler.blocks(&placement.tolerations, taint))
    }

    /// When a cluster evicts it, if it is there.
    pub fn deadline<'c>(&self, cluster: &Text, clusters: &'c dyn Clusters, options: &Options) -> Option<Deadline<'c>> {
        let written = self.placement.as_ref().map(|placement| &placement.tolerations);
        let tolerations = self.applied_tolerations.as_ref().or(written).map_or(&[][..], Vec::as_slice);
        let taints = clusters.get(cluster).filter(|_| !self.is_deleting)?.taints;
        Scheduler { profile: &Scheduling, options }.eviction(taints, tolerations)
    }

    /// The seconds until the first of its clusters evicts it.
    pub fn next_eviction(&self, clusters: &dyn Clusters, options: &Options) -> Option<i64> {
        self.clusters.keys().filter_map(|name| Some(self.deadline(name, clusters, options)?.after_seconds)).min()
    }

    /// It loses the cluster whether or not there is anywhere to go.
    pub fn evict(&mut self, cluster: &Text, is_held: bool) {
        self.clusters.remove(cluster);
        self.eviction_tasks.push(EvictionTask {
            from_cluster: cluster.clone(),
            created: None,
            is_held,
            is_for_taint: true,
        });
    }
}
