//! A model of the control plane, behind every answer about pods.
//!
//! | Part | Job |
//! |---|---|
//! | `snapshot` | The nodes and pods, with their indexes. It forks and reverts. |
//! | `filters` | Whether one node takes one pod, and if not, why |
//! | `controllers` | What happens over time, as typed `events` |
//! | `answers` | Outcomes, reasons and sentences, derived from those |
//!
//! Each part imports only those above it, and only the last builds English.

mod answers;
mod caveat;
mod controllers;
mod events;
mod filters;
mod ids;
#[cfg(test)]
mod properties;
mod snapshot;
#[cfg(test)]
mod testing;

pub(super) use answers::{NewPod, Origin, Outages, PodPlacer, PodWrite, lint_apps, replace_pods};
