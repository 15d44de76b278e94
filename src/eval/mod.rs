//! The rules of Karmada's and Kubernetes' controllers. Imports the model; knows nothing of reading.

pub(crate) mod built_in;
mod karmada;
pub(crate) mod kubernetes;
mod ledger;
pub(crate) mod matching;
pub(crate) mod placing;
mod rules;
mod sieve;
pub(crate) mod tolerating;
mod world;

pub use rules::{Action, Cause, Change};
pub(crate) use rules::{PolicyTaint, Rules, Run};
pub(crate) use world::World;
