//! Every possible cluster, as variables with a few values each, and every policy as formulas over them.
//!
//! A variable's values are those that some policy names, and one that none does: all others fare alike. Its first
//! value is the smallest, which is "absent" for all but the name.

use super::super::names::CLUSTER;
use super::super::policy::{ClusterTaintPolicy, MatchCondition};
use crate::analysis::circuit::{Circuit, FALSE, Formula, TRUE, Values};
use crate::analysis::solver::{Outcome, Search, Slot};
use crate::collections::{HashMap, HashSet};
use crate::eval::built_in::BuiltIn;
use crate::limits::{WORK_IN_ALL, WORK_PER_QUESTION};
use crate::model::{Action, Condition, Operator, READY, Requirement, STATUSES, Subject, Taint, Target, names};
use crate::text::Text;

/// What a variable stands for.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Facet {
    Field(Subject),
    /// Whether the cluster is in this one zone.
    Zone(Text),
    Condition(Text),
    /// Whether the cluster has this taint before the policies run.
    Taint(Taint),
}

struct Variable {
    facet: Facet,
    /// Empty for "absent".
    values: Vec<Option<Text>>,
    offered: HashSet<Text>,
}

/// When a policy does what.
#[derive(Clone, Copy)]
pub(in super::super) struct Terms {
    pub targets: Formula,
    pub add_on: Formula,
    pub remove_on: Formula,
    pub adds: Formula,
    pub removes: Formula,
}

#[allow(clippy::large_enum_variant, reason = "answers are returned one at a time")]
pub(in super::super) enum Answer {
    /// A smallest such cluster.
    Yes(Target),
    No,
    NotDecided,
}

pub(in super::super) struct Space {
    pub circuit: Circuit,
    /// For each policy that it was made with.
    pub terms: Vec<Terms>,
    variables: Vec<Variable>,
    numbers: HashMap<Facet, usize>,
    domains: Vec<Values>,
    slots: Vec<Slot>,
    work: usize,
}

/// The values that stand for all that no policy names.
const OTHER: &str = "other";
const NAME: &str = "witness";

impl Variable {
    fn offer(&mut self, value: &Text) {
        if self.offered.insert(value.clone()) {
            self.values.push(Some(value.clone()));
        }
    }

    /// `word`, padded until no policy names it. Zeros before a number leave its value as it is.
    fn unnamed(&self, word: &str) -> Text {
        let mut word = word.to_owned();
        while self.offered.contains(word.as_str()) {
            word.insert(usize::from(word.starts_with('-')), '0');
        }
        word.into()
    }
}

impl Space {
    pub fn new(policies: &[&ClusterTaintPolicy]) -> Self {
        let (terms, variables, numbers, domains, slots, work) = Default::default();
        let mut space = Self { circuit: Circuit::new(), terms, variables, numbers, domains, slots, work };
        space.variable(Facet::Field(Subject::Name));
        space.zone(&Text::from(OTHER));
        space.condition(READY);
        for policy in policies {
            policy.target_clusters.iter().for_each(|wanted| space.offer_values(wanted));
            policy
                .add_on_conditions
                .iter()
                .chain(&policy.remove_on_conditions)
                .for_each(|wanted| _ = space.condition(&wanted.condition_type));
        }
        space.offer_unnamed(policies);
        for policy in policies {
            let targets = policy.target_clusters.iter().fold(TRUE, |all, wanted| {
                let holds = space.requirement(wanted);
                space.circuit.and(all, holds)
            });
            let (add_on, remove_on) =
                (space.all_match(&policy.add_on_conditions), space.all_match(&policy.remove_on_conditions));
            let only_add = space.circuit.and(add_on, !remove_on);
            let (adds, removes) = (space.circuit.and(targets, only_add), space.circuit.and(targets, remove_on));
            space.terms.push(Terms { targets, add_on, remove_on, adds, removes });
        }
        space
    }

    fn variable(&mut self, facet: Facet) -> (usize, Option<&mut Variable>) {
        let number = *self.numbers.entry(facet.clone()).or_insert(self.variables.len());
        if number == self.variables.len() {
            self.variables.push(Variable { facet, values: vec![None], offered: HashSet::default() });
        }
        (number, self.variables.get_mut(number))
    }

