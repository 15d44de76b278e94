//! The rules of Karmada's and Kubernetes' controllers. Imports the model; knows nothing of reading.

pub(crate) mod built_in;
mod karmada;
mod kubernetes;
mod ledger;
pub(crate) mod matching;
mod rules;
mod world;

pub use rules::{Action, Cause, Change};
pub(crate) use rules::{PolicyTaint, Rules, Run};
pub(crate) use world::World;
