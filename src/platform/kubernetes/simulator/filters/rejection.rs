//! Why a node does not take a pod, with the facts.

use super::super::ids::{ClaimId, PodId, SpreadId, TermId};
use super::super::snapshot::{Binding, Shortage, Snapshot, TaintRef};
use crate::text::Text;

/// Those that say more about why a pod is Pending come later.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rejection {
    /// The node fails the pod's node selector or node affinity.
    NodeAffinity,
    Gated,
    Cordoned,
    Taint(TaintRef),
    /// The node does not declare it.
    Feature(&'static str),
    ClaimDeleted(ClaimId),
    ClaimLost(ClaimId),
    /// It has no volume, and does not wait for a pod to get one.
    ClaimUnbound(ClaimId),
    VolumeAffinity(ClaimId),
    VolumeZone(ClaimId),
    /// No free volume suits the claim there, and none can be made.
    NoVolume(ClaimId),
    /// Another pod uses a `ReadWriteOncePod` claim.
    ClaimInUse {
        claim: ClaimId,
        pod: PodId,
    },
    AttachLimit {
        driver: Text,
        limit: u64,
    },
    /// A pod there has the port at that place among the pod's own.
    HostPort {
        port: usize,
        pod: PodId,
    },
    /// The node stands for a pool that makes no node for it, for the cause in this phrase.
    Pool(&'static str),
    /// The node stands for a pool whose limits leave too little.
    PoolLimit(Shortage),
    /// The first resource of which there is too little.
    Insufficient(Shortage),
    /// The node lacks the key of the constraint at that place among the pod's own.
    NoDomain(usize),
    Skew {
        constraint: usize,
        spread: SpreadId,
        skew: usize,
    },
    /// No pod in the node's domain matches.
    Affinity(TermId),
    /// A term of the pod's own selects that pod in the node's domain.
    AntiAffinity {
        term: TermId,
        pod: PodId,
    },
    /// That pod in the node's domain has a term that selects the pod.
    Repelled {
        term: TermId,
        pod: PodId,
    },
}

/// A change after which the scheduler tries a pod again. It also does so whenever a node joins or loses a taint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cue {
    /// A pod is gone from a node, which may then have room.
    Room,
    /// A pod that uses the claim is gone.
    Claim(ClaimId),
    /// A pod that the constraint counts is bound or evicted.
    Spread(SpreadId),
    /// Any node's taints change.
    Taints,
    /// A pod that the term selects is bound.
    Arrival(TermId),
    /// A pod that the term selects, or that has it, is gone.
    Departure(TermId),
}

impl Rejection {
    /// Whether removing pods from the node could mend it.
    pub fn is_resolvable(&self) -> bool {
        use Rejection::*;
        matches!(
            self,
            HostPort { .. }
                | Insufficient(_)
                | ClaimInUse { .. }
                | AttachLimit { .. }
                | Skew { .. }
                | AntiAffinity { .. }
                | Repelled { .. }
        )
    }

    /// Whether it would hold even without all the pods that rank below that priority.
    pub fn outlasts_preemption(&self, snapshot: &Snapshot, priority: i64) -> bool {
        match *self {
            Self::Skew { spread, .. } => {
                let selector = snapshot.spreads.spreads[spread].selector;
                snapshot.selectors.uses[selector].lowest_priority.is_none_or(|lowest| lowest >= priority)
            }
            Self::AntiAffinity { pod, .. } | Self::Repelled { pod, .. } => {
                snapshot.spec_of(pod).priority.value >= priority
            }
            _ => !self.is_resolvable(),
        }
    }

    /// Whether the node's taints or its cordon are the cause.
    pub fn is_about_status(&self) -> bool {
        matches!(self, Self::Cordoned | Self::Taint(_))
    }

    /// Whether every node of the same group and status is rejected too, so that those need not be tried.
    pub fn holds_for_group(&self, snapshot: &Snapshot) -> bool {
        use Rejection::*;
        match self {
            Gated | Cordoned | Taint(_) | ClaimDeleted(_) | ClaimLost(_) | ClaimUnbound(_) => true,
            VolumeAffinity(claim) => matches!(snapshot.claims.claims[*claim].binding, Binding::Bound((_, volume))
                if snapshot.groups.are_shared(volume.node_affinity.as_deref().unwrap_or_default())),
            Skew { spread, .. } => snapshot.groups.is_shared(&snapshot.spreads.eligibility_of(*spread).topology_key),
            Affinity(term) | AntiAffinity { term, .. } | Repelled { term, .. } => {
                snapshot.groups.is_shared(&snapshot.affinity.terms[*term].topology_key)
            }
            _ => false,
        }
    }

    /// The changes to pods and taints that can end it.
    pub fn cues(&self, snapshot: &Snapshot) -> [Option<Cue>; 2] {
        use Rejection::*;
        match *self {
            HostPort { .. } | Insufficient(_) | AttachLimit { .. } => [Some(Cue::Room), None],
            ClaimInUse { claim, .. } => [Some(Cue::Claim(claim)), None],
            Skew { spread, .. } => {
                [Some(Cue::Spread(spread)), snapshot.spreads.eligibility_of(spread).tolerations.map(|_| Cue::Taints)]
            }
            Affinity(term) => [Some(Cue::Arrival(term)), Some(Cue::Departure(term))],
            AntiAffinity { term, .. } | Repelled { term, .. } => [Some(Cue::Departure(term)), None],
            _ => [None, None],
        }
    }
}
