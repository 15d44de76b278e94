//! The recorded answers of Karmada and Kubernetes.

use kubetaint::{Source, evaluate};
use serde_json::{Value, json};

use crate::fixtures::{as_recorded, errors, file, json, options, sorted, taints, vectors};

#[test]
fn karmada_taints() {
    for (id, input, expect) in vectors("karmada-taints") {
        let result = evaluate(&[json(&input["objects"])], &as_recorded());
        assert_eq!(errors(&result.diagnostics), [""; 0], "{id}");
        assert_eq!(result.targets.len(), expect["taints"].as_object().unwrap().len(), "{id}");
        for target in result.targets {
            assert_eq!(
                sorted(&target.taints),
                sorted(&taints(&expect["taints"][&*target.name])),
                "{id} {}",
                target.name
            );
        }
    }
}

#[test]
fn node_taints() {
    for (id, input, expect) in vectors("node-taints") {
        let result = evaluate(&[json(&input["node"])], &options());
        assert_eq!(errors(&result.diagnostics), [""; 0], "{id}");
        assert_eq!(sorted(&result.targets[0].taints), sorted(&taints(&expect["taints"])), "{id}");
    }
}

#[test]
fn node_validation() {
    for (id, input, expect) in vectors("node-validation") {
        let result = evaluate(&[json(&input["node"])], &options());
        assert_eq!(errors(&result.diagnostics).is_empty(), expect["valid"], "{id}");
    }
}

#[test]
fn policy_manifests() {
    let cluster = json!({
        "kind": "Cluster",
        "metadata": {"name": "member1", "labels": {"tier": "1"}},
        "status": {"conditions": [{"type": "Ready", "status": "False"}]},
    });
    for (id, input, expect) in vectors("policy-manifests") {
        let result = evaluate(&[json(&cluster), Source::text(input["text"].as_str().unwrap())], &as_recorded());
        assert_eq!(errors(&result.diagnostics).is_empty(), expect["accepted"], "{id}");
        if expect["accepted"] == true {
            assert_eq!(sorted(&result.targets[0].taints), sorted(&taints(&expect["taints"])), "{id}");
        }
    }
}

#[test]
fn the_sample_fleet() {
    let expected: Value = serde_json::from_str(&file("samples/karmada/expected-taints.json")).unwrap();
    let sources =
        ["get-clusters.yaml", "get-policies.yaml"].map(|name| Source::text(file(&format!("samples/karmada/{name}"))));
    let result = evaluate(&sources, &options());
    assert_eq!(result.targets.len(), expected.as_object().unwrap().len());
    for target in result.targets {
        assert_eq!(sorted(&target.taints), sorted(&taints(&expected[&*target.name])), "{}", target.name);
    }
}
