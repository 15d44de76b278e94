//! What becomes of each app's pods after an incident.
//!
//! `Cluster` indexes the input once. For each incident, a `Scene` has the nodes afterwards, an `Occupancy` the pods
//! that have left and arrived, and a `Tally` what has happened to one app. Nodes, pods and sets of pods go by their
//! numbers in the `Cluster`.

mod by_taints;
mod cluster;
mod eviction;
mod forecast;
mod occupancy;
mod owners;
mod pod_set;
mod replacement;
mod rescheduling;
mod scene;
mod scheduling;
mod stand_ins;
mod tally;

pub(super) use cluster::Cluster;
