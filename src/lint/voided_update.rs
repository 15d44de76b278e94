//! A policy adds a taint that the Cluster API refuses, so these clusters get no policy's changes.

use crate::diagnostic::phrase::{Listed, Quoted};
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(super) fn check(world: &World, report: &mut Report) {
    for ([at, _], clusters) in super::by_cluster(world, &|run| run.voided_by.map(|at| [at, at]).into_iter().collect()) {
        let Some((policy, taint)) = world.rules.policy_taint(at) else { continue };
        let (taint, clusters) = (taint.to_string(), Listed(&clusters));
        let message =
            format_args!("the Cluster API refuses {}, so no policy changes the taints of {clusters}", Quoted(&taint));
        super::warn_at_taint(report, Code::UpdateVoided, policy, (policy.key_site(at.1), at.1), message)
            .consequence("this voids the whole update");
    }
}
