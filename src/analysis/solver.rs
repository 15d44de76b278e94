//! A search for values of the variables that make formulas true.
//!
//! Each variable starts with all its values. The search takes a test that is forced, or else one of the variable that
//! most depends on, narrows the variable to suit it, and tries the other way if that fails. It stops at a limit of work.

use super::circuit::{Circuit, Formula, Node, Values};

#[derive(Clone, Copy)]
enum State {
    Is(bool),
    /// A test that making it false forces, one that making it true forces, and its weightiest undecided test.
    Open([Option<Formula>; 2], (f32, Formula)),
}

pub(crate) enum Outcome {
    /// Each variable that needs a value other than its first, with that value. None of them can be dropped.
    Found(Vec<(usize, usize)>),
    Impossible,
    OutOfWork,
}

pub(crate) struct Search<'s> {
    circuit: &'s Circuit,
    /// The values that each variable may still have.
    domains: &'s mut [Values],
    /// Each narrowing: the variable, its values before, and the other way, if that is still to be tried.
    trail: Vec<(usize, Values, Option<Formula>)>,
    /// The nodes that the goals depend on, each after its parts.
    cone: Vec<Formula>,
    states: &'s mut Vec<Slot>,
    /// For each variable, the number of paths from the goals to its tests.
    weights: Vec<f32>,
    pub work: usize,
}

/// What is known of one node in the search under way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    state: Option<State>,
    paths: f32,
}

impl<'s> Search<'s> {
    pub fn new(circuit: &'s Circuit, domains: &'s mut [Values], states: &'s mut Vec<Slot>, goals: &[Formula]) -> Self {
        states.resize(circuit.nodes.len(), Slot::default());
        let mut cone = Vec::new();
        let mut stack: Vec<_> = goals.iter().map(|&goal| (goal, false)).collect();
        while let Some((formula, has_parts)) = stack.pop() {
            let Some(slot @ Slot { state: None, .. }) = states.get_mut(formula.node()) else { continue };
            if let (Some(&Node::And(a, b)), false) = (circuit.nodes.get(formula.node()), has_parts) {
                stack.extend([(formula, true), (b, false), (a, false)]);
            } else {
                *slot = Slot { state: Some(State::Is(true)), paths: 1.0 };
                cone.push(formula.negated_if(formula.is_negated()));
            }
        }
        let mut weights = vec![0.0; domains.len()];
        for formula in cone.iter().rev() {
            let paths = states.get(formula.node()).map_or(0.0, |slot| slot.paths);
            match circuit.nodes.get(formula.node()) {
                Some(&Node::And(a, b)) => {
                    for part in [a, b] {
                        states.get_mut(part.node()).into_iter().for_each(|slot| slot.paths += paths);
                    }
                }
                Some(&Node::Among(variable, _)) => weights.get_mut(variable).into_iter().for_each(|sum| *sum += paths),
                _ => {}
            }
        }
        Self { circuit, work: weights.len() / 16, domains, trail: Vec::new(), cone, states, weights }
    }

    fn state(&self, formula: Formula) -> State {
        match self.states.get(formula.node()).and_then(|slot| slot.state) {
            Some(State::Is(value)) => State::Is(value != formula.is_negated()),
            Some(State::Open([no, yes], weightiest)) => {
                State::Open(if formula.is_negated() { [yes, no] } else { [no, yes] }, weightiest)
            }
            _ => State::Is(false),
        }
    }

    fn evaluate(&mut self, goals: &[Formula]) -> State {
        for &formula in &self.cone {
            let state = match self.circuit.nodes.get(formula.node()) {
                Some(&Node::And(a, b)) => both(self.state(a), self.state(b)),
                Some(Node::Among(variable, values)) => {
                    let (mut inside, mut outside) = (0, 0);
                    for (possible, wanted) in self.domains.get(*variable).into_iter().flatten().zip(values) {
                        (inside, outside, self.work) =
                            (inside | possible & wanted, outside | possible & !wanted, self.work + 1);
                    }
                    if inside == 0 || outside == 0 {
                        State::Is(inside != 0)
                    } else {
                        let weight = self.weights.get(*variable).copied().unwrap_or_default();
                        State::Open([Some(!formula), Some(formula)], (weight, formula))
                    }
                }
                _ => State::Is(true),
            };
            if let Some(slot) = self.states.get_mut(formula.node()) {
                slot.state = Some(state);
            }
        }
        self.work += self.cone.len();
        // The goals are worked on in their order.
        goals.iter().fold(State::Is(true), |all, &goal| match (all, both(all, self.state(goal))) {
            (State::Open(_, test), State::Open(forced, _)) => State::Open(forced, test),
            (_, all) => all,
        })
    }

