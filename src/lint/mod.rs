//! Findings that take more than one object to see. One rule a file; each calls `eval` and restates none of it.

mod condition_case;
mod karmada_switches;
mod node_readiness;
mod prefer_no_schedule;
mod undefined_order;
mod unnamed_cluster;
mod voided_update;

use std::fmt::Arguments;

use crate::diagnostic::{Code, Finding, Report};
use crate::eval::{PolicyTaint, World};
use crate::model::{Platform, Policy};
use crate::source::Site;
use crate::text::{Index, Text};

/// What there is to say about the taints of a world.
pub(crate) fn taints(world: &World, report: &mut Report) {
    condition_case::check(world, report);
    prefer_no_schedule::check(world, report);
    voided_update::check(world, report);
    undefined_order::check(world, report);
    unnamed_cluster::check(world, report);
    karmada_switches::check(world, report);
    node_readiness::check(world, report);
}

/// A warning at one taint of a policy.
fn warn_at_taint<'r>(
    report: &'r mut Report,
    code: Code,
    policy: &Policy,
    (site, place): (Site, usize),
    message: Arguments,
) -> &'r mut Finding {
    report.warn(code, site, message).about(&policy.id).path(format_args!("spec.taints[{place}]"))
}

/// Each pair of policy taints that `found` gives for any cluster, with the names of those clusters.
fn by_cluster(
    world: &World,
    found: &dyn Fn(&crate::eval::Run) -> Vec<[PolicyTaint; 2]>,
) -> Vec<([PolicyTaint; 2], Vec<Text>)> {
    let (mut numbers, mut groups) = (Index::default(), Vec::<(_, Vec<Text>)>::new());
    for (cluster, run) in world.of(Platform::Karmada) {
        for pair @ [(a, b), (c, d)] in found(run) {
            match groups.get_mut(numbers.number(&format!("{a} {b} {c} {d}")).0) {
                Some((_, names)) => names.push(cluster.name.clone()),
                None => groups.push((pair, vec![cluster.name.clone()])),
            }
        }
    }
    groups
}
