//! What to do about the taint of a rule.

use super::rule::{RULE, Rule};
use crate::eval::{Advice, WellKnown};
use crate::model::{Action, Taint, Target};

/// The rule tells the rest.
const OF_RULE: WellKnown = WellKnown {
    keys: &[],
    set_by: "",
    goes_when: "",
    action: "Mend what reports the conditions. Only the pods that do the mending should tolerate it.",
    tolerable: false,
    condition: "",
};

/// Nothing unless a rule holds the taint on that node.
pub(super) fn advise(rules: &[Rule], taint: &Taint, node: &Target) -> Option<Advice> {
    let holds =
        |rule: &&Rule| rule.is_enforced() && rule.taint.is_same(taint) && rule.action(node) == Some(Action::Add);
    let (rule, mut advice) = (rules.iter().find(holds)?, OF_RULE.advice(&taint.key, Some(node)));
    let wanted: Vec<_> =
        rule.conditions.iter().map(|own| format!("{} is {}", own.condition_type, own.required_status)).collect();
    advice.set_by = format!("{RULE} {}", rule.name).into();
    advice.goes_when = wanted.join(if rule.is_any_of { " or " } else { " and " }).into();
    for wanted in rule.conditions.iter().filter(|wanted| !wanted.holds(&node.conditions)) {
        advice.quote(node, &wanted.condition_type);
    }
    Some(advice)
}
