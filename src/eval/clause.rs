//! One test of a cluster or node, told with the value seen and the values wanted.

use serde::Serialize;

use super::built_in::{BuiltIn, When};
use crate::diagnostic::phrase::Listed;
use crate::model::{Action, Operator, Requirement, Target};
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

const CONDITION: &str = "condition ";

impl Clause {
    fn new(field: &str, subject: String, seen: Vec<Text>, operator: &Operator, wanted: &[Text], holds: bool) -> Self {
        let absence = match () {
            () if !seen.is_empty() => "",
            () if subject.starts_with(CONDITION) => "not reported",
            () => "not set",
        };
        let mut summary = format!("{subject} is {absence}{}; wanted {}", Listed(&seen), operator.as_str());
        match operator {
            Operator::Exists | Operator::DoesNotExist => {}
            Operator::Other(_) => summary.push_str(", which is no operator here"),
            _ => summary = format!("{summary} [{}]", Listed(wanted)),
        }
        let (field, operator, wanted) = (field.into(), operator.as_str().into(), wanted.to_vec());
        Self { field, subject, seen, operator, wanted, holds, summary }
    }

    pub(crate) fn condition_type(&self) -> Option<&str> {
        self.subject.strip_prefix(CONDITION)
    }

    pub(crate) fn remarking(mut self, applies: bool, remark: &str) -> Self {
        self.summary.push_str(if applies { remark } else { "" });
        self
    }

    /// `parent` is the field that holds the selector, with its dot.
    pub(crate) fn of_requirement(parent: &str, requirement: &Requirement, target: &Target) -> Self {
        let Requirement { field, subject, operator, values, invalid, .. } = requirement;
        let (seen, holds) = (target.values_of(subject).to_vec(), requirement.holds(target));
        Self::new(&format!("{parent}{field}"), subject.to_string(), seen, operator, values, holds)
            .remarking(target.may_hide(subject), ", which the input leaves unknown")
            .remarking(*invalid, ", which is invalid and selects nothing")
            .remarking(requirement.needs_all, " for each")
    }

    pub(crate) fn of_condition(
        field: &str,
        (condition_type, operator, wanted): (&str, &Operator, &[Text]),
        target: &Target,
        holds: bool,
    ) -> Self {
        let seen = target.statuses(condition_type).cloned().collect();
        Self::new(field, format!("{CONDITION}{condition_type}"), seen, operator, wanted, holds)
    }

    pub(crate) fn of_built_in(rule: &BuiltIn, target: &Target) -> Self {
        let holds = rule.action(target) == Some(Action::Add);
        let (condition, status, when_absent) = match rule.when {
            When::Any { condition, status } => (condition, status, false),
            When::Ready { status, when_absent, .. } => (target.ready_type(), status, when_absent == Some(Action::Add)),
            When::Cordoned => {
                let seen = if rule.is_undecided(target) { Vec::new() } else { vec![Text::of(holds)] };
                return Self::new("spec", "unschedulable".into(), seen, &Operator::In, &[Text::of(true)], holds);
            }
        };
        Self::of_condition("status.conditions", (condition, &Operator::In, &[status.into()]), target, holds)
            .remarking(when_absent && !target.unknown.conditions, " or not reported")
    }
}
