//! Whether a selector selects, whether conditions match, and so what a policy does.

use super::Action;
use crate::model::{Machine, MatchCondition, Operator, Policy, Requirement};
use crate::text::Text;

impl Requirement {
    /// What is absent satisfies `NotIn` and `DoesNotExist`, and nothing else.
    pub(crate) fn accepts(&self, seen: &[Text]) -> bool {
        let overlaps = || overlap(seen, &self.values);
        let number = |texts: &[Text]| texts.first()?.parse::<i64>().ok();
        let numbers = || number(seen).zip(number(&self.values));
        self.valid
            && match self.operator {
                Operator::In => overlaps(),
                Operator::NotIn => !overlaps(),
                Operator::Exists => !seen.is_empty(),
                Operator::DoesNotExist => seen.is_empty(),
                Operator::Gt => numbers().is_some_and(|(seen, bound)| seen > bound),
                Operator::Lt => numbers().is_some_and(|(seen, bound)| seen < bound),
                Operator::Other(_) => false,
            }
    }

    pub(crate) fn holds(&self, machine: &Machine) -> bool {
        self.accepts(machine.values_of(&self.subject))
    }
}

#[inline(never)]
fn overlap(these: &[Text], those: &[Text]) -> bool {
    for this in these {
        for that in those {
            if this.hash() == that.hash() && this == that {
                return true;
            }
        }
    }
    false
}

pub(crate) fn selects(selector: &[Requirement], machine: &Machine) -> bool {
    selector.iter().all(|requirement| requirement.holds(machine))
}

impl MatchCondition {
    /// Whether a condition that is reported with `status` matches.
    pub(crate) fn accepts(&self, status: &Text) -> bool {
        match self.operator {
            Operator::In => self.status_values.contains(status),
            Operator::NotIn => !self.status_values.contains(status),
            _ => false,
        }
    }

    /// A condition that the cluster does not report satisfies neither `In` nor `NotIn`.
    /// Of one that it reports twice, `In` takes either entry and `NotIn` the last.
    pub(crate) fn holds(&self, cluster: &Machine) -> bool {
        let mut statuses = cluster.statuses(&self.condition_type);
        if self.operator == Operator::In {
            statuses.any(|status| self.accepts(status))
        } else {
            statuses.next_back().is_some_and(|status| self.accepts(status))
        }
    }
}

/// An empty list never matches.
pub(crate) fn all_match(conditions: &[MatchCondition], cluster: &Machine) -> bool {
    !conditions.is_empty() && conditions.iter().all(|condition| condition.holds(cluster))
}

impl Policy {
    /// Karmada adds and then removes, so when both lists match, removal wins.
    pub(crate) fn action(&self, cluster: &Machine) -> Option<Action> {
        if !selects(&self.target_clusters, cluster) {
            None
        } else if all_match(&self.remove_on, cluster) {
            Some(Action::Remove)
        } else {
            all_match(&self.add_on, cluster).then_some(Action::Add)
        }
    }
}
