//! Clusters, nodes, policies and workloads over time. It knows only when the rules run, and restates none of them.

mod admission;
mod controllers;
mod events;
mod evictions;
mod operations;
mod reading;
mod snapshot;
mod state;
mod store;
mod workloads;

pub use events::{
    EvictionEvent, EvictionEventType, FleetEvent, TaintEvent, TaintEventType, WatchEvent, WatchEventType,
};
pub use state::Fleet;
pub(crate) use store::Timer;
