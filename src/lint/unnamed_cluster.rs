//! A bare status has no name, labels or fields for a policy to select.

use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::{Platform, Policy};

pub(super) fn check(world: &World, report: &mut Report) {
    for (cluster, _) in world.of(Platform::Karmada).filter(|(cluster, _)| cluster.unnamed) {
        let wants_more = |policy: &&Policy| {
            policy
                .target_clusters
                .iter()
                .any(|wanted| cluster.values_of(&wanted.subject).is_empty() && !wanted.holds(cluster))
        };
        let names: Vec<_> =
            world.rules.policies().iter().filter(wants_more).map(|policy| policy.id.name.clone()).collect();
        if !names.is_empty() {
            let message = format_args!(
                "for want of a name, labels or fields, this cluster is passed over by {}; paste the whole Cluster to have them run",
                Listed(&names)
            );
            report.warn(Code::UnnamedCluster, cluster.site, message).about(&cluster.id());
        }
    }
}
