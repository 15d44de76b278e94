//! A bare status has no name, labels or fields for a policy to select.

use super::super::names::CLUSTER;
use super::super::policy::{ClusterTaintPolicy, PolicyController};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    for (cluster, _) in world.of(CLUSTER).filter(|(cluster, _)| cluster.unknown.is_any()) {
        let wants_more = |policy: &&ClusterTaintPolicy| policy.is_undecided(cluster);
        let names: Vec<_> = rules.policies().iter().filter(wants_more).map(|policy| policy.name.clone()).collect();
        if !names.is_empty() {
            let message = format_args!(
                "for want of a name, labels or fields, this cluster is passed over by {}; paste the whole Cluster to have them run",
                Listed(&names)
            );
            report.warn(Code::UnnamedCluster, cluster.site, message).about(&cluster.id());
        }
    }
}
