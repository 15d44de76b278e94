//! Placing takes workloads, and clusters or nodes of their platform.

use crate::collections::IndexSet;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::Workload;

pub(crate) fn check(world: &World, workloads: &[Workload], report: &mut Report) {
    if workloads.is_empty() {
        let message = format_args!("there is no usable workload, such as a Pod or a PropagationPolicy");
        report.inform(Code::NoWorkloads, message);
    }
    let mut kinds: IndexSet<_> = workloads.iter().map(|workload| &workload.constraints.target_kind).collect();
    kinds.retain(|kind| world.targets.iter().all(|target| target.kind != **kind));
    for kind in kinds {
        report.inform(Code::NoTargets, format_args!("there is no {kind} to place the workloads on"));
    }
}
