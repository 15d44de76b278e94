//! The nodes and pods of one cluster, with the indexes that keep every question about them cheap. A `Snapshot` forks
//! and reverts at the cost of what changed. This folder knows no filter and no controller.

mod affinity_terms;
mod budgets;
mod build;
mod claims;
mod families;
mod fresh_node;
mod node;
mod node_groups;
mod owners;
mod pod;
pub mod quotas;
mod resources;
mod selectors;
mod spec;
mod spread;
mod state;
mod taints;
mod templates;

pub use budgets::BudgetInfo;
pub use build::{Built, Scope};
pub use claims::{Binding, ClaimInfo};
pub use node::{NodeInfo, NodeStatus, Readiness};
pub use owners::Subject;
pub use pod::{App, Phase, Pod, PodState};
pub use resources::{Requested, Requests, Shortage};
pub use spec::Spec;
pub use state::Snapshot;
pub use taints::{Due, TaintRef};
