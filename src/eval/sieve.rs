//! Finds what every policy does to a cluster at once, with bit sets. `Policy::action` is its oracle.
//!
//! Policies look at few things (a label, the region, a condition) and those take few values. For each thing and
//! value, a row of bits says which policies fail on it. A cluster's rows, ORed, give all that fail.

use super::Action;
use crate::index::Index;
use crate::model::{Machine, Operator, Policy, Subject};
use crate::text::Text;

/// Each policy has a bit for its selector, and one for each list of conditions.
const SELECTOR: usize = 0;
const ADD_ON: usize = 1;
const REMOVE_ON: usize = 2;

/// A policy, one of its three parts, and a place in that part.
type Test = (usize, usize, usize);
/// For each 64 policies, the three parts that fail.
type Row = Vec<[u64; 3]>;

/// One thing that policies look at.
#[derive(Default)]
struct Facet {
    tests: Vec<Test>,
    /// Numbers the values that any test names. All other values fare alike.
    values: Index,
    /// The tests that name each value, and its row once a cluster has had it.
    named: Vec<(Vec<Test>, Option<Row>)>,
    other: Row,
    absent: Row,
    /// The last cluster that had it.
    seen_in: usize,
}

#[derive(Default)]
pub(super) struct Sieve {
    facets: Vec<Facet>,
    /// The facets of the name, provider and region; of the labels; and of the conditions.
    fields: [Option<usize>; 3],
    labels: Index,
    conditions: Index,
    /// Empty lists of conditions never match.
    always: Row,
    /// For each policy, the requirements that look at several values or compare numbers. They are tested last.
    rest: Vec<Vec<usize>>,
    failing: Row,
    clusters: usize,
}

fn passes(policies: &[Policy], (policy, part, place): Test, value: Option<&Text>) -> Option<bool> {
    let policy = policies.get(policy)?;
    if part == SELECTOR {
        return Some(policy.target_clusters.get(place)?.accepts(value.map_or(&[], std::slice::from_ref)));
    }
    Some(if part == ADD_ON { &policy.add_on } else { &policy.remove_on }.get(place)?.accepts(value?))
}

fn set(row: &mut Row, policy: usize, part: usize, fails: bool) {
    if let Some(word) = row.get_mut(policy / 64).and_then(|words| words.get_mut(part)) {
        *word = *word & !(1 << (policy % 64)) | u64::from(fails) << (policy % 64);
    }
}

impl Facet {
    /// `row`, with the parts of the `changed` tests worked out anew for `value`.
    fn row(&self, mut row: Row, changed: &[Test], policies: &[Policy], value: Option<&Text>) -> Row {
        for &(policy, part, _) in changed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter_map(<[Test]>::first) {
            let from = self.tests.get(self.tests.partition_point(|test| (test.0, test.1) < (policy, part))..);
            let mut tests = from.unwrap_or_default().iter().take_while(|test| (test.0, test.1) == (policy, part));
            set(&mut row, policy, part, tests.any(|&test| passes(policies, test, value) != Some(true)));
        }
        row
    }
}

impl Sieve {
    pub fn new(policies: &[Policy]) -> Self {
        let blank = vec![[0; 3]; policies.len().div_ceil(64)];
        let mut sieve = Self { always: blank.clone(), ..Self::default() };
        let (mut fields, name, provider, region) =
            (Index::default(), "name".into(), "provider".into(), "region".into());
        for (number, policy) in policies.iter().enumerate() {
            let mut rest = Vec::new();
            for (place, wanted) in policy.target_clusters.iter().enumerate() {
                let names = match &wanted.subject {
                    _ if matches!(wanted.operator, Operator::Gt | Operator::Lt) => None,
                    Subject::Label(key) => Some((&mut sieve.labels, key)),
                    Subject::Name => Some((&mut fields, &name)),
                    Subject::Provider => Some((&mut fields, &provider)),
                    Subject::Region => Some((&mut fields, &region)),
                    Subject::Zones | Subject::UnknownField(_) => None,
                };
                match names {
                    Some((names, key)) => add(&mut sieve.facets, names, key, (number, SELECTOR, place), &wanted.values),
                    None => rest.push(place),
                }
            }
            sieve.rest.push(rest);
            for (part, list) in [(ADD_ON, &policy.add_on), (REMOVE_ON, &policy.remove_on)] {
                set(&mut sieve.always, number, part, list.is_empty());
                for (place, wanted) in list.iter().enumerate() {
                    add(
                        &mut sieve.facets,
                        &mut sieve.conditions,
                        &wanted.condition_type,
                        (number, part, place),
                        &wanted.status_values,
                    );
                }
            }
        }
        sieve.fields = [fields.get_text(&name), fields.get_text(&provider), fields.get_text(&region)];
        for facet in &mut sieve.facets {
            let mut unnamed = String::from("?");
            while facet.values.get(&unnamed).is_some() {
                unnamed.push('?');
            }
            facet.other = facet.row(blank.clone(), &facet.tests, policies, Some(&unnamed.into()));
            facet.absent = facet.row(blank.clone(), &facet.tests, policies, None);
        }
        sieve
    }

