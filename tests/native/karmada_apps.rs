//! What becomes of the apps that Karmada propagates.

use kubetaint::{
    AppDiffType, AppOutcome, AppState, Code, FailureDomain, Incident, KarmadaVersion, Options, Outcome, Ref, Severity,
    Source, Targets, UncheckedType, WhatIf, check, diff, evaluate, what_if, what_if_each,
};
use serde_json::{Value, json};

use crate::fixtures::{errors, failing_over, json, vectors};

fn key(id: &Ref) -> String {
    format!("{}/{}/{}", id.kind, id.namespace.as_deref().unwrap_or(""), id.name)
}

fn recorded_apps(id: &str, input: &Value) -> Vec<AppOutcome> {
    let incidents: Option<Vec<Incident>> = serde_json::from_value(input["incidents"].clone()).unwrap();
    let answer = |objects: &Value| what_if(&[json(objects)], incidents.as_deref().unwrap_or(&[]), &failing_over());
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
            } else if want["exact"] == true || app.exact {
                assert_eq!(got.each_ref(), recorded, "{id} {name}");
            } else {
                assert_eq!(got.each_ref().map(outline), recorded.map(outline), "{id} {name}");
            }
        }
    }
}

/// A ready cluster with room for that many pods.
pub fn cluster(name: &str, pods: u64) -> Value {
    json!({
        "kind": "Cluster",
        "metadata": {"name": name},
        "spec": {"syncMode": "Push"},
        "status": {"conditions": [{"type": "Ready", "status": "True"}], "resourceSummary": {"allocatable": {"pods": pods}}},
    })
}

pub fn deployment(replicas: u64) -> Value {
    let spec = json!({"replicas": replicas, "template": {"spec": {}}});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec})
}

/// It selects every Deployment.
pub fn propagation(placement: Value) -> Value {
    let spec = json!({"resourceSelectors": [{"apiVersion": "apps/v1", "kind": "Deployment"}], "placement": placement});
    json!({"apiVersion": "policy.karmada.io/v1alpha1", "kind": "PropagationPolicy", "metadata": {"name": "web"}, "spec": spec})
}

pub fn main_and_spare() -> Value {
    let group = |name, cluster| json!({"affinityName": name, "clusterNames": [cluster]});
    json!({"clusterAffinities": [group("main", "a"), group("spare", "b")]})
}

