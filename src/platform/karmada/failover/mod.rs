//! What an incident does to the apps that Karmada propagates.

mod course;
mod overbooking;
mod reasons;
mod recovery;
mod stuck;

pub(super) use recovery::Failover;