    /// Narrows a variable so that `test` holds.
    pub fn assume(&mut self, test: Formula, other_way: Option<Formula>) {
        if let Some(Node::Among(variable, values)) = self.circuit.nodes.get(test.node())
            && let Some(domain) = self.domains.get_mut(*variable)
        {
            self.trail.push((*variable, domain.clone(), other_way));
            domain
                .iter_mut()
                .zip(values)
                .for_each(|(possible, &wanted)| *possible &= if test.is_negated() { !wanted } else { wanted });
        }
    }

    /// Undoes narrowings up to the last whose other way is untried, and gives that.
    fn back_up(&mut self) -> Option<Formula> {
        loop {
            let (variable, values, other_way) = self.trail.pop()?;
            *self.domains.get_mut(variable)? = values;
            if other_way.is_some() {
                return other_way;
            }
        }
    }

    pub fn run(&mut self, goals: &[Formula], limit: usize) -> Outcome {
        let outcome = loop {
            match self.evaluate(goals) {
                State::Is(true) => break Outcome::Found(self.smallest(goals)),
                _ if self.work > limit => break Outcome::OutOfWork,
                State::Open([_, Some(forced)], _) => self.assume(forced, None),
                State::Open(_, (_, test)) => self.assume(!test, Some(test)),
                State::Is(false) => match self.back_up() {
                    Some(other_way) => self.assume(other_way, None),
                    None => break Outcome::Impossible,
                },
            }
        };
        while self.back_up().is_some() {}
        self.cone
            .iter()
            .for_each(|formula| self.states.get_mut(formula.node()).into_iter().for_each(|slot| slot.state = None));
        outcome
    }

    /// Fixes every variable at its lowest value left, and then drops each to its first where the goals allow.
    fn smallest(&mut self, goals: &[Formula]) -> Vec<(usize, usize)> {
        let mut chosen = Vec::new();
        for place in 0..self.cone.len() {
            let Some(Node::Among(variable, _)) =
                self.cone.get(place).and_then(|test| self.circuit.nodes.get(test.node()))
            else {
                continue;
            };
            let Some(domain) = self.domains.get(*variable) else { continue };
            let value = domain
                .iter()
                .enumerate()
                .find(|(_, word)| **word != 0)
                .map_or(0, |(at, word)| at * 64 + word.trailing_zeros() as usize);
            self.trail.push((*variable, domain.clone(), None));
            self.fix(*variable, value);
            if value > 0 && !chosen.contains(&(*variable, value)) {
                chosen.push((*variable, value));
            }
        }
        let mut before = usize::MAX;
        while std::mem::replace(&mut before, chosen.len()) > chosen.len() {
            chosen.retain(|&(variable, value)| {
                self.fix(variable, 0);
                let is_needed = !matches!(self.evaluate(goals), State::Is(true));
                self.fix(variable, if is_needed { value } else { 0 });
                is_needed
            });
        }
        chosen
    }

    fn fix(&mut self, variable: usize, value: usize) {
        for (at, word) in self.domains.get_mut(variable).into_iter().flatten().enumerate() {
            *word = u64::from(at == value / 64) << (value % 64);
        }
    }
}

/// To be true, an AND forces what either part forces. To be false, either part will do, so it forces nothing.
fn both(a: State, b: State) -> State {
    match (a, b) {
        (State::Is(false), _) | (_, State::Is(false)) => State::Is(false),
        (State::Is(true), other) | (other, State::Is(true)) => other,
        (State::Open([_, yes_a], test_a), State::Open([_, yes_b], test_b)) => {
            State::Open([None, yes_a.or(yes_b)], if test_b.0 > test_a.0 { test_b } else { test_a })
        }
    }
}