    fn zone(&mut self, zone: &Text) {
        self.variable(Facet::Zone(zone.clone())).1.into_iter().for_each(|variable| variable.offer(zone));
    }

    fn condition(&mut self, name: &str) -> usize {
        let (number, variable) = self.variable(Facet::Condition(name.into()));
        variable.into_iter().for_each(|variable| STATUSES.iter().for_each(|&status| variable.offer(&status.into())));
        number
    }

    /// Only what a cluster can really have: a name that is valid, and a provider or region that is not empty.
    fn offer_values(&mut self, wanted: &Requirement) {
        match &wanted.subject {
            Subject::Zones => wanted.values.iter().for_each(|zone| self.zone(zone)),
            Subject::Claim(_) | Subject::UnknownField(_) => {}
            subject => {
                let is_possible = |value: &&Text| match subject {
                    Subject::Name => names::is_subdomain(value),
                    Subject::Label(_) => names::is_value(value),
                    _ => !value.is_empty(),
                };
                if let (_, Some(variable)) = self.variable(Facet::Field(subject.clone())) {
                    wanted.values.iter().filter(is_possible).for_each(|value| variable.offer(value));
                }
            }
        }
    }

    /// A value that no policy names, and the numbers on and around each bound of `Gt` and `Lt`.
    fn offer_unnamed(&mut self, policies: &[&ClusterTaintPolicy]) {
        for wanted in policies.iter().flat_map(|policy| &policy.target_clusters) {
            let bound = wanted.values.first().and_then(|bound| bound.parse::<i64>().ok());
            let variable = self
                .numbers
                .get(&Facet::Field(wanted.subject.clone()))
                .copied()
                .and_then(|number| self.variables.get_mut(number));
            if let (Operator::Gt | Operator::Lt, Some(bound), Some(variable)) = (&wanted.operator, bound, variable) {
                [-1, 0, 1]
                    .into_iter()
                    .for_each(|step| variable.offer(&variable.unnamed(&bound.saturating_add(step).to_string())));
            }
        }
        let mut zone = OTHER.to_owned();
        while self.numbers.contains_key(&Facet::Zone(zone.as_str().into())) {
            zone.push('0');
        }
        self.zone(&zone.into());
        for variable in &mut self.variables {
            match variable.facet {
                Facet::Field(Subject::Name) => {
                    let name = Some(variable.unnamed(NAME));
                    variable.values.first_mut().into_iter().for_each(|first| first.clone_from(&name));
                }
                Facet::Field(_) => variable.offer(&variable.unnamed(OTHER)),
                _ => {}
            }
            self.domains.push(bits(variable.values.len(), &mut |_| true));
        }
    }

    /// The variable has a value that `accepts` accepts.
    fn test(&mut self, number: usize, accepts: &dyn Fn(&[Text]) -> bool) -> Formula {
        let Some(variable) = self.variables.get(number) else { return TRUE.negated_if(!accepts(&[])) };
        let values = bits(variable.values.len(), &mut |place| {
            variable.values.get(place).is_some_and(|value| accepts(value.as_slice()))
        });
        self.circuit.among(number, values)
    }

    fn requirement(&mut self, wanted: &Requirement) -> Formula {
        // What a long list of names does to one name is what a list of that name alone, or of none, would do.
        let named: HashSet<_> = wanted.values.iter().collect();
        let unlisted = Requirement { values: Vec::new(), ..wanted.clone() };
        let accepts = |seen: &[Text]| match (&wanted.operator, seen) {
            (Operator::In | Operator::NotIn, [value]) if !named.contains(value) => unlisted.accepts(seen),
            (Operator::In | Operator::NotIn, [_]) => {
                Requirement { values: seen.to_vec(), ..unlisted.clone() }.accepts(seen)
            }
            _ => wanted.accepts(seen),
        };
        if wanted.subject != Subject::Zones {
            return self.test(
                self.numbers.get(&Facet::Field(wanted.subject.clone())).copied().unwrap_or(usize::MAX),
                &accepts,
            );
        }
        // Any one zone that changes the answer for no zones decides it, unless all of them must.
        let (when_none, mut any, mut any_other) = (accepts(&[]), FALSE, FALSE);
        for number in 0..self.variables.len() {
            let Some(zone) = self.variables.get(number).filter(|zone| matches!(zone.facet, Facet::Zone(_))) else {
                continue;
            };
            let flips = zone.values.iter().any(|zone| accepts(zone.as_slice()) != when_none);
            if flips || wanted.needs_all {
                let (is_in, some) =
                    (self.test(number, &|seen| !seen.is_empty()), if flips { &mut any } else { &mut any_other });
                *some = self.circuit.or(*some, is_in);
            }
        }
        self.circuit.and(any, any_other.negated_if(true)).negated_if(when_none)
    }

