//! Formulas as a graph of ANDs, with NOT on the edges. Equal formulas are one node, so what two sets of policies
//! share cancels out before any search.

use std::ops::Not;

use crate::index::Index;

/// A node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub(super) type Values = Vec<u64>;

pub(super) enum Node {
    True,
    /// The variable has one of these values.
    Among(usize, Values),
    And(Formula, Formula),
}

pub(crate) struct Circuit {
    pub(super) nodes: Vec<Node>,
    known: Index,
}

impl Circuit {
    pub fn new() -> Self {
        let mut circuit = Self { nodes: Vec::new(), known: Index::default() };
        circuit.add("", Node::True);
        circuit
    }

    fn add(&mut self, key: &str, node: Node) -> Formula {
        let (number, is_new) = self.known.number(key);
        if is_new {
            self.nodes.push(node);
        }
        Formula(number * 2)
    }

    pub(super) fn among(&mut self, variable: usize, values: Values) -> Formula {
        let mut key = variable.to_string();
        values.iter().for_each(|word| key += &format!(" {word:x}"));
        self.add(&key, Node::Among(variable, values))
    }

    #[inline(never)]
    pub fn and(&mut self, a: Formula, b: Formula) -> Formula {
        match (a, b) {
            _ if a == FALSE || b == FALSE || a == !b => FALSE,
            (TRUE, only) | (only, TRUE) => only,
            _ if a == b => a,
            _ => self.add(&format!("{}&{}", a.0.min(b.0), a.0.max(b.0)), Node::And(a, b)),
        }
    }

    pub fn differ(&mut self, a: Formula, b: Formula) -> Formula {
        self.choose(a, !b, b)
    }

    pub fn or(&mut self, a: Formula, b: Formula) -> Formula {
        !self.and(!a, !b)
    }

    #[inline(never)]
    pub fn choose(&mut self, test: Formula, then: Formula, otherwise: Formula) -> Formula {
        if then == otherwise {
            return then;
        }
        let (then, otherwise) = (self.and(test, then), self.and(!test, otherwise));
        self.or(then, otherwise)
    }
}
