//! What one rule did in a run, told in words.

use std::slice;

use super::rule::{ConditionRequirement, Rule};
use crate::eval::{Account, Cause, Clause, Step, StepType};
use crate::model::{Action, Operator, Target};

const CONDITIONS: &str = "conditions";

pub(super) fn step(rule: &Rule, node: &Target, account: &Account) -> Step {
    let mut clauses: Vec<_> =
        rule.node_selector.iter().map(|wanted| Clause::of_requirement("", wanted, node)).collect();
    if rule.selects(node) {
        clauses.extend(rule.conditions.iter().map(|wanted| clause(wanted, node)));
    }
    let miss = clauses.iter().find(|clause| !clause.holds).map_or("", |clause| &clause.summary);
    let (taint, action) = (&rule.taint, rule.action(node));
    let keeps = |why: &str| (StepType::Keeps, format!("neither adds nor removes {taint}: {why}"));
    let (step_type, summary) = match action {
        _ if rule.may_select(node) => {
            (StepType::NotTargeted, "may select this node: the input does not show the labels".into())
        }
        _ if !rule.selects(node) => (StepType::NotTargeted, format!("does not select this node: {miss}")),
        None if rule.has_completed(node) => {
            keeps("it is bootstrap-only, and the node's annotation says that it has completed")
        }
        None if rule.is_satisfied(node).is_none() => keeps("the input does not show the conditions that it needs"),
        None => keeps("it is bootstrap-only, and the input does not show whether it has completed"),
        Some(action) if rule.is_dry_run && !rule.is_deleting => keeps(if action == Action::Add {
            "it is a dry run, and would add it"
        } else {
            "it is a dry run, and is satisfied"
        }),
        Some(Action::Add) if !rule.can_land() => {
            (StepType::Voided, format!("is not satisfied, but nodes refuse {taint}"))
        }
        Some(action) => {
            let (step_type, summary) = account.effect(action, slice::from_ref(taint));
            let why = match action {
                _ if rule.is_deleting => "the rule is being deleted",
                Action::Add => miss,
                Action::Remove => "the rule is satisfied",
            };
            (step_type, format!("{summary}: {why}"))
        }
    };
    let why_kept = format!("rule {} {summary}", rule.name);
    Step {
        step_type,
        by: Cause::Policy { name: rule.name.clone() },
        taints: vec![taint.clone()],
        summary,
        clauses,
        why_kept,
    }
}

fn clause(wanted: &ConditionRequirement, node: &Target) -> Clause {
    let test = (&*wanted.condition_type, &Operator::In, slice::from_ref(&wanted.required_status));
    let (is_hidden, is_absent) = (wanted.is_hidden(node), node.statuses(&wanted.condition_type).next().is_none());
    Clause::of_condition(CONDITIONS, test, node, !is_hidden && wanted.holds(&node.conditions))
        .remarking(is_hidden, ", which the input leaves unknown")
        .remarking(is_absent && !is_hidden, &format!(", and that counts as {}", wanted.when_absent()))
}
