//! Findings about the taints of policies.

use std::fmt::Arguments;
use std::hash::Hash;

use super::super::names::CLUSTER;
use super::super::policy::ClusterTaintPolicy;
use crate::collections::IndexMap;
use crate::diagnostic::{Code, Finding, Report};
use crate::eval::{Reconciled, World};
use crate::position::Site;
use crate::text::Text;

/// A warning at one taint of a policy.
pub(super) fn warn_at_taint<'r>(
    report: &'r mut Report,
    code: Code,
    policy: &ClusterTaintPolicy,
    (site, place): (Site, usize),
    message: Arguments,
) -> &'r mut Finding {
    report.warn(code, site, message).about(&policy.id()).path(format_args!("spec.taints[{place}]"))
}

/// Each thing that `found` gives for any cluster, with the names of those clusters.
pub(super) fn by_cluster<T: Hash + Eq, I: IntoIterator<Item = T>>(
    world: &World,
    found: impl Fn(&Reconciled) -> I,
) -> IndexMap<T, Vec<Text>> {
    let mut groups = IndexMap::<T, Vec<Text>>::default();
    for (cluster, run) in world.of(CLUSTER) {
        found(run).into_iter().for_each(|thing| groups.entry(thing).or_default().push(cluster.name.clone()));
    }
    groups
}
