//! Findings that take more than one object to see. One rule a file; each calls `eval` and restates none of it.

mod condition_case;
pub(crate) mod condition_not_reported;
mod default_suppressed;
mod described_pod;
mod eviction_premises;
mod karmada_switches;
mod missing_halves;
mod near_miss_toleration;
mod node_readiness;
mod prefer_no_schedule;
pub(crate) mod proofs;
mod shadowed_toleration;
pub(crate) mod skipped_taint_check;
mod stranded_workload;
mod toleration_seconds;
mod undefined_order;
mod unnamed_cluster;
mod voided_update;

use std::fmt::Arguments;

use crate::diagnostic::{Code, Finding, Report};
use crate::eval::placing::Layout;
use crate::eval::{PolicyTaint, World};
use crate::index::Index;
use crate::model::{Platform, Policy, Workload};
use crate::source::Site;
use crate::text::Text;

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

/// What there is to say about workloads that place alike.
pub(crate) fn shape(layout: &Layout, alike: &[&Workload], report: &mut Report) {
    let Some(workload) = alike.first() else { return };
    let shape = &mut Shape { layout, workload, others: alike.len() - 1, report };
    shadowed_toleration::check(shape);
    near_miss_toleration::check(shape);
    toleration_seconds::check(shape);
    default_suppressed::check(shape);
    for workload in alike {
        stranded_workload::check(layout, workload, report);
    }
}

/// What there is to say about the workloads as a whole.
pub(crate) fn workloads(world: &World, workloads: &[Workload], report: &mut Report) {
    eviction_premises::check(world, workloads, report);
    described_pod::check(workloads, report);
    missing_halves::check(world, workloads, report);
}

/// Comparing each toleration with all before it stops at this many.
const MOST_TOLERATIONS: usize = 1000;

/// Workloads that place alike. A fault in their tolerations is reported once, at the first of them.
struct Shape<'a> {
    layout: &'a Layout<'a>,
    workload: &'a Workload,
    others: usize,
    report: &'a mut Report,
}

impl Shape<'_> {
    #[inline(never)]
    fn warn(&mut self, code: Code, toleration: usize, message: Arguments) -> &mut Finding {
        let Workload { id, site, toleration_sites, tolerations_path, .. } = self.workload;
        let others = if self.others > 0 { format!(" (and likewise in {} more)", self.others) } else { String::new() };
        let finding = self.report.warn(
            code,
            *toleration_sites.get(toleration).unwrap_or(site),
            format_args!("{message}{others}"),
        );
        finding.about(id).path(format_args!("{tolerations_path}[{toleration}]"))
    }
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
