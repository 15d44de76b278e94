//! The pods of a snapshot, their owners, and the apps that those make up.

use super::super::super::owner::Owner;
use super::super::super::pod::Controller;
use super::super::caveat::Caveat;
use super::super::ids::{AppId, NodeId, OwnerId, PodId, SpecId};
use crate::diagnostic::Ref;
use crate::model::Workload;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It waits for the scheduler.
    Unscheduled,
    /// It has preempted pods on its node, and is not bound yet.
    Nominated,
    /// It is bound, and its containers have not started.
    Starting,
    Unready,
    /// It serves whenever its node is up.
    Ready,
    /// It still holds its room, its ports and its volumes, and counts for affinity but not for spread.
    Terminating,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PodState {
    pub phase: Phase,
    /// Absent until it is scheduled, and for a pod whose node is not in the input. One that is gone keeps its last.
    pub node: Option<NodeId>,
}

impl PodState {
    pub const UNSCHEDULED: Self = Self { phase: Phase::Unscheduled, node: None };
    pub const GONE: Self = Self { phase: Phase::Gone, node: None };

    pub fn on(node: NodeId, phase: Phase) -> Self {
        Self { phase, node: Some(node) }
    }

    /// The node on which it holds room.
    pub fn home(self) -> Option<NodeId> {
        self.node.filter(|_| !matches!(self.phase, Phase::Nominated | Phase::Gone))
    }

    pub fn is_pending(self) -> bool {
        matches!(self.phase, Phase::Unscheduled | Phase::Nominated)
    }

    /// Whether nothing has asked for its deletion.
    pub fn is_active(self) -> bool {
        !matches!(self.phase, Phase::Terminating | Phase::Gone)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pod<'w> {
    /// Absent for one that the simulator made.
    pub given: Option<&'w Workload>,
    pub owner: OwnerId,
    pub spec: SpecId,
    /// What its owner would make in its place.
    pub replacement: SpecId,
    /// Its place in a StatefulSet.
    pub ordinal: u32,
    /// It stands for a replica that the input does not locate.
    pub is_assumed: bool,
    /// It becomes ready once it has started.
    pub is_sound: bool,
    pub state: PodState,
}

impl Pod<'_> {
    /// Whether it was there before the incident.
    pub fn is_old(&self) -> bool {
        self.given.is_some() || self.is_assumed
    }
}

/// The direct owner of some pods. A bare pod and a static pod each stand for their own.
#[derive(Debug)]
pub struct PodOwner<'w> {
    pub id: Ref,
    pub kind: Owner,
    pub app: AppId,
    /// The owner's manifest, or else one of its pods.
    pub source: &'w Workload,
    pub controller: &'w Controller,
    /// How many pods it keeps running, with its autoscaler at the least.
    pub wanted: u64,
    /// What a new pod is like.
    pub template: SpecId,
    /// Admission refuses a new pod.
    pub is_refused: bool,
    /// In the order of their making, gone ones included.
    pub pods: Vec<PodId>,
    /// How many more active pods the input shows than it wants. It is negative if some are lacking.
    pub surplus: i64,
    /// How many replicas its template stands for, when the input locates none of its pods.
    pub stand_ins: u64,
    /// The pods that a StatefulSet has yet to make, or that its template stands for, by ordinal.
    pub absent: Vec<(u32, SpecId)>,
    /// A fleet has deleted some of its pods.
    pub has_lost_pods: bool,
    /// Why the input does not show where all its pods are.
    pub unlocated: Option<Caveat>,
    /// What is unchecked once it has to replace a pod.
    pub caveats: Vec<Caveat>,
}

impl PodOwner<'_> {
    /// Whether it makes no replacement while the old pod is Terminating.
    pub fn waits_for_deletion(&self) -> bool {
        self.kind.waits_for_deletion(self.source)
    }

    /// Whether it makes a pod only while every lower ordinal is running and ready.
    pub fn is_ordered(&self) -> bool {
        self.kind == Owner::StatefulSet && !self.controller.is_parallel
    }
}

/// The top owner of some pods.
#[derive(Debug)]
pub struct App {
    pub id: Ref,
    pub owners: Vec<OwnerId>,
    pub serving: u64,
    /// How many pods it needs in order to serve at all.
    pub quorum: u64,
}

impl App {
    /// The replicas that count as serving while that many pods do.
    pub fn effective(&self, pods: u64) -> u64 {
        if pods < self.quorum { 0 } else { pods }
    }
}