    /// Fills `actions` with each policy that acts on the cluster, in running order.
    pub fn sift(&mut self, policies: &[Policy], cluster: &Machine, actions: &mut Vec<(usize, Action)>) {
        actions.clear();
        self.clusters += 1;
        self.failing.clone_from(&self.always);
        let [name, provider, region] = self.fields;
        if !cluster.unnamed {
            self.see(policies, name, &cluster.name);
        }
        if let Some(value) = &cluster.provider {
            self.see(policies, provider, value);
        }
        if let Some(value) = &cluster.region {
            self.see(policies, region, value);
        }
        for (key, value) in &cluster.labels {
            self.see(policies, self.labels.get_text(key), value);
        }
        for condition in &cluster.conditions {
            // A condition that is reported twice has no one row.
            if !self.see(policies, self.conditions.get_text(&condition.condition_type), &condition.status) {
                return actions.extend(
                    policies.iter().enumerate().filter_map(|(number, policy)| Some((number, policy.action(cluster)?))),
                );
            }
        }
        for facet in &self.facets {
            if facet.seen_in != self.clusters {
                merge(&mut self.failing, &facet.absent);
            }
        }
        let mut first = 0;
        for &[selector, add_on, remove_on] in &self.failing {
            let mut acting = !(selector | (add_on & remove_on));
            while acting != 0 {
                let bit = acting.trailing_zeros();
                let number = first + bit as usize;
                acting &= acting - 1;
                let (Some(policy), Some(rest)) = (policies.get(number), self.rest.get(number)) else { return };
                let holds =
                    |&place: &usize| policy.target_clusters.get(place).is_some_and(|wanted| wanted.holds(cluster));
                if rest.is_empty() || rest.iter().all(holds) {
                    actions.push((number, if remove_on >> bit & 1 == 0 { Action::Remove } else { Action::Add }));
                }
            }
            first += 64;
        }
    }

    /// Returns false if the cluster has shown this facet before.
    #[inline(never)]
    fn see(&mut self, policies: &[Policy], facet: Option<usize>, value: &Text) -> bool {
        let Some(facet) = self.facets.get_mut(facet.unwrap_or(usize::MAX)) else { return true };
        let number = facet.values.get_text(value).unwrap_or(usize::MAX);
        match facet.named.get(number) {
            None => merge(&mut self.failing, &facet.other),
            Some((_, Some(row))) => merge(&mut self.failing, row),
            Some((tests, None)) => {
                let row = facet.row(facet.other.clone(), tests, policies, Some(value));
                merge(&mut self.failing, &row);
                facet.named.get_mut(number).into_iter().for_each(|named| named.1 = Some(row.clone()));
            }
        }
        std::mem::replace(&mut facet.seen_in, self.clusters) != self.clusters
    }
}

fn add(facets: &mut Vec<Facet>, names: &mut Index, key: &Text, test: Test, values: &[Text]) {
    let number = names.first(key, facets.len()).unwrap_or(facets.len());
    facets.resize_with(facets.len().max(number + 1), Facet::default);
    let Some(facet) = facets.get_mut(number) else { return };
    facet.tests.push(test);
    for value in values {
        match facet.named.get_mut(facet.values.number_text(value)) {
            Some((tests, _)) => tests.push(test),
            None => facet.named.push((vec![test], None)),
        }
    }
}

#[inline(always)]
fn merge(failing: &mut Row, row: &Row) {
    let mut place = 0;
    while let (Some([a, b, c]), Some([x, y, z])) = (failing.get_mut(place), row.get(place)) {
        (*a, *b, *c, place) = (*a | x, *b | y, *c | z, place + 1);
    }
}
