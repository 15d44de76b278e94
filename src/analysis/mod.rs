//! The means to reason over every possible target. A platform turns its policies into a `circuit`, and the `solver`
//! searches for values that make a question true. Neither knows what a formula stands for.

pub(crate) mod circuit;
mod equivalence;
pub(crate) mod solver;

pub use equivalence::{Difference, DifferenceType, Equivalence, Verdict};
