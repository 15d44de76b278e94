//! A search for values of the variables that make formulas true.
//!
//! Each variable starts with all its values. The search takes the undecided test that is nearest to being forced,
//! narrows its variable to suit it, and tries the other way if that fails. It stops at a limit of work.

use super::circuit::{Circuit, Formula, Node, Values};

#[derive(Clone, Copy)]
enum State {
    Is(bool),
    /// To make it false, and to make it true: among how many ways there is a choice, and a test to assume first.
    Open([(u32, Formula); 2]),
}

pub(super) enum Outcome {
    /// Each variable that needs a value other than its first, with that value. None of them can be dropped.
    Found(Vec<(usize, usize)>),
    Impossible,
    OutOfWork,
}

pub(super) struct Search<'s> {
    circuit: &'s Circuit,
    /// The values that each variable may still have.
    domains: &'s mut [Values],
    /// Each narrowing: the variable, its values before, and the other way, if that is still to be tried.
    trail: Vec<(usize, Values, Option<Formula>)>,
    /// The nodes that the goals depend on, each after its parts.
    cone: Vec<Formula>,
    states: &'s mut Vec<Slot>,
    pub work: usize,
}

/// What is known of one node in the search under way.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot(Option<State>);

impl<'s> Search<'s> {
    pub fn new(circuit: &'s Circuit, domains: &'s mut [Values], states: &'s mut Vec<Slot>, goals: &[Formula]) -> Self {
        states.resize(circuit.nodes.len(), Slot(None));
        let mut cone = Vec::new();
        let mut stack: Vec<_> = goals.iter().map(|&goal| (goal, false)).collect();
        while let Some((formula, has_parts)) = stack.pop() {
            let Some(slot @ Slot(None)) = states.get_mut(formula.node()) else { continue };
            if let (Some(&Node::And(a, b)), false) = (circuit.nodes.get(formula.node()), has_parts) {
                stack.extend([(formula, true), (b, false), (a, false)]);
            } else {
                *slot = Slot(Some(State::Is(true)));
                cone.push(formula.negated_if(formula.is_negated()));
            }
        }
        Self { circuit, domains, trail: Vec::new(), cone, states, work: 0 }
    }

    #[inline(always)]
    fn state(&self, formula: Formula) -> State {
        match self.states.get(formula.node()) {
            Some(&Slot(Some(State::Is(value)))) => State::Is(value != formula.is_negated()),
            Some(&Slot(Some(State::Open([no, yes])))) => {
                State::Open(if formula.is_negated() { [yes, no] } else { [no, yes] })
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
                        State::Open([(1, !formula), (1, formula)])
                    }
                }
                _ => State::Is(true),
            };
            if let Some(slot) = self.states.get_mut(formula.node()) {
                *slot = Slot(Some(state));
            }
        }
        self.work += self.cone.len();
        goals.iter().fold(State::Is(true), |all, &goal| both(all, self.state(goal)))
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
                State::Open([_, (_, test)]) => self.assume(test, Some(!test)),
                State::Is(false) => match self.back_up() {
                    Some(other_way) => self.assume(other_way, None),
                    None => break Outcome::Impossible,
                },
            }
        };
        while self.back_up().is_some() {}
        self.cone
            .iter()
            .for_each(|formula| self.states.get_mut(formula.node()).into_iter().for_each(|slot| *slot = Slot(None)));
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

    #[inline(never)]
    fn fix(&mut self, variable: usize, value: usize) {
        for (at, word) in self.domains.get_mut(variable).into_iter().flatten().enumerate() {
            *word = u64::from(at == value / 64) << (value % 64);
        }
    }
}

/// An AND needs both parts to be true, so the more nearly forced goes first. To be false, either will do.
#[inline(always)]
fn both(a: State, b: State) -> State {
    match (a, b) {
        (State::Is(false), _) | (_, State::Is(false)) => State::Is(false),
        (State::Is(true), other) | (other, State::Is(true)) => other,
        (State::Open([no_a, yes_a]), State::Open([no_b, yes_b])) => {
            let easier = if no_b.0 < no_a.0 { no_b.1 } else { no_a.1 };
            State::Open([(no_a.0.saturating_add(no_b.0), easier), if yes_b.0 < yes_a.0 { yes_b } else { yes_a }])
        }
    }
}