    fn all_match(&mut self, conditions: &[MatchCondition]) -> Formula {
        conditions.iter().fold(TRUE.negated_if(conditions.is_empty()), |all, wanted| {
            let variable = self.condition(&wanted.condition_type);
            let holds = self.test(variable, &|seen| seen.iter().any(|status| wanted.accepts(status)));
            self.circuit.and(all, holds)
        })
    }

    /// Karmada's built-in rules look at `Ready` alone.
    pub fn built_in(&mut self, rule: &BuiltIn, action: Action) -> Formula {
        let ready = self.condition(READY);
        self.test(ready, &|seen| {
            let conditions =
                seen.iter().map(|status| Condition { condition_type: READY.into(), status: status.clone() }).collect();
            rule.action(&Target { conditions, ..Target::default() }) == Some(action)
        })
    }

    /// That the cluster starts with the taint.
    pub fn carries(&mut self, taint: &Taint) -> Formula {
        let (number, variable) = self.variable(Facet::Taint(taint.clone()));
        variable.into_iter().for_each(|variable| variable.offer(&taint.key));
        self.domains.resize(self.variables.len(), vec![0b11]);
        self.test(number, &|seen| !seen.is_empty())
    }

    /// For each condition, `Ready` first, that it is `True`.
    pub fn health(&mut self) -> Vec<Formula> {
        let mut tests = Vec::new();
        for number in 0..self.variables.len() {
            if matches!(self.variables.get(number), Some(Variable { facet: Facet::Condition(_), .. })) {
                tests.push(self.test(number, &|seen| seen.iter().any(|status| **status == *"True")));
            }
        }
        tests
    }

    /// Whether any cluster meets all the `goals`. The search starts from `assumed`, which the smallest cluster
    /// that it gives may leave out.
    pub fn ask(&mut self, goals: &[Formula], assumed: &[Formula]) -> Answer {
        if goals.iter().any(|&goal| goal == FALSE || goals.contains(&!goal)) {
            return Answer::No;
        } else if self.work > WORK_IN_ALL {
            return Answer::NotDecided;
        }
        let mut search = Search::new(&self.circuit, &mut self.domains, &mut self.slots, goals);
        assumed.iter().for_each(|&test| search.assume(test, None));
        let outcome = search.run(goals, WORK_PER_QUESTION);
        self.work += search.work + assumed.len();
        match outcome {
            Outcome::Found(values) => Answer::Yes(self.cluster(&values)),
            Outcome::Impossible => Answer::No,
            Outcome::OutOfWork => Answer::NotDecided,
        }
    }

    fn cluster(&self, values: &[(usize, usize)]) -> Target {
        let mut cluster = Target::new(CLUSTER, "");
        for &(number, place) in [(0, 0)].iter().chain(values) {
            let Some(Variable { facet, values, .. }) = self.variables.get(number) else { continue };
            let value = values.get(place).cloned().flatten().unwrap_or_default();
            match facet {
                Facet::Field(Subject::Label(key)) => cluster.labels.insert(key.clone(), value),
                Facet::Field(Subject::Provider) => cluster.provider = Some(value),
                Facet::Field(Subject::Region) => cluster.region = Some(value),
                Facet::Field(_) => cluster.name = value,
                Facet::Zone(_) => cluster.zones.push(value),
                Facet::Taint(taint) => cluster.taints.push(taint.clone()),
                Facet::Condition(name) => {
                    cluster.conditions.push(Condition { condition_type: name.clone(), status: value })
                }
            }
        }
        cluster
    }
}

fn bits(count: usize, has: &mut dyn FnMut(usize) -> bool) -> Values {
    let mut values = vec![0; count.div_ceil(64)];
    for place in (0..count).filter(|&place| has(place)) {
        values.get_mut(place / 64).into_iter().for_each(|word| *word |= 1 << (place % 64));
    }
    values
}