pub fn tolerating(seconds: i64) -> Value {
    json!([{"key": "outage", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": seconds}])
}

pub fn set(mut object: Value, path: &str, value: Value) -> Value {
    *path.split('.').fold(&mut object, |map, key| &mut map[key]) = value;
    object
}

pub fn taint(names: &[&str]) -> Incident {
    Incident::Taint { targets: Targets::named(names), specs: vec!["outage:NoExecute".into()] }
}

pub fn down(name: &str) -> Incident {
    Incident::Down { targets: Targets::named(&[name]) }
}

fn release(minor: u16) -> Options {
    let mut options = failing_over();
    options.karmada.version = KarmadaVersion::new(1, minor);
    options
}

/// Beside the clusters `a`, `b` and `c`, with room for 10, 6 and 4 pods.
pub fn ask(objects: &[Value], incidents: &[Incident], options: &Options) -> WhatIf {
    let clusters = [cluster("a", 10), cluster("b", 6), cluster("c", 4)];
    let result = what_if(&clusters.iter().chain(objects).map(json).collect::<Vec<_>>(), incidents, options);
    assert_eq!(errors(&result.diagnostics), [""; 0]);
    result
}

fn web(replicas: u64, placement: Value, incidents: &[Incident]) -> AppOutcome {
    ask(&[deployment(replicas), propagation(placement)], incidents, &failing_over()).apps.remove(0)
}

/// Such as `a2 b1 > b3`.
fn splits(app: &AppOutcome) -> String {
    let split = |state: &AppState| {
        state
            .clusters
            .iter()
            .flatten()
            .map(|(name, replicas)| format!("{name}{replicas}"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    format!("{} > {}", split(&app.before), split(&app.after)).trim().into()
}

fn reasons(app: &AppOutcome) -> Vec<&str> {
    app.reasons.iter().map(|reason| reason.summary.as_str()).collect()
}

fn unchecked(app: &AppOutcome) -> Vec<UncheckedType> {
    app.unchecked.iter().map(|gap| gap.unchecked_type).collect()
}

#[test]
fn each_strategy_shares_out_the_replicas() {
    let weight = |name, weight| json!({"targetCluster": {"clusterNames": [name]}, "weight": weight});
    let weighted = |weights| json!({"weightPreference": {"staticWeightList": weights}});
    for (scheduling, wanted) in [
        (json!(null), "a6 b6 c6 > b6 c6"),
        (json!({}), "a2 b2 c2 > b3 c3"),
        (weighted(json!([weight("a", 1), weight("b", 1), weight("a", 2)])), "a4 b2 > b6"),
        (weighted(json!([weight("a", 1)])), "a6 > b3 c3"),
        (json!({"weightPreference": {"dynamicWeight": "AvailableReplicas"}}), "a3 b2 c1 > b4 c2"),
        (json!({"replicaDivisionPreference": "Aggregated"}), "a6 > b6"),
    ] {
        assert_eq!(splits(&web(6, json!({"replicaScheduling": scheduling}), &[taint(&["a"])])), wanted);
    }
    assert_eq!(reasons(&web(0, json!({}), &[])), ["has no replicas"]);
}

#[test]
fn replicas_that_do_not_fit_are_not_placed_in_part() {
    let app = web(14, json!({"replicaScheduling": {"replicaDivisionPreference": "Aggregated"}}), &[taint(&["a", "c"])]);
    assert_eq!((splits(&app).as_str(), app.outcome, app.exact), ("a9 b5 > b5", Outcome::Reduced, false));
    assert_eq!(reasons(&app)[1], "needs room for 14 replicas, and the feasible clusters have room for 11");
}

#[test]
fn the_uid_decides_a_tie() {
    let split = |uid| {
        let objects = [set(deployment(1), "metadata.uid", uid), propagation(json!({"replicaScheduling": {}}))];
        let app = ask(&objects, &[], &failing_over()).apps.remove(0);
        (splits(&app), app.exact)
    };
    // The hashes of these two are 0xe40c292c and 0xe70c2de5.
    assert_eq!([split(json!("a")), split(json!("b"))], [("a1 > a1".into(), true), ("c1 > c1".into(), true)]);
    assert_eq!(split(json!(null)), ("a1 > a1".into(), false));
}

#[test]
fn a_spread_constraint_offers_another_cluster_or_fails() {
    let spread = |min, max| json!({"spreadConstraints": [{"minGroups": min, "maxGroups": max}]});
    assert_eq!(splits(&web(2, spread(2, 2), &[taint(&["a"])])), "a2 b2 > b2 c2");
    let short = web(2, spread(3, 3), &[taint(&["a"])]);
    assert_eq!(reasons(&short)[1], "must spread over 3 clusters (minGroups), and can have only 2");
    assert_eq!(splits(&short), "a2 b2 c2 > b2 c2");
    assert_eq!(splits(&web(2, spread(1, 0), &[])), ">");
}

#[test]
fn evictions_happen_in_order_and_groups_never_go_back() {
    let placement = set(main_and_spare(), "clusterTolerations", tolerating(60));
    let earlier = json!([{"key": "outage", "effect": "NoExecute", "timeAdded": "2026-03-02T07:59:30Z"}]);
    let objects = [set(cluster("a", 10), "spec.taints", earlier), deployment(2), propagation(placement)];
    let app = ask(&objects, &[taint(&["b"])], &failing_over()).apps.remove(0);
    let told = ["is evicted from a after 30s by outage:NoExecute", "is evicted from b after 60s by outage:NoExecute"];
    assert_eq!((&reasons(&app)[..2], app.evicted, app.after_seconds), (&told[..], 2, Some(60)));
    assert_eq!(reasons(&app)[2], "has moved on to the group spare, and Karmada never goes back");
}

#[test]
fn a_timed_toleration_unsettles_only_what_is_scheduled_again() {
    let placement = json!({"clusterTolerations": tolerating(60)});
    let duplicated = web(2, placement.clone(), &[taint(&["a"])]);
    assert_eq!((duplicated.outcome, duplicated.exact), (Outcome::Unsettled, false));
    assert_eq!(
        web(6, set(placement.clone(), "replicaScheduling", json!({})), &[taint(&["a"])]).outcome,
        Outcome::Moves
    );
    assert_eq!(web(2, placement, &[taint(&["a"]), down("a")]).outcome, Outcome::Reduced);
}

#[test]
fn without_a_taint_policy_nothing_moves_and_one_is_offered() {
    let objects = [deployment(2), propagation(main_and_spare())];
    let stuck = ask(&objects, &[down("a")], &failing_over());
    assert_eq!((splits(&stuck.apps[0]).as_str(), stuck.apps[0].outcome), ("a2 > a2", Outcome::Down));
    assert_eq!(reasons(&stuck.apps[0]), ["stays on a: no ClusterTaintPolicy adds a NoExecute taint there"]);
    assert_eq!(stuck.diagnostics[0].code, Code::NothingEvicted);

    let offered = Source::text(&stuck.suggestions[0].yaml);
    let sources = [offered, json(&json!([cluster("a", 9), cluster("b", 9)])), json(&json!(objects))];
    assert!(check(&sources, &failing_over()).diagnostics.iter().all(|found| found.severity == Severity::Info));
    let moved = what_if(&sources, &[down("a")], &failing_over());
    assert_eq!((reasons(&moved.apps[0])[1], moved.suggestions.len()), ("moves to b, in the group spare", 0));
    assert_eq!(what_if(&sources, &[down("a")], &release(14)).apps[0].after_seconds, Some(300));

    let mut off = failing_over();
    off.karmada.failover = Some(false);
    let gated = what_if(&sources, &[down("a")], &off);
    assert_eq!(reasons(&gated.apps[0]), ["stays on a: `--feature-gates=Failover=true` is off"]);
    assert_eq!(gated.suggestions, []);
}

#[test]
fn a_lost_pull_cluster_is_unreachable_and_a_cordon_is_a_taint() {
    let objects = [set(cluster("b", 1), "spec.syncMode", json!("Pull"))];
    let result =
        ask(&objects, &[down("a"), down("b"), Incident::Cordon { targets: Targets::named(&["c"]) }], &failing_over());
    let keys: Vec<_> = result.targets.iter().map(|target| target.taints[0].key.rsplit('/').next().unwrap()).collect();
    assert_eq!(keys, ["not-ready", "unreachable", "unschedulable"]);
}

#[test]
fn apps_that_each_fit_can_overbook_a_cluster() {
    let other = set(deployment(4), "metadata.name", json!("api"));
    let result = ask(&[deployment(4), other, propagation(main_and_spare())], &[taint(&["a"])], &failing_over());
    assert!(result.diagnostics.iter().any(|found| found.code == Code::Overbooked));
    assert!(result.apps.iter().all(|app| app.after.serving == 2 && unchecked(app).contains(&UncheckedType::Room)));
}

#[test]
fn a_live_resource_keeps_its_policy_and_one_that_is_missing_is_named() {
    let held = set(deployment(2), "metadata.annotations", json!({"propagationpolicy.karmada.io/name": "web"}));
    let better = set(set(propagation(json!({})), "metadata.name", json!("urgent")), "spec.priority", json!(9));
    let app = ask(&[held.clone(), better, propagation(json!({}))], &[], &failing_over()).apps.remove(0);
    assert_eq!(&*app.policy.unwrap().name, "web");
    let alone = ask(&[held], &[], &failing_over()).apps.remove(0);
    assert_eq!((alone.policy.is_some(), unchecked(&alone)), (true, vec![UncheckedType::Policy]));
    assert_eq!(
        reasons(&ask(&[deployment(2)], &[], &failing_over()).apps[0]),
        ["is not propagated: no policy claims it"]
    );
}

#[test]
fn a_binding_keeps_a_cluster_that_is_not_in_the_input() {
    let binding = json!({
        "kind": "ResourceBinding",
        "metadata": {"name": "web-deployment"},
        "spec": {
            "resource": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"},
            "placement": {"clusterAffinity": {"clusterNames": ["a", "z"]}},
            "clusters": [{"name": "a", "replicas": 2}, {"name": "z", "replicas": 2}],
        },
    });
    let app = ask(&[binding], &[taint(&["a"])], &failing_over()).apps.remove(0);
    assert_eq!((key(&app.app), splits(&app)), ("Deployment/default/web".into(), "a2 z2 > z2".into()));
    assert!([UncheckedType::Owner, UncheckedType::Location].iter().all(|gap| unchecked(&app).contains(gap)));
}

#[test]
fn a_dependency_follows_its_workload() {
    let uses = set(deployment(2), "spec.template.spec.volumes", json!([{"name": "v", "configMap": {"name": "env"}}]));
    let config = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "env"}});
    let policy = set(propagation(main_and_spare()), "spec.propagateDeps", json!(true));
    let app = ask(&[uses, config, policy], &[taint(&["a"])], &failing_over()).apps.remove(0);
    assert_eq!((&*app.app.kind, splits(&app).as_str(), app.outcome), ("ConfigMap", "a0 > b0", Outcome::Moves));
}

#[test]
fn older_releases_differ() {
    let zones = json!({"fieldSelector": {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["x"]}]}});
    let wide = set(cluster("a", 10), "spec.zones", json!(["x", "y"]));
    let overflow = json!({
        "clusterAffinities": [
            {"affinityName": "main", "clusterNames": ["c"], "overflowAffinities": [{"affinityName": "spill"}]},
        ],
        "replicaScheduling": {"replicaDivisionPreference": "Aggregated"},
    });
    let weights = json!([{"targetCluster": {"clusterNames": ["a"]}, "weight": 3}, {"targetCluster": {"clusterNames": ["b"]}, "weight": 1}]);
    let weighted = json!({"replicaScheduling": {"weightPreference": {"staticWeightList": weights}}});
    for (placement, replicas, last, before, since) in [
        (json!({"clusterAffinity": zones}), 1, 17, ">", "a1 > a1"),
        (overflow, 5, 17, ">", "a1 c4 > a1 c4"),
        (weighted, 2, 15, "a2 > a2", "a1 b1 > a1 b1"),
    ] {
        let objects = [wide.clone(), deployment(replicas), propagation(placement)];
        assert_eq!([last, last + 1].map(|minor| splits(&ask(&objects, &[], &release(minor)).apps[0])), [before, since]);
    }
    assert!(ask(&[], &[], &release(13)).diagnostics.iter().any(|found| found.message.contains("is not modelled")));

    let taint_policy = |name: &str, clusters: Value, list: &str| {
        let when = json!([{"conditionType": "Ready", "operator": "In", "statusValues": ["True"]}]);
        let spec = json!({"targetClusters": clusters, list: when, "taints": [{"key": "k", "effect": "NoSchedule"}]});
        json(
            &json!({"apiVersion": "policy.karmada.io/v1alpha1", "kind": "ClusterTaintPolicy", "metadata": {"name": name}, "spec": spec}),
        )
    };
    let sources = [json(&wide), taint_policy("add", zones.clone(), "addOnConditions")];
    assert_eq!([17, 18].map(|minor| evaluate(&sources, &release(minor)).targets[0].taints.len()), [0, 1]);
    let others = json!({"fieldSelector": {"matchExpressions": [{"key": "zone", "operator": "In", "values": ["y"]}]}});
    let rivals = [taint_policy("add", zones, "addOnConditions"), taint_policy("remove", others, "removeOnConditions")];
    let conflicts =
        |minor| check(&rivals, &release(minor)).diagnostics.iter().any(|found| found.code == Code::PolicyConflict);
    assert_eq!([17, 18].map(conflicts), [false, true]);
}

fn doubts(app: &AppOutcome) -> Vec<UncheckedType> {
    app.unchecked.iter().map(|own| own.unchecked_type).filter(|own| *own != UncheckedType::Api).collect()
}

#[test]
fn replicas_that_no_binding_shows_may_already_fill_a_cluster() {
    let placement = json!({"clusterAffinity": {"clusterNames": ["a", "b"]}, "replicaScheduling": {"replicaSchedulingType": "Divided"}});
    let [fits, too_many] = [6, 8].map(|replicas| web(replicas, placement.clone(), &[taint(&["a"])]));
    assert_eq!(splits(&too_many), "a4 b4 > b8");
    assert_eq!([doubts(&fits), doubts(&too_many)], [vec![], vec![UncheckedType::Room]]);
}

#[test]
fn application_failover_is_unchecked() {
    let policy = set(propagation(main_and_spare()), "spec.failover.application.purgeMode", json!("Never"));
    let result = ask(&[policy, deployment(2)], &[taint(&["a"])], &failing_over());
    assert_eq!(doubts(&result.apps[0]), [UncheckedType::Scheduling]);
}

#[test]
fn a_condition_that_is_nearly_a_reported_one_gets_a_warning() {
    let is_warned = |condition: &str| {
        let incident = Incident::Condition {
            targets: Targets::named(&["a"]),
            condition: condition.into(),
            status: kubetaint::model::ConditionState::False,
        };
        ask(&[], &[incident], &failing_over()).diagnostics.iter().any(|found| found.code == Code::ConditionNotReported)
    };
    assert_eq!(["ready", "Redy", "Ready", "DnsHealthy"].map(is_warned), [true, true, false, false]);
}

/// Losing `a` or `b` gives it a taint of its own name, and `web` tolerates those for as many seconds.
fn fleet_tolerating(seconds: [i64; 2], scheduling: Value) -> Vec<Source<'static>> {
    let taint_policy = |name| {
        let when = json!([{"conditionType": "Ready", "operator": "NotIn", "statusValues": ["True"]}]);
        let spec = json!({"targetClusters": {"clusterNames": [name]}, "addOnConditions": when, "taints": [{"key": name, "effect": "NoExecute"}]});
        json!({"apiVersion": "policy.karmada.io/v1alpha1", "kind": "ClusterTaintPolicy", "metadata": {"name": name}, "spec": spec})
    };
    let toleration =
        |key, seconds| json!({"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": seconds});
    let tolerations = [toleration("a", seconds[0]), toleration("b", seconds[1])];
    let policy = propagation(json!({"clusterTolerations": tolerations, "replicaScheduling": scheduling}));
    [cluster("a", 10), cluster("b", 10), taint_policy("a"), taint_policy("b"), deployment(2), policy]
        .iter()
        .map(json)
        .collect()
}

