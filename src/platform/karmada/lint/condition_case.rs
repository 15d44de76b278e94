//! A policy names a condition that no cluster reports, and that one does report in another letter case.

use super::super::names::{CLUSTER, CONDITIONS};
use super::super::policy::PolicyController;
use crate::collections::{HashMap, IndexSet};
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    let clusters = world.of(CLUSTER).filter(|_| !rules.policies().is_empty());
    let exact: IndexSet<_> =
        clusters.flat_map(|(cluster, _)| &cluster.conditions).map(|entry| &entry.condition_type).collect();
    let folded: HashMap<_, _> = exact.iter().rev().map(|name| (name.to_ascii_lowercase(), name)).collect();
    for policy in rules.policies() {
        for (field, conditions) in policy.condition_lists() {
            for (place, condition) in conditions.iter().enumerate() {
                let name = &condition.condition_type;
                // The reader has already checked the spelling of Karmada's own conditions.
                if exact.contains(name) || CONDITIONS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                    continue;
                }
                let Some(meant) = folded.get(&name.to_ascii_lowercase()) else {
                    continue;
                };
                let message =
                    format_args!("the clusters report {}, not {}: letter case counts", Quoted(meant), Quoted(name));
                let finding = report.warn(Code::WrongCase, condition.site, message).about(&policy.id());
                finding
                    .path(format_args!("spec.{field}[{place}].conditionType"))
                    .consequence("this condition never matches");
                finding.replace_with(&format!("\"{meant}\""));
            }
        }
    }
}
