//! A rule that shuts every node, made a preference. Only the app's owners know whether it can do without the rule.

use serde_json::{Map, Value, json};

use super::super::names::REQUIRED;
use super::app::App;
use super::spread;
use crate::outage::{Proposal, ReasonType};
use crate::read::json::Paths;

const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

/// Each with a spread, which a preference would otherwise outweigh, and alone.
pub(super) fn propose(app: &App) -> Vec<Proposal> {
    let is_held = |reasons: &[ReasonType]| app.rolls_out() && app.patient.has_reason(reasons);
    let nodes = of_nodes(app)
        .filter(|_| is_held(&[ReasonType::NoFeasibleTarget, ReasonType::EvictionLoop, ReasonType::NotRunning]));
    let pods = of_pods(app).filter(|_| is_held(&[ReasonType::Spread, ReasonType::NotRunning]));
    let spread = spread::propose(app).into_iter().next();
    let both = |own: Proposal| spread.clone().map(|spread| own.clone().and(spread)).into_iter().chain([own]);
    nodes.into_iter().chain(pods).flat_map(both).collect()
}

/// The patch of one affinity that moves these terms to its preferences, where each goes under `key`.
fn preferring(affinity: &Value, key: &str, terms: &[Value]) -> Value {
    let weighted = terms.iter().map(|term| json!({"weight": 100, key: term}));
    json!({REQUIRED: null, PREFERRED: affinity.items_at(PREFERRED).iter().cloned().chain(weighted).collect::<Vec<_>>()})
}

/// No pod runs on another system or processor than its image is for.
fn is_essential(key: &str) -> bool {
    key.ends_with("kubernetes.io/os") || key.ends_with("kubernetes.io/arch")
}

fn of_nodes(app: &App) -> Option<Proposal> {
    let (spec, affinity) = (app.pod_spec(), app.pod_spec().at("affinity.nodeAffinity"));
    let wanting = |key: &str, value: &Value| json!({"key": key, "operator": "In", "values": [value]});
    let labels = spec.at("nodeSelector").as_object().into_iter().flatten().filter(|(key, _)| !is_essential(key));
    let (wanted, dropped): (Vec<_>, Map<_, _>) =
        labels.map(|(key, value)| (wanting(key, value), (key.clone(), Value::Null))).unzip();
    let mut terms = affinity.at(REQUIRED).items_at("nodeSelectorTerms").to_vec();
    if terms.iter().flat_map(|term| term.items_at("matchExpressions")).any(|own| is_essential(own.text_at("key"))) {
        return None;
    }
    terms.extend((!wanted.is_empty()).then(|| json!({"matchExpressions": wanted})));
    terms.extend(spec.get("nodeName").map(|name| json!({"matchFields": [wanting("metadata.name", name)]})));
    let affinity = json!({"nodeAffinity": preferring(affinity, "preference", &terms)});
    let patch = json!({"nodeName": null, "nodeSelector": dropped, "affinity": affinity});
    (!terms.is_empty())
        .then(|| app.patch_pods("only prefer the nodes that it selects, if it can run on others".into(), patch))
}

fn of_pods(app: &App) -> Option<Proposal> {
    let relax = |name: &str| {
        let own = app.pod_spec().at("affinity").at(name);
        let terms = Some(own.items_at(REQUIRED)).filter(|terms| !terms.is_empty())?;
        let phrase = format!("make its {name} a preference, if it can do without");
        Some(app.patch_pods(phrase, json!({"affinity": {name: preferring(own, "podAffinityTerm", terms)}})))
    };
    ["podAffinity", "podAntiAffinity"].into_iter().filter_map(relax).reduce(Proposal::and)
}
