//! Each distinct way in which a term, a spread constraint or a budget selects pods. They are indexed by a label that
//! they ask for, so a pod meets only the selectors that could match it.

use super::super::super::names::NAMESPACE;
use super::super::super::pod::PodTerm;
use super::super::super::resources::Lookup;
use super::super::caveat::Caveat;
use super::super::ids::{BudgetId, Distinct, SelectorId, SpreadId, Table, TermId};
use crate::collections::HashMap;
use crate::diagnostic::Ref;
use crate::eval::matching::selects_labels;
use crate::model::{Labels, Operator, Requirement, Selector, Subject};
use crate::text::Text;

/// Every Namespace has this label, with its own name as the value.
const NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// The pods that one term selects.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PodSelector {
    /// Absent, it selects no pod.
    pub labels: Option<Selector>,
    namespaces: Vec<Text>,
    namespace_selector: Option<Selector>,
    /// Whether it selects a namespace whose labels the input does not show. That is the worse case for anti-affinity.
    selects_unknown: bool,
}

impl PodSelector {
    pub fn in_namespace(labels: Option<Selector>, namespace: &Text) -> Self {
        Self { labels, namespaces: vec![namespace.clone()], namespace_selector: None, selects_unknown: false }
    }

    /// For a term of a pod with these labels in this namespace. A key that the pod lacks is passed over.
    pub fn of_term(term: &PodTerm, own: &Labels, namespace: &Text, selects_unknown: bool) -> Self {
        let mut labels = term.selector.clone();
        for (keys, operator) in [(&term.match_label_keys, Operator::In), (&term.mismatch_label_keys, Operator::NotIn)] {
            let compare =
                |key| Some(Requirement { operator: operator.clone(), ..Requirement::label(key, own.get(key)?) });
            for wanted in keys.iter().filter_map(compare) {
                let is_same = |own: &Requirement| {
                    own.subject == wanted.subject && own.values == wanted.values && own.operator == operator
                };
                labels.iter_mut().filter(|all| !all.iter().any(is_same)).for_each(|all| all.push(wanted.clone()));
            }
        }
        match (term.namespaces.as_slice(), &term.namespace_selector) {
            ([], None) => Self::in_namespace(labels, namespace),
            (listed, selector) => {
                Self { labels, namespaces: listed.to_vec(), namespace_selector: selector.clone(), selects_unknown }
            }
        }
    }

    fn only_namespace(&self) -> Option<&Text> {
        self.namespaces.first().filter(|_| self.namespaces.len() == 1 && self.namespace_selector.is_none())
    }

    /// Nothing if that depends on the labels of a Namespace that is not in the input.
    fn selects_namespace(&self, name: &Text, find: Lookup) -> Option<bool> {
        let Some(selector) = self.namespace_selector.as_ref().filter(|_| !self.namespaces.contains(name)) else {
            return Some(self.namespaces.contains(name));
        };
        let (known, mut is_sure) = (find(&Ref::new(NAMESPACE, name).key()), true);
        for wanted in selector {
            let holds = match (&wanted.subject, known) {
                (Subject::Label(key), _) if **key == *NAME_LABEL => wanted.accepts(std::slice::from_ref(name)),
                (_, Some(known)) => selects_labels(std::slice::from_ref(wanted), &known.metadata.labels),
                (_, None) => {
                    is_sure = false;
                    continue;
                }
            };
            if !holds {
                return Some(false);
            }
        }
        is_sure.then_some(true)
    }
}

/// What rests on one selector.
#[derive(Debug, Default, PartialEq)]
pub struct Uses {
    pub terms: Vec<TermId>,
    pub spreads: Vec<SpreadId>,
    pub budgets: Vec<BudgetId>,
    /// How many of the pods that it selects serve.
    pub serving: u64,
    /// It matches the labels of a pod whose Namespace is not in the input, and selects namespaces by their labels.
    pub is_unsure: bool,
    /// It selects pods that the input does not locate.
    pub selects_unlocated: bool,
    /// Of the pods that it selects or could.
    pub lowest_priority: Option<i64>,
}

impl Uses {
    pub fn is_for_scheduling(&self) -> bool {
        self.terms.len() + self.spreads.len() > 0
    }

    /// What a filter that counts by this selector has to assume.
    pub fn caveats(&self) -> impl Iterator<Item = Caveat> {
        self.is_unsure
            .then_some(Caveat::NamespaceLabels)
            .into_iter()
            .chain(self.selects_unlocated.then_some(Caveat::AssumedNeighbors))
    }
}

