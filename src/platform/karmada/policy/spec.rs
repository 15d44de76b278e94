//! What a policy says, and what it does to one cluster.

use serde::{Deserialize, Serialize};

use super::super::names::{CLUSTER, TAINT_POLICY};
use super::super::placement::NameList;
use crate::diagnostic::Ref;
use crate::eval::matching::selects;
use crate::model::{
    Action, Condition, ConditionState, Decision, Detail, Details, Object, Operator, Requirement, Resource, Selector,
    Taint, TaintPolicy, Target,
};
use crate::position::Site;
use crate::read::Source;
use crate::text::Text;
use crate::time::Instant;

/// Adds taints to clusters, and removes them, by their conditions.
///
/// ```
/// use kubetaint::karmada::{ClusterTaintPolicy, MatchCondition};
/// use kubetaint::model::{Operator, Target};
/// use kubetaint::{Effect, Instant, Options, Taint, evaluate};
///
/// let mut policy = ClusterTaintPolicy::new("dns", vec![Taint::new("dns-down", "", Effect::NoExecute)]);
/// policy.add_on_conditions.push(MatchCondition::new("DNS", Operator::In, &["False"]));
/// let mut cluster = Target::new("Cluster", "member1");
/// cluster.set_condition("Ready", Some("True"));
/// cluster.set_condition("DNS", Some("False"));
///
/// let result = evaluate(&[policy.into(), cluster.into()], &Options::at(Instant::default()));
/// assert_eq!(result.targets[0].taints[0].to_string(), "dns-down:NoExecute");
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClusterTaintPolicy {
    pub name: Text,
    /// Policies run oldest first, and those with no time last.
    pub created: Option<Instant>,
    pub target_clusters: Selector,
    pub add_on_conditions: Vec<MatchCondition>,
    pub remove_on_conditions: Vec<MatchCondition>,
    pub taints: Vec<Taint>,
    /// Of the name.
    #[serde(skip)]
    pub(crate) site: Site,
    /// Of each taint's key and effect.
    #[serde(skip)]
    pub(crate) taint_sites: Vec<[Site; 2]>,
    #[serde(skip)]
    pub(crate) name_lists: Vec<NameList>,
}

/// One entry of `addOnConditions` or `removeOnConditions`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MatchCondition {
    pub condition_type: Text,
    /// `In` or `NotIn`. Any other never matches.
    pub operator: Operator,
    pub status_values: Vec<Text>,
    /// Of the condition type.
    #[serde(skip)]
    pub(crate) site: Site,
}

impl MatchCondition {
    pub fn new(condition_type: &str, operator: Operator, status_values: &[&str]) -> Self {
        let status_values = status_values.iter().map(|&status| status.into()).collect();
        Self { condition_type: condition_type.into(), operator, status_values, site: Site::default() }
    }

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
    pub fn holds(&self, conditions: &[Condition]) -> bool {
        let mut statuses = Condition::statuses(conditions, &self.condition_type);
        if self.operator == Operator::In {
            statuses.any(|status| self.accepts(status))
        } else {
            statuses.next_back().is_some_and(|status| self.accepts(status))
        }
    }
}

/// An empty list never matches.
pub(in super::super) fn all_match(wanted: &[MatchCondition], conditions: &[Condition]) -> bool {
    !wanted.is_empty() && wanted.iter().all(|condition| condition.holds(conditions))
}

impl ClusterTaintPolicy {
    /// A policy for every cluster, with no conditions yet.
    pub fn new(name: &str, taints: Vec<Taint>) -> Self {
        Self { name: name.into(), taints, ..Self::default() }
    }

    /// What it does to the cluster by itself. Karmada adds and then removes, so when both lists match, removal wins.
    pub fn action(&self, cluster: &Target) -> Option<Action> {
        let Decision { adds, removes } = (selects(&self.target_clusters, cluster) && !self.is_undecided(cluster))
            .then(|| self.decide(&cluster.conditions))?;
        if removes { Some(Action::Remove) } else { adds.then_some(Action::Add) }
    }

    /// Whether it selects by something that the cluster's input leaves out.
    pub(crate) fn is_undecided(&self, cluster: &Target) -> bool {
        cluster.unknown.is_any() && self.target_clusters.iter().any(|wanted| cluster.may_hide(&wanted.subject))
    }

