//! None of the nodes that a rule selects reports a condition that it needs.

use super::super::rule::{NODE, Rule};
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Report, spelling};
use crate::eval::World;

pub(in super::super) fn check(world: &World, rule: &Rule, report: &mut Report) {
    let nodes: Vec<_> = world.of(NODE).map(|(node, _)| node).filter(|node| rule.selects(node)).collect();
    for (place, wanted) in rule.conditions.iter().enumerate().filter(|_| !nodes.is_empty()) {
        let name = &wanted.condition_type;
        if nodes.iter().any(|node| wanted.is_hidden(node) || node.statuses(name).next().is_some()) {
            continue;
        }
        let meant =
            spelling::nearest(name, nodes.iter().flat_map(|node| &node.conditions).map(|own| &*own.condition_type));
        let (quoted, status) = (Quoted(name), wanted.when_absent());
        let message = format_args!(
            "no node that the rule selects reports {quoted}, so it counts as {status}{}",
            DidYouMean(meant)
        );
        let finding = report.warn(Code::ConditionNotReported, wanted.site, message).about(&rule.id());
        let consequence = if wanted.holds(&[]) { "this condition always holds" } else { "this condition never holds" };
        finding.path(format_args!("spec.conditions[{place}].type")).consequence(consequence);
    }
}
