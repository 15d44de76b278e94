//! The public operations, as plain Rust with results that serialize. Joins reading, rules and lints.

mod clause;
mod evaluate;
mod explain;
mod lookup;

pub use clause::Clause;
pub use evaluate::{Evaluation, Target, evaluate};
pub use explain::{Explanation, Kept, Step, StepType, explain};