    pub(crate) fn id(&self) -> Ref {
        Ref { kind: TAINT_POLICY.into(), name: self.name.clone(), namespace: None }
    }

    pub(crate) fn into_object(self) -> Object {
        Object::Resource(Resource {
            id: self.id(),
            created: self.created,
            site: self.site,
            metadata: Default::default(),
            details: Details::new(self),
        })
    }

    /// The second of its creation. One with no timestamp is newer than all that have one.
    pub(crate) fn age(&self) -> i64 {
        self.created.map_or(i64::MAX, |created| created.millis().div_euclid(1000))
    }

    /// Both lists of match conditions, each with the name of its field.
    pub(crate) fn condition_lists(&self) -> [(&'static str, &[MatchCondition]); 2] {
        [("addOnConditions", &self.add_on_conditions), ("removeOnConditions", &self.remove_on_conditions)]
    }

    pub(crate) fn key_site(&self, taint: usize) -> Site {
        self.taint_sites.get(taint).map_or(self.site, |[key, _]| *key)
    }

    pub(crate) fn effect_site(&self, taint: usize) -> Site {
        self.taint_sites.get(taint).map_or(self.site, |[_, effect]| *effect)
    }
}

impl Detail for ClusterTaintPolicy {
    fn as_policy(&self) -> Option<&dyn TaintPolicy> {
        Some(self)
    }
}

impl TaintPolicy for ClusterTaintPolicy {
    fn target_kind(&self) -> &'static str {
        CLUSTER
    }

    fn selector(&self) -> &[Requirement] {
        &self.target_clusters
    }

    fn taints(&self) -> &[Taint] {
        &self.taints
    }

    fn condition_types(&self) -> Vec<&Text> {
        self.add_on_conditions.iter().chain(&self.remove_on_conditions).map(|wanted| &wanted.condition_type).collect()
    }

    fn telling_state(&self, condition_type: &str) -> ConditionState {
        let satisfying = |(_, list): (_, &[MatchCondition])| {
            let own: Vec<_> = list.iter().filter(|wanted| *wanted.condition_type == *condition_type).collect();
            let accepts = |status: &str| !own.is_empty() && own.iter().all(|wanted| wanted.accepts(&status.into()));
            ConditionState::ALL.into_iter().find(|state| state.status().is_some_and(accepts))
        };
        self.condition_lists().into_iter().find_map(satisfying).unwrap_or(ConditionState::True)
    }

    fn decide(&self, conditions: &[Condition]) -> Decision {
        let [adds, removes] = self.condition_lists().map(|(_, wanted)| all_match(wanted, conditions));
        Decision { adds, removes }
    }
}

impl From<ClusterTaintPolicy> for Source<'_> {
    fn from(policy: ClusterTaintPolicy) -> Self {
        Self::model(policy.into_object())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds(operator: Operator, reported: &[&str]) -> bool {
        let entry = |status: &&str| Condition { condition_type: "DNS".into(), status: (*status).into() };
        MatchCondition::new("DNS", operator, &["True"]).holds(&reported.iter().map(entry).collect::<Vec<_>>())
    }

    #[test]
    fn a_condition_that_is_not_reported_matches_nothing() {
        assert_eq!([holds(Operator::In, &[]), holds(Operator::NotIn, &[])], [false, false]);
    }

    #[test]
    fn of_two_entries_in_takes_either_and_not_in_the_last() {
        assert!(holds(Operator::In, &["True", "False"]) && holds(Operator::NotIn, &["True", "False"]));
        assert!(!holds(Operator::NotIn, &["False", "True"]));
    }

    #[test]
    fn removal_wins_when_both_lists_match() {
        let (mut policy, mut cluster) = (ClusterTaintPolicy::default(), Target::default());
        cluster.set_condition("DNS", Some("False"));
        assert_eq!(policy.action(&cluster), None);
        policy.add_on_conditions.push(MatchCondition::new("DNS", Operator::In, &["False"]));
        assert_eq!(policy.action(&cluster), Some(Action::Add));
        policy.remove_on_conditions.push(MatchCondition::new("DNS", Operator::NotIn, &["True"]));
        assert_eq!(policy.action(&cluster), Some(Action::Remove));
    }
}
