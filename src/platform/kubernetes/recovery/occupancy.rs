//! Which pods are on which nodes, as some leave and others arrive.

use super::super::pod::{HostPort, PodSpec};
use super::cluster::{Cluster, take};
use super::pod_set::Pod;
use crate::collections::HashMap;
use crate::model::ResourceList;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Running,
    /// It still holds its room and its ports, and counts for anti-affinity.
    Terminating,
    Gone,
}

/// Only what differs from the `Cluster` is kept. New pods are numbered on from its own.
pub(super) struct Occupancy<'a, 'w> {
    cluster: &'a Cluster<'w>,
    added: Vec<Pod<'w>>,
    added_by_set: HashMap<usize, Vec<usize>>,
    added_by_node: HashMap<usize, Vec<usize>>,
    evicted: HashMap<usize, Presence>,
    free: HashMap<usize, ResourceList>,
}

impl<'a, 'w> Occupancy<'a, 'w> {
    pub fn new(cluster: &'a Cluster<'w>) -> Self {
        let (added, added_by_set, added_by_node, evicted, free) = Default::default();
        Self { cluster, added, added_by_set, added_by_node, evicted, free }
    }

    pub fn pod(&self, number: usize) -> Option<Pod<'w>> {
        let given = &self.cluster.pods;
        given.get(number).or_else(|| self.added.get(number - given.len())).copied()
    }

    pub fn presence(&self, pod: usize) -> Presence {
        self.evicted.get(&pod).copied().unwrap_or(Presence::Running)
    }

    /// Each with its number, gone or not.
    pub fn pods_of(&self, set: usize) -> impl Iterator<Item = (usize, Pod<'w>)> {
        let given = self.cluster.sets.get(set).map_or(0..0, |set| set.pods.clone());
        let added = self.added_by_set.get(&set).into_iter().flatten().copied();
        given.chain(added).filter_map(|number| Some((number, self.pod(number)?)))
    }

    pub fn arrivals(&self, node: usize) -> impl Iterator<Item = Pod<'w>> {
        self.added_by_node.get(&node).into_iter().flatten().filter_map(|number| self.pod(*number))
    }

    pub fn is_port_taken(&self, node: usize, wanted: &HostPort) -> bool {
        let given = self.cluster.nodes.get(node).map(|node| &node.pods);
        let there = given.into_iter().chain(self.added_by_node.get(&node)).flatten();
        let mut pods = there.filter(|pod| self.presence(**pod) != Presence::Gone).filter_map(|pod| self.pod(*pod));
        pods.any(|pod| {
            let template = self.cluster.sets.get(pod.set).map_or(pod.workload, |set| set.template);
            let mut ports = [pod.workload, template].into_iter().flat_map(|own| &PodSpec::of(own).host_ports);
            ports.any(|port| port.conflicts_with(wanted))
        })
    }

    /// Nothing if the node's allocatable resources are not given.
    pub fn free(&self, node: usize) -> Option<&ResourceList> {
        self.free.get(&node).or_else(|| self.cluster.nodes.get(node)?.free.as_ref())
    }

    pub fn add(&mut self, pod: Pod<'w>) -> usize {
        let number = self.cluster.pods.len() + self.added.len();
        self.added_by_set.entry(pod.set).or_default().push(number);
        pod.node.into_iter().for_each(|node| self.added_by_node.entry(node).or_default().push(number));
        self.added.push(pod);
        self.reserve(&pod, 1);
        number
    }

    pub fn evict(&mut self, number: usize, presence: Presence) {
        self.evicted.insert(number, presence);
        if let Some(pod) = self.pod(number).filter(|_| presence == Presence::Gone) {
            self.reserve(&pod, -1);
        }
    }

    fn reserve(&mut self, pod: &Pod, times: i64) -> Option<()> {
        let (node, set) = (pod.node?, self.cluster.sets.get(pod.set)?);
        let before = self.cluster.nodes.get(node)?.free.as_ref()?;
        take(self.free.entry(node).or_insert_with(|| before.clone()), &set.needs(pod), times);
        Some(())
    }
}
