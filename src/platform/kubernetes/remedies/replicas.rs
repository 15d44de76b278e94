//! More replicas.

use serde_json::json;

use super::super::names::{HPA, SCALED_OBJECT};
use super::app::App;
use crate::model::Resource;
use crate::outage::Proposal;
use crate::read::json::Paths;

/// Nothing if it cannot have that many, and no change if it has them.
pub(super) fn at_least(app: &App, replicas: u64) -> Option<Proposal> {
    if replicas <= app.replicas {
        return Some(Proposal::default());
    }
    let own = Proposal::patch(format!("run {replicas} replicas"), app.id, json!({"spec": {"replicas": replicas}}));
    (app.rolls_out() && !app.is_stateful_single()).then(|| own.and(keep_autoscaler(app, replicas).unwrap_or_default()))
}

/// An autoscaler would scale the app down again.
fn keep_autoscaler(app: &App, replicas: u64) -> Option<Proposal> {
    app.patient.aftermath.world.resources.iter().find_map(|Resource { id, .. }| {
        let [least, most] = match &*id.kind {
            HPA => ["minReplicas", "maxReplicas"],
            SCALED_OBJECT => ["minReplicaCount", "maxReplicaCount"],
            _ => return None,
        };
        let spec = app.patient.manifest(id)?.at("spec");
        let is_its = *spec.text_at("scaleTargetRef.name") == *app.id.name
            && id.namespace_or_default() == app.id.namespace_or_default();
        let mut patch = json!({least: replicas});
        patch.set(most, json!(spec.at(most).as_u64().filter(|most| *most < replicas).and(Some(replicas))));
        let phrase = format!("raise its autoscaler's {least} to that");
        (is_its && spec.at(least).as_u64() < Some(replicas))
            .then(|| Proposal::patch(phrase, id, json!({"spec": patch})))
    })
}

pub(super) fn propose(app: &App) -> Vec<Proposal> {
    let may_help = app.is_at_risk() || !app.patient.left.is_empty();
    at_least(app, app.replicas + 1).filter(|_| may_help).into_iter().collect()
}