/// The one namespace that a selector is about, if there is one, and the value of a label that it asks for.
type Anchor = (Option<Text>, Text);

#[derive(Default)]
pub struct Selectors {
    /// A pod must match every part. Only affinity has several, as one pod must match all its terms.
    distinct: Distinct<SelectorId, Vec<PodSelector>>,
    pub uses: Table<SelectorId, Uses>,
    by_label: HashMap<Text, HashMap<Anchor, Vec<SelectorId>>>,
    /// Those that ask for no label's value, by their one namespace.
    unanchored: HashMap<Option<Text>, Vec<SelectorId>>,
}

impl Selectors {
    pub fn add(&mut self, parts: Vec<PodSelector>) -> SelectorId {
        let (id, is_new) = self.distinct.insert(parts);
        if is_new {
            self.uses.push(Uses::default());
            self.anchor(id);
        }
        id
    }

    pub fn parts(&self, id: SelectorId) -> &[PodSelector] {
        &self.distinct[id]
    }

    /// Files the selector under the label that the fewest others are filed under.
    fn anchor(&mut self, id: SelectorId) -> Option<()> {
        let first = self.distinct[id].first()?;
        let (labels, namespace) = (first.labels.as_ref()?, first.only_namespace().cloned());
        let anchors = labels.iter().filter_map(|wanted| match &wanted.subject {
            Subject::Label(key) if wanted.operator == Operator::In => Some((key, &wanted.values)),
            _ => None,
        });
        let filed =
            |key: &Text, value: &Text| Some(self.by_label.get(key)?.get(&(namespace.clone(), value.clone()))?.len());
        match anchors.min_by_key(|(key, values)| values.iter().filter_map(|value| filed(key, value)).sum::<usize>()) {
            Some((key, values)) => {
                let by_value = self.by_label.entry(key.clone()).or_default();
                values
                    .iter()
                    .for_each(|value| by_value.entry((namespace.clone(), value.clone())).or_default().push(id));
            }
            None => self.unanchored.entry(namespace).or_default().push(id),
        }
        Some(())
    }

    /// Those that select a pod, in the order of their ids.
    pub fn matching(&mut self, namespace: &Text, labels: &Labels, find: Lookup) -> Vec<SelectorId> {
        let mut found = Vec::new();
        for scope in [Some(namespace.clone()), None].iter().filter(|_| !self.uses.is_empty()) {
            let anchored =
                labels.iter().filter_map(|(key, value)| self.by_label.get(key)?.get(&(scope.clone(), value.clone())));
            found.extend(anchored.chain(self.unanchored.get(scope)).flatten().copied());
        }
        found.sort_unstable();
        found.dedup();
        found.retain(|id| {
            self.distinct[*id].iter().all(|part| {
                part.labels.as_ref().is_some_and(|own| selects_labels(own, labels))
                    && part.selects_namespace(namespace, find).unwrap_or_else(|| {
                        self.uses[*id].is_unsure = true;
                        part.selects_unknown
                    })
            })
        });
        found
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn selector() -> impl Strategy<Value = PodSelector> {
        let operator = prop::sample::select(&["In", "NotIn", "Exists", "DoesNotExist"][..]);
        let requirement =
            ("[a-c]", operator, prop::collection::vec("[x-z]", 1..3)).prop_map(|(key, operator, values)| {
                Requirement::new(
                    Subject::Label(key.into()),
                    operator.into(),
                    values.into_iter().map(Text::from).collect(),
                )
            });
        let namespaces = prop::collection::vec("[mn]".prop_map(Text::from), 1..3);
        (prop::option::of(prop::collection::vec(requirement, 0..3)), namespaces).prop_map(|(labels, namespaces)| {
            PodSelector { labels, namespaces, namespace_selector: None, selects_unknown: false }
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_index_finds_what_trying_every_selector_finds(
            all in prop::collection::vec(selector(), 0..12),
            labels in prop::collection::vec(("[a-c]", "[x-z]"), 0..3),
        ) {
            let (mut index, labels, namespace) = (Selectors::default(), Labels::from_iter(labels), Text::from("m"));
            let ids: Vec<_> = all.iter().map(|own| index.add(vec![own.clone()])).collect();
            let found = index.matching(&namespace, &labels, &|_| None);
            for (own, id) in all.iter().zip(ids) {
                let selects = own.labels.as_ref().is_some_and(|own| selects_labels(own, &labels));
                prop_assert_eq!(found.contains(&id), selects && own.namespaces.contains(&namespace));
            }
        }
    }
}
