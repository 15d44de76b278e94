//! A policy names a cluster that is not in the input, and is one slip from a cluster that is.

use super::super::names::CLUSTER;
use super::super::placement::NameList;
use super::super::policy::PolicyController;
use super::super::propagation::PropagationPolicy;
use crate::collections::HashSet;
use crate::diagnostic::{Code, Ref, Report, Speller};
use crate::eval::World;
use crate::model::Workload;

pub(in super::super) fn in_taint_policies(world: &World, rules: &PolicyController, report: &mut Report) {
    let policies = rules.policies().iter();
    check(world, &mut policies.flat_map(|policy| policy.name_lists.iter().map(|list| (policy.id(), list))), report);
}

pub(in super::super) fn in_placements(world: &World, workloads: &[Workload], report: &mut Report) {
    let mut lists = workloads.iter().flat_map(|workload| {
        let lists = workload.details.get::<PropagationPolicy>().map_or(&[][..], |policy| &policy.name_lists);
        lists.iter().map(|list| (workload.id.clone(), list))
    });
    check(world, &mut lists, report);
}

/// A list that has both names means two clusters.
fn check(world: &World, lists: &mut dyn Iterator<Item = (Ref, &NameList)>, report: &mut Report) {
    let (mut lists, mut clusters) = (lists.peekable(), Speller::default());
    if lists.peek().is_some() {
        world.of(CLUSTER).for_each(|(cluster, _)| clusters.learn(&cluster.name));
    }
    for (policy, list) in lists {
        let mut listed = HashSet::default();
        for (name, site) in list {
            let Some(meant) = clusters.meant(name) else { continue };
            if listed.is_empty() {
                listed.extend(list.iter().map(|(name, _)| name));
            }
            if !listed.contains(meant) {
                report
                    .slip(Code::NearMissName, *site, "cluster in the input is named", [name, meant])
                    .about(&policy)
                    .consequence("names are compared exactly");
            }
        }
    }
}
