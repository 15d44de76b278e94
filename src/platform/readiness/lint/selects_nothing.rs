//! A rule selects no node, in the input or at all.

use super::super::nodes;
use super::super::rule::{NODE, Rule};
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::Operator;

pub(in super::super) fn check(world: &World, rule: &Rule, report: &mut Report) {
    // The reader has reported an invalid selector.
    if rule.node_selector.iter().any(|wanted| wanted.invalid || matches!(wanted.operator, Operator::Other(_))) {
        return;
    }
    let mut given = world.of(NODE).map(|(node, _)| node).peekable();
    let message = if nodes::selected_by(&[rule]).is_none() {
        "no node can satisfy this selector"
    } else if given.peek().is_some() && !given.any(|node| rule.selects(node) || rule.may_select(node)) {
        "no node in the input satisfies this selector"
    } else {
        return;
    };
    let finding = report.warn(Code::SelectsNothing, rule.selector_site, format_args!("{message}"));
    finding.about(&rule.id()).path(format_args!("spec.nodeSelector")).consequence("the rule taints nothing");
}
