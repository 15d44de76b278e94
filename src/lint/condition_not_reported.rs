//! A cluster that a policy targets does not report a condition that the policy needs.

use crate::diagnostic::phrase::{Listed, Quoted};
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::eval::matching::selects;
use crate::index::Index;
use crate::model::Platform;

pub(crate) fn check(world: &World, report: &mut Report) {
    for policy in world.rules.policies() {
        let clusters = world.of(Platform::Karmada).map(|(cluster, _)| cluster);
        let (targeted, mut seen): (Vec<_>, _) =
            (clusters.filter(|cluster| selects(&policy.target_clusters, cluster)).collect(), Index::default());
        for (field, conditions) in policy.condition_lists() {
            for (place, wanted) in
                conditions.iter().enumerate().filter(|(_, wanted)| seen.first(&wanted.condition_type, 0).is_none())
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
                    let finding = report.warn(Code::ConditionNotReported, wanted.site, message).about(&policy.id);
                    finding
                        .path(format_args!("spec.{field}[{place}].conditionType"))
                        .consequence("there, neither In nor NotIn matches");
                }
            }
        }
    }
}
