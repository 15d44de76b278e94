//! A policy names a condition that no cluster reports, and that one does report in another letter case or one slip away.
//! Or no cluster settles it, and the policies spell one condition in two letter cases.

use super::super::names::{CLUSTER, CONDITIONS};
use super::super::policy::PolicyController;
use crate::collections::HashMap;
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Report, Speller, spelling};
use crate::eval::World;
use crate::model::Condition;
use crate::text::Text;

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
    // Capitals sort first, and are the custom.
    let mut spellings = HashMap::<Text, (&Text, &Text)>::default();
    for policy in rules.policies() {
        for condition in policy.condition_lists().into_iter().flat_map(|(_, conditions)| conditions) {
            let own = (&condition.condition_type, &policy.name);
            let first = spellings.entry(own.0.to_ascii_lowercase().into()).or_insert(own);
            *first = own.min(*first);
        }
    }
    for policy in rules.policies() {
        for (field, conditions) in policy.condition_lists() {
            for (place, condition) in conditions.iter().enumerate() {
                let name = &condition.condition_type;
                // The reader has already checked the spelling of Karmada's own conditions.
                let is_own = |known: &&str| known.eq_ignore_ascii_case(name) || spelling::is_one_slip(name, known);
                if CONDITIONS.iter().any(is_own) || reported.knows(name) {
                    continue;
                }
                let path = format_args!("spec.{field}[{place}].conditionType");
                let Some(meant) = reported.meant(name) else {
                    let usual = spellings.get(&*name.to_ascii_lowercase()).filter(|(usual, _)| *usual != name);
                    let Some((usual, other)) = usual else { continue };
                    let message = format_args!(
                        "the policy {other} waits for {}, not {}: letter case counts",
                        Quoted(usual),
                        Quoted(name)
                    );
                    let finding = report.warn(Code::WrongCase, condition.site, message).about(&policy.id());
                    finding.path(path).consequence("one of the two never matches, unless clusters report both");
                    continue;
                };
                let (code, rule) = if meant.eq_ignore_ascii_case(name) {
                    (Code::WrongCase, ": letter case counts")
                } else {
                    (Code::NearMissName, "")
                };
                let message = format_args!("the clusters report {}, not {}{rule}", Quoted(meant), Quoted(name));
                let finding = report.warn(code, condition.site, message).about(&policy.id());
                finding.path(path).consequence("this condition never matches");
                finding.replace_with(&format!("\"{meant}\""));
            }
        }
    }
}
