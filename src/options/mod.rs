//! The clock and the switches that an answer depends on. Their released names say whose they are.

mod settings;
mod switches;

pub(crate) use settings::Settings;
pub use switches::{AdmissionPlugins, KarmadaVersion, Options};
