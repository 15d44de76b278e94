//! What one rule wants of one node.

use serde_json::{Value, json};

use super::super::workload_controller::MADE_UP_UID;
use crate::diagnostic::Ref;
use crate::eval::matching::{may_select, selects};
use crate::model::{
    Action, Condition, ConditionState, Decision, Detail, Requirement, Resource, Selector, Taint, TaintPolicy, Target,
};
use crate::position::Site;
use crate::read::json::Paths;
use crate::text::Text;

pub(super) const RULE: &str = "NodeReadinessRule";
pub(super) const NODE: &str = "Node";
/// The rule's uid follows, or in older releases its name.
const COMPLETED: &str = "readiness.k8s.io/bootstrap-completed-";
pub(super) const COMPLETIONS: &str = "readiness.k8s.io/bootstrap-completed-*";

#[derive(Clone, Debug)]
pub(super) struct ConditionRequirement {
    pub condition_type: Text,
    pub required_status: Text,
    pub default_status: Option<Text>,
    pub site: Site,
}

impl ConditionRequirement {
    /// What a node that does not report the condition counts as.
    pub fn when_absent(&self) -> &str {
        self.default_status.as_deref().unwrap_or("Unknown")
    }

    pub fn holds(&self, conditions: &[Condition]) -> bool {
        let seen = Condition::statuses(conditions, &self.condition_type).next();
        seen.map_or(self.when_absent(), |status| status) == &*self.required_status
    }

    /// Whether the input leaves the condition out, though the node may report it.
    pub fn is_hidden(&self, node: &Target) -> bool {
        node.unknown.conditions && node.statuses(&self.condition_type).next().is_none()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub name: Text,
    pub uid: Text,
    pub is_deleting: bool,
    pub conditions: Vec<ConditionRequirement>,
    pub is_any_of: bool,
    pub is_bootstrap_only: bool,
    pub is_dry_run: bool,
    pub node_selector: Selector,
    pub taint: Taint,
    pub selector_site: Site,
    pub taint_site: Site,
}

impl Rule {
    /// The rules among the resources, by name.
    pub fn all(resources: &[Resource]) -> Vec<Self> {
        let rule = |Resource { id, metadata, details, .. }: &Resource| {
            let (name, uid) = (id.name.clone(), metadata.uid.clone());
            Some(Self { name, uid, is_deleting: metadata.is_deleting, ..details.get::<Self>()?.clone() })
        };
        let mut rules: Vec<_> = resources.iter().filter_map(rule).collect();
        rules.sort_by_cached_key(|rule| rule.name.clone());
        rules
    }

    pub fn id(&self) -> Ref {
        Ref::new(RULE, &self.name)
    }

    /// Whether it adds and removes its taint by the conditions.
    pub fn is_enforced(&self) -> bool {
        !self.is_dry_run && !self.is_deleting
    }

    pub fn selects(&self, node: &Target) -> bool {
        selects(&self.node_selector, node) && !self.may_select(node)
    }

    /// Whether it selects by a label that the input does not show.
    pub fn may_select(&self, node: &Target) -> bool {
        may_select(&self.node_selector, node) && self.node_selector.iter().any(|wanted| node.may_hide(&wanted.subject))
    }

    /// Nothing where the input does not show the conditions that decide.
    pub fn is_satisfied(&self, node: &Target) -> Option<bool> {
        let mut shown = self.conditions.iter().filter(|wanted| !wanted.is_hidden(node));
        if shown.any(|wanted| wanted.holds(&node.conditions) == self.is_any_of) {
            return Some(self.is_any_of);
        }
        self.conditions.iter().all(|wanted| !wanted.is_hidden(node)).then_some(!self.is_any_of)
    }

    /// Whether it is `bootstrap-only`, and the node says that it was once satisfied. A rule from a repository has no
    /// uid, and is known by the name in the annotation's value.
    pub fn has_completed(&self, node: &Target) -> bool {
        let is_real = |uid: &str| !uid.is_empty() && !uid.starts_with(MADE_UP_UID);
        let names_it =
            |value: &str| serde_json::from_str(value).is_ok_and(|said: Value| *said.text_at("rule-name") == *self.name);
        let is_its = |(key, value): (&Text, &Text)| {
            key.strip_prefix(COMPLETED).is_some_and(|end| {
                *end == *self.name || *end == *self.uid || (!is_real(&self.uid) && is_real(end) && names_it(value))
            })
        };
        self.is_bootstrap_only && node.annotations.iter().any(is_its)
    }

    /// The annotation by which it marks a node as completed.
    pub fn completion(&self) -> (Text, Text) {
        let end = if self.uid.is_empty() { &self.name } else { &self.uid };
        (format!("{COMPLETED}{end}").into(), Text::of(json!({"rule-name": self.name})))
    }

    /// What it does to a node's taint when it starts, were it no dry run.
    pub fn action(&self, node: &Target) -> Option<Action> {
        if !self.selects(node) {
            None
        } else if self.is_deleting || self.is_satisfied(node)? {
            Some(Action::Remove)
        } else {
            // With no metadata in sight, its annotation may be there.
            let may_have_completed = self.has_completed(node) || (self.is_bootstrap_only && node.unknown.labels);
            (!may_have_completed).then_some(Action::Add)
        }
    }

    /// Whether nodes take its taint. The rule's own admission does not look at the characters of the value.
    pub fn can_land(&self) -> bool {
        self.taint.first_fault().is_none()
    }

    /// Whether the two are satisfied in just the same states.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let meaning = |wanted: &ConditionRequirement| {
            (wanted.condition_type.clone(), wanted.required_status.clone(), wanted.holds(&[]))
        };
        let is_shared = |own| other.conditions.iter().any(|theirs| meaning(theirs) == meaning(own));
        (self.is_any_of == other.is_any_of || self.conditions.len() == 1)
            && self.conditions.len() == other.conditions.len()
            && self.conditions.iter().all(is_shared)
    }
}

impl Detail for Rule {
    fn as_policy(&self) -> Option<&dyn TaintPolicy> {
        Some(self)
    }
}

impl TaintPolicy for Rule {
    fn target_kind(&self) -> &'static str {
        NODE
    }

    fn selector(&self) -> &[Requirement] {
        &self.node_selector
    }

    fn taints(&self) -> &[Taint] {
        std::slice::from_ref(&self.taint)
    }

    fn condition_types(&self) -> Vec<&Text> {
        self.conditions.iter().map(|wanted| &wanted.condition_type).collect()
    }

    /// One that leaves the decision to the other conditions.
    fn telling_state(&self, condition_type: &str) -> ConditionState {
        let wanted = self.conditions.iter().find(|wanted| *wanted.condition_type == *condition_type);
        let is_required = |state: &ConditionState| state.status() == wanted.map(|wanted| &*wanted.required_status);
        ConditionState::ALL
            .into_iter()
            .find(|state| is_required(state) != self.is_any_of)
            .unwrap_or(ConditionState::True)
    }

    fn decide(&self, conditions: &[Condition]) -> Decision {
        let node = Target { conditions: conditions.to_vec(), ..Target::default() };
        let is_satisfied = self.is_satisfied(&node).filter(|_| !self.is_dry_run);
        Decision { adds: is_satisfied == Some(false), removes: is_satisfied == Some(true) }
    }

    fn is_dry_run(&self) -> bool {
        self.is_dry_run
    }

    fn cleans_up(&self) -> bool {
        true
    }
}
