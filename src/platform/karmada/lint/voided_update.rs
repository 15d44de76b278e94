//! A policy adds a taint that the Cluster API refuses, so these clusters get no policy's changes.

use super::super::policy::PolicyController;
use super::findings::{by_cluster, warn_at_taint};
use crate::diagnostic::phrase::{Listed, Quoted};
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    for (at, clusters) in by_cluster(world, |run| run.voided.as_ref().map(|voided| voided.at)) {
        let Some((policy, taint)) = rules.policy_taint(at) else { continue };
        let (taint, clusters) = (taint.to_string(), Listed(&clusters));
        let message =
            format_args!("the Cluster API refuses {}, so no policy changes the taints of {clusters}", Quoted(&taint));
        warn_at_taint(report, Code::UpdateVoided, policy, (policy.key_site(at.1), at.1), message)
            .consequence("this voids the whole update");
    }
}
