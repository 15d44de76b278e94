//! A policy lists `PreferNoSchedule`, which the API reference allows and the Cluster API refuses.

use crate::diagnostic::phrase::{Listed, printed};
use crate::diagnostic::{Code, Report, Severity};
use crate::eval::{Action, Rules, World};
use crate::model::{Effect, Platform, Policy};
use crate::options::Options;

pub(super) fn check(world: &World, report: &mut Report) {
    let mut real = None;
    for policy in world.rules.policies() {
        let mut aftermath = None;
        for (place, _) in policy.taints.iter().enumerate().filter(|(_, taint)| taint.effect == Effect::PreferNoSchedule)
        {
            if aftermath.is_none() && report.has_room(Severity::Warning) {
                aftermath = Some(what_is_left(world, policy, &mut real));
            }
            let message = format_args!(
                "a real Karmada refuses PreferNoSchedule on a cluster, and with it every policy's changes: it would leave {}",
                aftermath.as_deref().unwrap_or_default()
            );
            super::warn_at_taint(report, Code::PreferNoSchedule, policy, (policy.effect_site(place), place), message)
                .consequence("only NoSchedule and NoExecute work on a cluster");
        }
    }
}

/// The first cluster that the policy taints, as a Karmada that refuses the taint leaves it.
fn what_is_left(world: &World, policy: &Policy, real: &mut Option<Rules>) -> String {
    let Some((cluster, _)) =
        world.of(Platform::Karmada).find(|(cluster, _)| policy.action(cluster) == Some(Action::Add))
    else {
        return "the cluster with the taints that it had, and the built-in ones".into();
    };
    let options = Options { allow_prefer_no_schedule: false, ..world.rules.options };
    let run = real.get_or_insert_with(|| Rules::new(world.rules.policies().to_vec(), &options)).run(cluster);
    let taints: Vec<_> = run.taints.iter().map(|taint| printed(taint)).collect();
    format!("{} with {}{}", cluster.name, if taints.is_empty() { "no taints" } else { "only " }, Listed(&taints))
}
