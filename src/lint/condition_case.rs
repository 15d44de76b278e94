//! A policy names a condition that no cluster reports, and that one does report in another letter case.

use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::index::Index;
use crate::model::{CLUSTER_CONDITIONS, Platform};

pub(super) fn check(world: &World, report: &mut Report) {
    let (mut exact, mut folded, mut reported) = (Index::default(), Index::default(), Vec::new());
    for (cluster, _) in world.of(Platform::Karmada).filter(|_| !world.rules.policies().is_empty()) {
        for name in cluster.conditions.iter().map(|condition| &condition.condition_type) {
            if exact.first(name, 0).is_none() && folded.number(&name.to_ascii_lowercase()).1 {
                reported.push(name);
            }
        }
    }
    for policy in world.rules.policies() {
        for (field, conditions) in policy.condition_lists() {
            for (place, condition) in conditions.iter().enumerate() {
                let name = &condition.condition_type;
                // The reader has already checked the spelling of Karmada's own conditions.
                if exact.get(name).is_some() || CLUSTER_CONDITIONS.iter().any(|known| known.eq_ignore_ascii_case(name))
                {
                    continue;
                }
                let Some(meant) = folded.get(&name.to_ascii_lowercase()).and_then(|number| reported.get(number)) else {
                    continue;
                };
                let message =
                    format_args!("the clusters report {}, not {}: letter case counts", Quoted(meant), Quoted(name));
                let finding = report.warn(Code::WrongCase, condition.site, message).about(&policy.id);
                finding
                    .path(format_args!("spec.{field}[{place}].conditionType"))
                    .consequence("this condition never matches");
                finding.replace_with(&format!("\"{meant}\""));
            }
        }
    }
}
