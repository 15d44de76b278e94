//! The questions that are put to the simulator, and the only place where its facts become sentences.

mod app_lints;
mod budget_lints;
mod dip;
mod drain_plan;
mod drains;
mod finding;
mod fleet;
mod headroom;
mod mover;
mod outages;
mod outcome;
mod placer;
mod reasons;
mod stand_ins;
mod static_pods;
mod unchecked;

pub use app_lints::lint_apps;
pub use fleet::{NewPod, Origin, PodWrite, replace_pods};
pub use outages::Outages;
pub use placer::PodPlacer;
