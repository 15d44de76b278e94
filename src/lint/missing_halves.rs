//! Placing takes workloads, and clusters or nodes of their platform.

use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::eval::built_in::PLATFORMS;
use crate::model::Workload;

pub(super) fn check(world: &World, workloads: &[Workload], report: &mut Report) {
    if workloads.is_empty() {
        report.inform(
            Code::NoWorkloads,
            format_args!("there is no usable workload, such as a Pod or a PropagationPolicy"),
        );
    }
    for platform in PLATFORMS {
        if world.of(platform).next().is_none() && workloads.iter().any(|workload| workload.demand.platform == platform)
        {
            report.inform(
                Code::NoTargets,
                format_args!("there is no {} to place the workloads on", platform.target_kind()),
            );
        }
    }
}