#[test]
fn diff_compares_the_loss_of_each_cluster() {
    let divided = || json!({"replicaSchedulingType": "Divided"});
    let before = fleet_tolerating([30, 600], divided());
    let changes = |after: &[Source]| {
        let apps = diff(&before, after, &failing_over()).apps.into_iter();
        apps.map(|app| (app.diff_type, app.domains.join(" "))).collect::<Vec<_>>()
    };
    assert_eq!(changes(&fleet_tolerating([500, 600], divided())), [(AppDiffType::EvictionChanged, "a".into())]);
    let duplicated = fleet_tolerating([30, 600], json!({"replicaSchedulingType": "Duplicated"}));
    assert_eq!(changes(&duplicated), [(AppDiffType::ReplicasChanged, String::new())]);
}

#[test]
fn deleting_the_last_policy_is_a_change_unless_the_later_side_is_an_excerpt() {
    let whole = fleet_tolerating([30, 30], json!({}));
    let changes = |after| {
        let apps = diff(&whole, after, &failing_over()).apps.into_iter();
        apps.map(|app| app.diff_type).collect::<Vec<_>>()
    };
    assert_eq!([&whole[..5], &whole[2..4], &whole].map(changes), [vec![AppDiffType::PolicyLost], vec![], vec![]]);
}

