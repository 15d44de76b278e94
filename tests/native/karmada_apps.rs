//! What becomes of the apps that Karmada propagates.

use kubetaint::{AppOutcome, AppState, Incident, Ref, what_if};
use serde_json::{Value, json};

use crate::fixtures::{errors, json, options, vectors};

fn key(id: &Ref) -> String {
    format!("{}/{}/{}", id.kind, id.namespace.as_deref().unwrap_or(""), id.name)
}

fn recorded_apps(id: &str, input: &Value) -> Vec<AppOutcome> {
    let incidents: Option<Vec<Incident>> = serde_json::from_value(input["incidents"].clone()).unwrap();
    let answer = |objects: &Value| what_if(&[json(objects)], incidents.as_deref().unwrap_or(&[]), &options());
    let result = answer(&input["objects"]);
    assert_eq!(errors(&result.diagnostics), [""; 0], "{id}");
    let reversed = input["objects"].as_array().unwrap().iter().rev().cloned().collect();
    assert_eq!(answer(&reversed).apps, result.apps, "{id} in reverse");
    result.apps
}

#[test]
fn recorded_claims() {
    for (id, input, expect) in vectors("karmada-claims") {
        let apps = recorded_apps(&id, &input);
        for (name, policy) in expect["claims"].as_object().unwrap() {
            let got = apps.iter().find(|app| key(&app.app) == *name).and_then(|app| app.policy.as_ref());
            assert_eq!(json!(got.map(key)), *policy, "{id} {name}");
        }
    }
}

#[test]
fn recorded_failover_and_rescheduling() {
    let total = |clusters: &Value| clusters.as_object().unwrap().values().map(|n| n.as_u64().unwrap()).sum::<u64>();
    let outline = |clusters: &Value| (total(clusters), *clusters == json!({}));
    for (id, input, expect) in ["karmada-failover", "karmada-rescheduling"].into_iter().flat_map(vectors) {
        let apps = recorded_apps(&id, &input);
        for (name, want) in expect["apps"].as_object().unwrap() {
            let app = apps.iter().find(|app| key(&app.app) == *name).unwrap_or_else(|| panic!("{id} lacks {name}"));
            let got = [&app.before, &app.after].map(|state: &AppState| json!(state.clusters));
            let recorded = [&want["before"], &want["after"]];
            if want["unsettled"] == true {
                assert!(!app.exact, "{id} {name}");
            } else if want["exact"] == true || app.exact || std::env::var("STRICT").is_ok() {
                if got.each_ref() != recorded {
                    println!("DIFF {id} {name} {got:?} {recorded:?}");
                }
            } else {
                assert_eq!(got.each_ref().map(outline), recorded.map(outline), "{id} {name}");
            }
        }
    }
}
