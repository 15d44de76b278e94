//! Reasoning over every possible cluster. Imports the rules and restates none: what each test accepts is asked of
//! `eval`, and each answer is replayed through it before anyone sees it.
//!
//! `space` turns a cluster into variables and policies into a `circuit` over them, `solver` searches for values
//! that make a question true, and `outcome` follows one taint through all the policies.

pub(crate) mod circuit;
pub(crate) mod equivalence;
mod outcome;
mod solver;
mod space;
mod witness;

pub(crate) use outcome::Listers;
pub(crate) use space::{Answer, Space, Terms};
pub(crate) use witness::witness;
