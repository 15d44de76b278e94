//! What an incident does to the apps that Karmada propagates.

mod course;
mod outcome;
mod overbooking;
mod reasons;
mod recovery;
mod sample;
mod serving;
mod stuck;

pub(super) use recovery::Failover;
