//! Two rules have one taint, and some node could match both.

use super::super::equivalence::witness;
use super::super::nodes;
use super::super::rule::Rule;
use crate::collections::HashMap;
use crate::diagnostic::{Code, Report};

/// A rule is compared with so many of the earlier ones that have its taint.
const MOST_RIVALS: usize = 64;

pub(in super::super) fn check(rules: &[Rule], report: &mut Report) {
    let mut earlier = HashMap::<_, Vec<&Rule>>::default();
    for rule in rules.iter().filter(|rule| !rule.is_deleting) {
        let rivals = earlier.entry(rule.taint.identity()).or_default();
        for rival in rivals.iter().take(MOST_RIVALS) {
            let Some(node) = nodes::selected_by(&[rival, rule]) else { continue };
            let (first, second, taint) = (&rival.name, &rule.name, &rule.taint);
            let shared = format_args!("{first} and {second} both manage {taint}, and can select one node");
            let finding = if rival.is_enforced() && rule.is_enforced() && !rival.agrees_with(rule) {
                let finding = report.warn(Code::PolicyConflict, rule.taint_site, shared);
                finding.consequence("where only one is satisfied, it removes the taint that the other adds")
            } else {
                report.warn(Code::PolicyRefused, rule.taint_site, shared).consequence(super::webhook::REFUSAL)
            };
            finding.about(&rule.id()).path(format_args!("spec.taint")).witness(Some(witness(&node)));
        }
        rivals.push(rule);
    }
}
