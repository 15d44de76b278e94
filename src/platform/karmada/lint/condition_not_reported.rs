//! A cluster that a policy targets does not report a condition that the policy needs.

use super::super::names::CLUSTER;
use super::super::policy::PolicyController;
use crate::collections::HashSet;
use crate::diagnostic::phrase::{Listed, Quoted};
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::eval::matching::selects;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    for policy in rules.policies() {
        let clusters = world
            .of(CLUSTER)
            .map(|(cluster, _)| cluster)
            .filter(|cluster| !cluster.unknown.conditions || cluster.ready().is_some());
        let (targeted, mut seen): (Vec<_>, _) =
            (clusters.filter(|cluster| selects(&policy.target_clusters, cluster)).collect(), HashSet::default());
        for (field, conditions) in policy.condition_lists() {
            for (place, wanted) in
                conditions.iter().enumerate().filter(|(_, wanted)| seen.insert(&wanted.condition_type))
            {
                let lacking =
                    targeted.iter().filter(|cluster| cluster.statuses(&wanted.condition_type).next().is_none());
                let names: Vec<_> = lacking.map(|cluster| cluster.name.clone()).collect();
                if !names.is_empty() {
                    let message = format_args!(
                        "the condition {} is not reported by {}",
                        Quoted(&wanted.condition_type),
                        Listed(&names)
                    );
                    let finding = report.warn(Code::ConditionNotReported, wanted.site, message).about(&policy.id());
                    finding
                        .path(format_args!("spec.{field}[{place}].conditionType"))
                        .consequence("there, neither In nor NotIn matches");
                }
            }
        }
    }
}
