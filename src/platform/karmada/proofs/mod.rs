//! Reasoning over every possible cluster. It restates no rule: what each test accepts is asked of the evaluator, and
//! each answer is replayed through it before anyone sees it.
//!
//! `space` turns a cluster into variables and policies into formulas over them, and `outcome` follows one taint
//! through all the policies.

mod equivalence;
mod outcome;
mod space;
mod witness;

pub(super) use equivalence::compare;
pub(super) use outcome::Listers;
pub(super) use space::{Answer, Space, Terms};
pub(super) use witness::witness;
