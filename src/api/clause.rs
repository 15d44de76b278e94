//! One test of a cluster or node, told with the value seen and the values wanted.

use serde::Serialize;

use crate::diagnostic::phrase::Listed;
use crate::eval::Action;
use crate::eval::built_in::{BuiltIn, Trigger};
use crate::model::{Machine, MatchCondition, Operator, READY, Requirement};
use crate::text::Text;

/// One selector requirement or condition, and how it came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Clause {
    /// Where it is written, such as `addOnConditions` or `targetClusters.labelSelector`.
    pub field: String,
    /// What it looks at, such as `condition Ready` or `label env`.
    pub subject: String,
    /// Empty when the cluster or node does not report it.
    pub seen: Vec<Text>,
    pub operator: Text,
    pub wanted: Vec<Text>,
    pub holds: bool,
    /// All of that as a phrase.
    pub summary: String,
}

impl Clause {
    #[inline(never)]
    fn new(
        field: String,
        subject: String,
        seen: Vec<Text>,
        operator: &Operator,
        wanted: Vec<Text>,
        holds: bool,
    ) -> Self {
        let absence = match () {
            () if !seen.is_empty() => "",
            () if subject.starts_with("condition") => "not reported",
            () => "not set",
        };
        let mut summary = format!("{subject} is {absence}{}; wanted {}", Listed(&seen), operator.as_str());
        match operator {
            Operator::Exists | Operator::DoesNotExist => {}
            Operator::Other(_) => summary.push_str(", which is no operator here"),
            _ => summary = format!("{summary} [{}]", Listed(&wanted)),
        }
        Self { field, subject, seen, operator: operator.as_str().into(), wanted, holds, summary }
    }

    /// `parent` is the field that holds the selector, with its dot.
    pub(super) fn of_requirement(parent: &str, requirement: &Requirement, machine: &Machine) -> Self {
        let Requirement { field, subject, operator, values, valid } = requirement;
        let name = subject.to_string();
        let (seen, holds) = (machine.values_of(subject).to_vec(), requirement.holds(machine));
        let mut clause = Self::new(format!("{parent}{field}"), name, seen, operator, values.clone(), holds);
        clause.summary.push_str(if *valid { "" } else { ", which is invalid and selects nothing" });
        clause
    }

    pub(super) fn of_condition(field: &str, condition: &MatchCondition, cluster: &Machine) -> Self {
        let MatchCondition { condition_type, operator, status_values, .. } = condition;
        let (seen, holds) = (cluster.statuses(condition_type).cloned().collect(), condition.holds(cluster));
        let mut clause = Self::new(
            field.into(),
            format!("condition {condition_type}"),
            seen,
            operator,
            status_values.clone(),
            holds,
        );
        if clause.seen.is_empty() && *operator == Operator::NotIn {
            clause.summary.push_str(", and even that needs the condition to be reported");
        }
        clause
    }

    pub(super) fn of_built_in(rule: &BuiltIn, machine: &Machine) -> Self {
        let holds = rule.action(machine) == Some(Action::Add);
        let (condition, status) = match rule.trigger {
            Trigger::Any { condition, status } => (condition, status),
            Trigger::Ready { status, .. } => (READY, status),
            Trigger::Cordoned => {
                let seen = vec![if holds { "true" } else { "false" }.into()];
                return Self::new(
                    "spec".into(),
                    "unschedulable".into(),
                    seen,
                    &Operator::In,
                    vec!["true".into()],
                    holds,
                );
            }
        };
        let (subject, seen) = (format!("condition {condition}"), machine.statuses(condition).cloned().collect());
        let mut clause =
            Self::new("status.conditions".into(), subject, seen, &Operator::In, vec![status.into()], holds);
        if matches!(rule.trigger, Trigger::Ready { when_absent: true, .. }) {
            clause.summary.push_str(" or not reported");
        }
        clause
    }
}
