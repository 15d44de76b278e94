//! What Karmada's evictions, or their absence, rest on.

use super::super::names::{BINDING, CLUSTER, CLUSTER_BINDING};
use super::super::policy::PolicyController;
use super::super::tolerations::Scheduling;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::{Profile, World};
use crate::model::{Effect, Workload};
use crate::text::Text;

pub(in super::super) fn check(world: &World, rules: &PolicyController, workloads: &[Workload], report: &mut Report) {
    if !workloads.iter().any(|workload| *workload.constraints.target_kind == *CLUSTER) {
        return;
    }
    let (mut evicting, mut spared) = (Vec::new(), Vec::new());
    for (cluster, run) in world.of(CLUSTER) {
        if run.taints.iter().any(|taint| taint.effect == Effect::NoExecute) {
            evicting.push(cluster.name.clone());
        } else if !run.taints.is_empty() {
            spared.push(cluster.name.clone());
        }
    }
    if !spared.is_empty() {
        let message = format_args!(
            "nothing is evicted from {}, for want of a NoExecute taint. Karmada adds none by itself; a \
             ClusterTaintPolicy can",
            Listed(&spared)
        );
        report.inform(Code::NothingEvicted, message);
    }
    if evicting.is_empty() {
        return;
    }
    if let Some(switch) = Scheduling.eviction_switch(&world.options) {
        report.inform(
            Code::NothingEvicted,
            format_args!("nothing is evicted from {}, because `{switch}` is off", Listed(&evicting)),
        );
        return;
    }
    super::switches::note(rules, true, report);
    let lacks = |workload: &&Workload| {
        matches!(&*workload.id.kind, BINDING | CLUSTER_BINDING)
            && !workload.running_on.is_empty()
            && workload.constraints.applied_tolerations.is_none()
    };
    let bindings: Vec<_> = workloads.iter().filter(lacks).map(|workload| Text::of(&workload.id)).collect();
    if !bindings.is_empty() {
        let message = format_args!(
            "Karmada evicts by a binding's applied-placement annotation, and not at all without one; spec.placement \
             stands in for it on {}",
            Listed(&bindings)
        );
        report.inform(Code::PlacementAssumed, message);
    }
}
