//! The nodes that some rules can tell apart.

use super::rule::{NODE, Rule};
use crate::collections::{IndexMap, IndexSet};
use crate::model::{ConditionState, Requirement, Subject, Target};
use crate::text::Text;

/// A search gives up after this many nodes.
const MOST_NODES: usize = 100_000;

/// For each label that the rules test: absence, each value that they name, and one that none does.
fn label_values<'r>(rules: &[&'r Rule]) -> IndexMap<&'r Text, Vec<Option<Text>>> {
    let mut named = IndexMap::<&Text, IndexSet<&Text>>::default();
    for Requirement { subject, values, .. } in rules.iter().flat_map(|rule| &rule.node_selector) {
        if let Subject::Label(key) = subject {
            named.entry(key).or_default().extend(values);
        }
    }
    let all = |named: IndexSet<&Text>| {
        let other = (1..).map(|number| Text::of(format_args!("other-{number}"))).find(|own| !named.contains(own));
        [None].into_iter().chain(named.into_iter().cloned().map(Some)).chain([other]).collect()
    };
    named.into_iter().map(|(key, named)| (key, all(named))).collect()
}

fn blank() -> Target {
    Target::new(NODE, "witness")
}

/// A node that all the rules select, if there can be one.
pub(super) fn selected_by(rules: &[&Rule]) -> Option<Target> {
    let mut node = blank();
    for (key, values) in label_values(rules) {
        let is_about = |wanted: &&Requirement| matches!(&wanted.subject, Subject::Label(own) if own == key);
        let tests = || rules.iter().flat_map(|rule| &rule.node_selector).filter(is_about);
        let value = values.into_iter().find(|value| tests().all(|wanted| wanted.accepts(value.as_slice())))?;
        value.into_iter().for_each(|value| node.labels.insert(key.clone(), value));
    }
    Some(node)
}

/// Visits a node for each choice of labels, conditions and completed rules, and says whether it got through all.
pub(super) fn visit_all(rules: &[&Rule], visit: &mut dyn FnMut(&mut Target)) -> bool {
    let labels = label_values(rules);
    let conditions: IndexSet<_> =
        rules.iter().flat_map(|rule| &rule.conditions).map(|own| &own.condition_type).collect();
    let bootstraps = rules.iter().filter(|rule| rule.is_bootstrap_only);
    let completions: IndexSet<_> =
        bootstraps.map(|&rule| Rule { uid: Text::default(), ..rule.clone() }.completion()).collect();
    for number in 0..MOST_NODES {
        // Each choice is a digit of the number.
        let (mut node, mut rest) = (blank(), number);
        let mut choose = |count: usize| {
            let digit = rest % count;
            rest /= count;
            digit
        };
        for (&key, values) in &labels {
            let value = values.get(choose(values.len())).cloned().flatten();
            value.into_iter().for_each(|value| node.labels.insert(key.clone(), value));
        }
        for condition in &conditions {
            let state = ConditionState::ALL.into_iter().rev().nth(choose(ConditionState::ALL.len()));
            node.set_condition(condition, state.and_then(ConditionState::status));
        }
        for (key, value) in completions.iter().filter(|_| choose(2) == 1) {
            node.annotations.insert(key.clone(), value.clone());
        }
        if rest > 0 {
            return true;
        }
        visit(&mut node);
    }
    false
}
