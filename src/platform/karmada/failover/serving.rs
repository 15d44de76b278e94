//! Being placed is not serving: how many replicas of an app really serve on each cluster of its binding.

use super::super::binding::{Binding, CopyStatus, TargetClusters};
use super::super::cluster::{ClusterDetails, Clusters};
use super::super::propagation::{App, Override};
use crate::diagnostic::Ref;
use crate::eval::matching::selects;
use crate::model::Target;
use crate::outage::is_up;
use crate::text::Text;

/// Why fewer serve on a cluster than the binding has there.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shortfall<'a> {
    NotApplied,
    Unhealthy,
    /// By that policy, to that many.
    Overridden(&'a Ref, u64),
    Suspended,
    NoRoom,
    /// It mounts this, which is placed elsewhere.
    Lacks(&'a Ref),
    /// It mounts this, which nothing in the input propagates.
    MayLack(&'a Ref),
}

/// An app on one cluster.
#[derive(Clone, Debug, Default)]
pub(super) struct Share<'a> {
    pub before: u64,
    pub after: u64,
    /// Those of `after` that have yet to start there.
    pub new: u64,
    /// Those, and the ones that find no room.
    pub asked: u64,
    pub shortfall: Option<Shortfall<'a>>,
    /// Nothing shows that those of `before` serve.
    pub is_unreported: bool,
    /// Why those that are counted on may not serve.
    pub doubt: Option<&'static str>,
}

/// An app's clusters before an incident and once all has settled.
pub(super) struct Move<'a> {
    pub app: &'a App<'a>,
    pub was: &'a TargetClusters,
    pub is: &'a TargetClusters,
    /// Where something that it mounts ends up.
    pub settled: &'a dyn Fn(&Binding) -> TargetClusters,
}

impl<'a> Move<'a> {
    /// The replicas that the cluster is told to run. A resource without any counts as one.
    fn wanted(&self, clusters: &TargetClusters, cluster: &Target) -> (u64, Option<Shortfall<'a>>) {
        let mut rules = self.app.overrides.iter().rev().filter(|(_, selector, _)| selects(selector, cluster));
        let rule = rules.find_map(|(policy, _, change)| match change {
            Override::Replicas(count) => Some((*policy, *count)),
            Override::Pods => None,
        });
        match (clusters.get(&cluster.name), self.app.binding.replicas, rule) {
            (None, ..) => (0, None),
            (Some(_), None, _) => (1, None),
            (Some(&share), _, Some((policy, count))) => {
                (count, (count < share).then_some(Shortfall::Overridden(policy, count)))
            }
            (Some(&share), ..) => (share, None),
        }
    }

    fn is_suspended(&self, cluster: &Target) -> bool {
        let placement = self.app.binding.placement.as_ref();
        placement.and_then(|own| own.suspended.as_ref()).is_some_and(|selector| selects(selector, cluster))
    }

    /// Of the replicas that it had there. What the cluster reports outweighs the rest.
    fn running(&self, wanted: u64, cluster: &Target) -> (u64, Option<Shortfall<'a>>) {
        let App { binding, uses, given, .. } = self.app;
        let had = given.is_some_and(|given| given.running_on.contains(&cluster.name));
        let lacked =
            uses.iter().find(|(_, own)| own.as_ref().is_some_and(|own| !own.clusters.contains_key(&cluster.name)));
        match (binding.copies.get(&cluster.name), lacked) {
            (Some(CopyStatus::Healthy), _) => (wanted, None),
            (Some(&CopyStatus::Unhealthy(ready)), _) => {
                (ready.min(wanted), (ready < wanted).then_some(Shortfall::Unhealthy))
            }
            (Some(CopyStatus::NotApplied), _) => (0, Some(Shortfall::NotApplied)),
            (None, _) if had && !binding.copies.is_empty() => (0, Some(Shortfall::NotApplied)),
            (None, _) if self.is_suspended(cluster) => (0, Some(Shortfall::Suspended)),
            (_, Some((used, _))) => (0, Some(Shortfall::Lacks(used))),
            _ => (wanted, None),
        }
    }

    /// Of `more` new replicas, those that start.
    fn starting(&self, more: u64, cluster: &Target) -> (u64, Option<Shortfall<'a>>) {
        let lacking = |(used, binding): &'a (Ref, Option<Binding>)| match binding {
            Some(own) => (!(self.settled)(own).contains_key(&cluster.name)).then_some(Shortfall::Lacks(used)),
            None => Some(Shortfall::MayLack(used)),
        };
        let (binding, is_first) = (&self.app.binding, !self.was.contains_key(&cluster.name));
        let is_ill = |own: &CopyStatus| *own == CopyStatus::Unhealthy(0);
        let room = ClusterDetails::of(cluster).room(&binding.requests).filter(|_| binding.replicas.is_some());
        if self.is_suspended(cluster) {
            (0, Some(Shortfall::Suspended))
        } else if let Some(lack) = self.app.uses.iter().filter(|_| is_first).find_map(lacking) {
            (0, Some(lack))
        } else if !binding.copies.is_empty() && binding.copies.values().all(is_ill) {
            (0, Some(Shortfall::Unhealthy))
        } else {
            room.filter(|room| *room < more).map_or((more, None), |room| (room, Some(Shortfall::NoRoom)))
        }
    }

    /// About a copy of `count` replicas of which the cluster has reported nothing.
    fn doubt(&self, count: u64, cluster: &Target) -> Option<&'static str> {
        let App { binding, overrides, given, .. } = self.app;
        let is_patched = overrides.iter().any(|(_, own, change)| *change == Override::Pods && selects(own, cluster));
        let room = ClusterDetails::of(cluster).room(&binding.requests).filter(|_| binding.replicas.is_some());
        match () {
            () if binding.copies.contains_key(&cluster.name) => None,
            () if is_patched => Some("an override policy patches its pods, and whether they then run is not checked"),
            () if (given.is_none() || binding.is_simulated) && room.is_some_and(|room| room < count) => {
                Some("it has no binding, and is placed on a cluster that lacks the room, unless it runs there already")
            }
            () => None,
        }
    }

    pub fn share(&self, name: &Text, [before, after]: [&dyn Clusters; 2]) -> Share<'a> {
        let Some((old, new)) = before.get(name).zip(after.get(name)).map(|(old, new)| (old.target, new.target)) else {
            return Share::default();
        };
        let ((had, _), (wanted, overridden)) = (self.wanted(self.was, old), self.wanted(self.is, new));
        let (running, ailment) = if had > 0 { self.running(had, old) } else { (0, None) };
        // More replicas of a copy that ails are not counted on.
        let (started, obstacle) =
            if wanted > had && ailment.is_none() { self.starting(wanted - had, new) } else { (0, None) };
        let is_unknown = matches!(self.app.binding.copies.get(name), Some(CopyStatus::Unknown));
        Share {
            before: if is_up(old) { running } else { 0 },
            after: if is_up(new) { running.min(wanted) + started } else { 0 },
            new: if is_up(new) { started } else { 0 },
            asked: if obstacle == Some(Shortfall::NoRoom) { wanted - had } else { started },
            shortfall: obstacle.or(ailment).or(overridden).filter(|_| is_up(new) && self.is.contains_key(name)),
            doubt: self.doubt(running, old).filter(|_| is_up(new) && wanted > 0),
            is_unreported: is_unknown || ClusterDetails::of(old).is_stand_in,
        }
    }
}
