//! What Karmada's evictions, or their absence, rest on.

use crate::diagnostic::phrase::{Listed, printed};
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::eval::tolerating::Judge;
use crate::model::{Effect, Platform, Workload};

pub(super) fn check(world: &World, workloads: &[Workload], report: &mut Report) {
    if !workloads.iter().any(|workload| workload.demand.platform == Platform::Karmada) {
        return;
    }
    let (mut evicting, mut spared) = (Vec::new(), Vec::new());
    for (cluster, run) in world.of(Platform::Karmada) {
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
    if let Some(switch) = (Judge { platform: Platform::Karmada, options: &world.rules.options }).disabled_by() {
        report.inform(
            Code::NothingEvicted,
            format_args!("nothing is evicted from {}, because `{switch}` is off", Listed(&evicting)),
        );
        return;
    }
    if !super::karmada_switches::names_eviction(world) {
        let message = format_args!(
            "evictions need two switches that are off in a stock Karmada: `--feature-gates=Failover=true` and \
             `--enable-no-execute-taint-eviction`"
        );
        report.inform(Code::KarmadaSwitches, message);
    }
    let lacks = |workload: &&Workload| {
        workload.demand.platform == Platform::Karmada
            && !workload.running_on.is_empty()
            && workload.demand.applied_tolerations.is_none()
    };
    let bindings: Vec<_> = workloads.iter().filter(lacks).map(|workload| printed(&workload.id)).collect();
    if !bindings.is_empty() {
        let message = format_args!(
            "Karmada evicts by a binding's applied-placement annotation, and not at all without one; spec.placement \
             stands in for it on {}",
            Listed(&bindings)
        );
        report.inform(Code::PlacementAssumed, message);
    }
}
