//! What may help an app, with a file for each kind of remedy. Nothing here is offered until it has been proved.

mod anti_affinity;
mod app;
mod budget;
mod domains;
mod obstacle;
mod preference;
mod priority;
mod replicas;
mod requests;
mod rollout;
mod spread;
mod taints_policy;
mod toleration;

use app::App;

use crate::outage::{Patient, Prescription, Proposal};

/// The likeliest to let an app survive first.
const KINDS: [fn(&App) -> Vec<Proposal>; 9] = [
    spread::propose,
    budget::propose,
    replicas::propose,
    taints_policy::propose,
    anti_affinity::propose,
    toleration::propose,
    priority::propose,
    preference::propose,
    requests::propose,
];

pub(super) fn prescribe(patient: &Patient) -> Prescription {
    let app = &App::new(patient);
    Prescription {
        proposals: KINDS.iter().flat_map(|propose| propose(app)).filter_map(|own| rollout::unblock(app, own)).collect(),
        obstacle: Some(obstacle::of(app)),
    }
}
