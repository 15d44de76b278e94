//! A PodDisruptionBudget, added or loosened.

use serde_json::json;

use super::super::names::BUDGET;
use super::app::App;
use super::replicas;
use crate::diagnostic::Ref;
use crate::outage::Proposal;
use crate::read::json::Paths;

pub(super) fn propose(app: &App) -> Vec<Proposal> {
    match app.patient.left.iter().find_map(|pod| pod.budget.as_ref()) {
        Some(budget) => loosen(app, budget),
        None => add(app).into_iter().collect(),
    }
}

/// A budget holds back only a drain, and is of no use to a single replica.
fn add(app: &App) -> Option<Proposal> {
    let id = Ref { namespace: app.id.namespace.clone(), ..Ref::new(BUDGET, &app.id.name) };
    let selector = app.manifest.at("spec.selector");
    let mut manifest = json!({
        "apiVersion": "policy/v1",
        "kind": id.kind,
        "metadata": {"name": id.name},
        "spec": {"maxUnavailable": 1, "selector": selector},
    });
    manifest.set("metadata.namespace", json!(id.namespace));
    let is_wanted = app.is_at_risk() && !app.patient.aftermath.drains.is_empty() && selector.is_object();
    let budget = Proposal::create("add a budget that lets one pod go at a time".into(), manifest);
    Some(replicas::at_least(app, 2).filter(|_| is_wanted && app.patient.manifest(&id).is_none())?.and(budget))
}

fn loosen(app: &App, budget: &Ref) -> Vec<Proposal> {
    let Some(written) = app.patient.manifest(budget) else { return Vec::new() };
    let patch = |what: &str, spec| {
        Proposal::patch(format!("set {what} in the budget {}", budget.name), budget, json!({"spec": spec}))
    };
    let allowing =
        |most: u64| patch(&format!("maxUnavailable: {most}"), json!({"minAvailable": null, "maxUnavailable": most}));
    let outcome = app.patient.outcome;
    // One more than are down already, once the drain has got as far as it does.
    let needed = app.replicas.saturating_sub(outcome.after.serving.min(outcome.before.serving)) + 1;
    let mut all = Vec::new();
    if app.is_unwell() && written.text_at("spec.unhealthyPodEvictionPolicy") != "AlwaysAllow" {
        all.push(patch(
            "unhealthyPodEvictionPolicy: AlwaysAllow",
            json!({"unhealthyPodEvictionPolicy": "AlwaysAllow"}),
        ));
    }
    all.push(allowing(needed));
    all.extend(replicas::at_least(app, 2).filter(|_| app.replicas == 1).map(|more| more.and(allowing(1))));
    all
}
