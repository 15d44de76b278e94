//! A required anti-affinity to the app's own pods.

use serde_json::json;

use super::super::names::REQUIRED;
use super::app::App;
use super::domains::{noun, ways_apart};
use super::replicas;
use crate::outage::Proposal;
use crate::read::json::Paths;

pub(super) fn propose(app: &App) -> Vec<Proposal> {
    let over = |(key, replicas): (&str, u64)| {
        let (terms, term) = (app.pod_spec().at("affinity.podAntiAffinity").items_at(REQUIRED), app.term(key));
        let is_new = terms.iter().all(|own| own.text_at("topologyKey") != key);
        let all: Vec<_> = terms.iter().chain([&term]).collect();
        let phrase = format!("keep its pods apart over {} with an anti-affinity", noun(key));
        let apart = app.patch_pods(phrase, json!({"affinity": {"podAntiAffinity": {REQUIRED: all}}}));
        Some(replicas::at_least(app, replicas).filter(|_| is_new)?.and(apart))
    };
    ways_apart(app).into_iter().take(1).filter_map(over).collect()
}
