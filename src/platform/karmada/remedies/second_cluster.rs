//! One more cluster on which the app serves all the time.

use serde_json::{Value, json};

use super::placement::Placement;
use crate::outage::{Patient, Proposal};
use crate::read::json::Paths;

/// The affinity with one more name, if it goes by names and lacks that one.
fn with_cluster(affinity: &Value, cluster: &str) -> Option<Value> {
    let (names, mut wider) = (affinity.items_at("clusterNames"), affinity.clone());
    wider.set("clusterNames", [names, &[json!(cluster)]].concat());
    (!names.is_empty() && !names.contains(&json!(cluster))).then_some(wider)
}

pub(super) fn propose(
    patient: &Patient,
    placement @ Placement { written, .. }: &Placement,
    cluster: &str,
) -> Option<Proposal> {
    let (mut patch, mut groups) = (json!({}), written.items_at("clusterAffinities").to_vec());
    if let Some(wider) = with_cluster(written.at("clusterAffinity"), cluster) {
        patch.set("clusterAffinity.clusterNames", wider.at("clusterNames").clone());
    } else if let Some((wider, first)) =
        groups.first().and_then(|own| with_cluster(own, cluster)).zip(groups.first_mut())
    {
        *first = wider;
        patch.set("clusterAffinities", groups);
    }
    let is_widened = patch != json!({});
    let mut constraints = written.items_at("spreadConstraints").to_vec();
    for constraint in constraints.iter_mut().filter(|own| own.at("maxGroups") == 1) {
        json_patch::merge(constraint, &json!({"minGroups": 2, "maxGroups": 2}));
    }
    let is_capped = constraints != written.items_at("spreadConstraints");
    if is_capped {
        patch.set("spreadConstraints", constraints);
    }
    let phrase = match (is_widened, is_capped) {
        (false, _) => "run it on two clusters".into(),
        (true, false) => format!("run it on {cluster} too, if it may go there"),
        (true, true) => format!("run it on two clusters at once, and allow {cluster}, if it may go there"),
    };
    let app = &patient.outcome.app;
    let is_single = patient.manifest(app).is_some_and(|own| own.at("spec.replicas") == 1);
    let more = (is_single && written.text_at("replicaScheduling.replicaSchedulingType") == "Divided")
        .then(|| Proposal::patch("run 2 replicas".into(), app, json!({"spec": {"replicas": 2}})));
    let wider = (patch != json!({})).then(|| placement.patch(phrase, cluster, patch));
    wider.into_iter().chain(more).reduce(Proposal::and)
}