#[test]
fn a_fleet_on_which_nothing_runs_gets_no_silent_all_clear() {
    let is_warned = |objects: &[Value]| {
        ask(objects, &[down("a")], &failing_over()).diagnostics.iter().any(|found| found.code == Code::NoWorkloads)
    };
    assert!(is_warned(&[deployment(2)]) && !is_warned(&[deployment(2), propagation(json!({}))]));
}

#[test]
fn each_outage_finds_an_app_that_is_bound_to_a_cluster_which_it_no_longer_selects() {
    let placement = json!({"clusterAffinity": {"labelSelector": {"matchLabels": {"tier": "live"}}}});
    let resource = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "namespace": "default"});
    let binding = json!({
        "apiVersion": "work.karmada.io/v1alpha2",
        "kind": "ResourceBinding",
        "metadata": {"name": "web-deployment"},
        "spec": {"resource": resource, "replicas": 2, "placement": placement, "clusters": [{"name": "a", "replicas": 2}]},
    });
    let live = set(cluster("b", 10), "metadata.labels.tier", json!("live"));
    let input = [json(&json!([cluster("a", 10), live, deployment(2), propagation(placement), binding]))];
    assert_eq!(what_if(&input, &[down("b")], &failing_over()).apps[0].outcome, Outcome::Down);
    let each = what_if_each(&input, &FailureDomain::Target, &failing_over(), &mut |_, _| {});
    let of_b = each.outages.iter().find(|outage| *outage.name == *"b").unwrap();
    assert_eq!(of_b.apps.iter().map(|app| app.outcome).collect::<Vec<_>>(), [Outcome::Down]);
}
