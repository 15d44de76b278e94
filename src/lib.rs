//! Which taints Karmada clusters and Kubernetes nodes get, what that blocks or evicts, and why.
//!
//! Every operation takes [`Source`]s and [`Options`], and returns plain data. Bad input gives [`Diagnostic`]s beside
//! the results for the good input. Nothing here reads a clock, a file or the network.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::indexing_slicing, clippy::panic))]

mod analysis;
mod api;
mod diagnostic;
mod error;
mod eval;
mod fleet;
mod index;
pub mod limits;
mod lint;
mod model;
mod options;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod oracle;
mod order;
mod read;
mod source;
pub mod taints;
mod text;
mod time;
pub mod toleration;
#[cfg(test)]
mod typescript;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod wasm;

pub use analysis::equivalence::{Difference, DifferenceType, Equivalence, Verdict};
pub use api::*;
pub use diagnostic::{Code, Diagnostic, Fix, Json, Ref, Severity, TextEdit};
pub use error::Error;
pub use eval::{Action, Cause, Change};
pub use fleet::*;
pub use model::{Effect, Platform, Taint, Toleration, TolerationOperator};
pub use options::Options;
pub use source::Source;
pub use text::Text;
pub use time::Instant;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
