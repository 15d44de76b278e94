//! Formulas as a graph of ANDs, with NOT on the edges. Equal formulas are one node, so what two sets of policies
//! share cancels out before any search.

use std::ops::Not;

use crate::collections::HashMap;

/// A node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Formula(usize);

pub(crate) const TRUE: Formula = Formula(0);
pub(crate) const FALSE: Formula = Formula(1);

impl Formula {
    pub fn node(self) -> usize {
        self.0 / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ usize::from(negate))
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

/// Some of a variable's values, a bit for each.
pub(crate) type Values = Vec<u64>;

pub(crate) enum Node {
    True,
    /// The variable has one of these values.
    Among(usize, Values),
    And(Formula, Formula),
}

pub(crate) struct Circuit {
    pub(super) nodes: Vec<Node>,
    tests: HashMap<(usize, Values), Formula>,
    /// By their parts, in either order.
    conjunctions: HashMap<(Formula, Formula), Formula>,
}

impl Circuit {
    pub fn new() -> Self {
        Self { nodes: vec![Node::True], tests: HashMap::default(), conjunctions: HashMap::default() }
    }

    pub fn among(&mut self, variable: usize, values: Values) -> Formula {
        let known = self.tests.entry((variable, values.clone()));
        *known.or_insert_with(|| add(&mut self.nodes, Node::Among(variable, values)))
    }

    pub fn and(&mut self, a: Formula, b: Formula) -> Formula {
        match (a, b) {
            _ if a == FALSE || b == FALSE || a == !b => FALSE,
            (TRUE, only) | (only, TRUE) => only,
            _ if a == b => a,
            _ => {
                *self.conjunctions.entry((a.min(b), a.max(b))).or_insert_with(|| add(&mut self.nodes, Node::And(a, b)))
            }
        }
    }

    pub fn differ(&mut self, a: Formula, b: Formula) -> Formula {
        self.choose(a, !b, b)
    }

    pub fn or(&mut self, a: Formula, b: Formula) -> Formula {
        !self.and(!a, !b)
    }

    pub fn choose(&mut self, test: Formula, then: Formula, otherwise: Formula) -> Formula {
        if then == otherwise {
            return then;
        }
        let (then, otherwise) = (self.and(test, then), self.and(!test, otherwise));
        self.or(then, otherwise)
    }
}

fn add(nodes: &mut Vec<Node>, node: Node) -> Formula {
    nodes.push(node);
    Formula((nodes.len() - 1) * 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_formulas_are_one_node_and_cancel_out() {
        let mut circuit = Circuit::new();
        let [a, b] = [0, 1].map(|variable| circuit.among(variable, vec![0b10]));
        let (ab, ba) = (circuit.and(a, b), circuit.and(b, a));
        assert_eq!((circuit.differ(ab, ba), circuit.or(a, !a)), (FALSE, TRUE));
    }
}
