//! A policy names a condition that no cluster reports, and that one does report in another letter case or one slip away.

use super::super::names::{CLUSTER, CONDITIONS};
use super::super::policy::PolicyController;
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Report, Speller, spelling};
use crate::eval::World;
use crate::model::Condition;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    let clusters = world.of(CLUSTER).filter(|_| !rules.policies().is_empty());
    let (mut reported, mut last) = (Speller::default(), &[][..]);
    for (cluster, _) in clusters {
        // Clusters mostly report the same types as the one before.
        let is_same = |(own, other): (&Condition, &Condition)| own.condition_type.is(&other.condition_type);
        if cluster.conditions.len() > last.len() || !cluster.conditions.iter().zip(last).all(is_same) {
            cluster.conditions.iter().for_each(|entry| reported.learn(&entry.condition_type));
            last = &cluster.conditions;
        }
    }
    for policy in rules.policies() {
        for (field, conditions) in policy.condition_lists() {
            for (place, condition) in conditions.iter().enumerate() {
                let name = &condition.condition_type;
                // The reader has already checked the spelling of Karmada's own conditions.
                let is_own = |known: &&str| known.eq_ignore_ascii_case(name) || spelling::is_one_slip(name, known);
                let Some(meant) = reported.meant(name).filter(|_| !CONDITIONS.iter().any(is_own)) else { continue };
                let (code, rule) = if meant.eq_ignore_ascii_case(name) {
                    (Code::WrongCase, ": letter case counts")
                } else {
                    (Code::NearMissName, "")
                };
                let message = format_args!("the clusters report {}, not {}{rule}", Quoted(meant), Quoted(name));
                let finding = report.warn(code, condition.site, message).about(&policy.id());
                finding
                    .path(format_args!("spec.{field}[{place}].conditionType"))
                    .consequence("this condition never matches");
                finding.replace_with(&format!("\"{meant}\""));
            }
        }
    }
}
