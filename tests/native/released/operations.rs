//! The operations, and every field of their results.

use kubetaint::{
    Action, Blocked, Cause, Change, Clause, Diagnostic, Diff, Difference, DifferenceType, Effect, Equivalence,
    Evaluation, EvictedFrom, Eviction, Explanation, Json, Kept, Options, Placement, PlacementExplanation, Placements,
    Platform, Reason, Ref, Remedy, Source, Step, StepType, Taint, TaintVerdict, Target, TargetDiff, Text, Toleration,
    TolerationCheck, Verdict, WorkloadDiff, check_tolerations, diff, evaluate, explain, explain_placement, place,
};
use serde_json::{Value, json};

use super::{BINDING, CLUSTER, NOW, outage, wire};
use crate::fixtures::{errors, options};

const NODE: &str = "
kind: Node
metadata: {name: n}
spec: {taints: [{key: gpu, effect: NoSchedule}]}
status: {conditions: [{type: Ready, status: 'False'}]}";
const POD: &str = "{kind: Pod, metadata: {name: p}, spec: {nodeSelector: {disk: ssd}}}";

fn dns() -> Value {
    json!({"key": "dns", "effect": "NoExecute", "timeAdded": NOW})
}

fn web() -> Value {
    json!({"kind": "ResourceBinding", "namespace": "shop", "name": "web"})
}

#[test]
fn evaluation() {
    let result = signature!(evaluate => fn(&[Source], &Options) -> Evaluation)(&outage(), &options());
    fields!(result; targets: Vec<Target>, diagnostics: Vec<Diagnostic>);
    assert_eq!(errors(&result.diagnostics), [""; 0]);
    let target = &result.targets[0];
    fields!(target; kind: &'static str = "Cluster", name: Text = "tokyo", changes: Vec<Change>,
        taints: Vec<Taint> = [{"key": "manual", "effect": "PreferNoSchedule"}, dns()]);
    fields!(target.changes[0]; action: Action = "add", taint: Taint = (dns()),
        by: Cause = {"type": "policy", "name": "dns"});
}

#[test]
fn explanation() {
    let explain = signature!(explain => fn(&[Source], &Ref, &Options) -> Explanation);
    let result = explain(&outage(), &Ref::new("Cluster", "tokyo"), &options());
    fields!(result; target: Option<Target>, steps: Vec<Step>, kept: Vec<Kept>, diagnostics: Vec<Diagnostic>);
    assert_eq!(result.target, evaluate(&outage(), &options()).targets.pop());
    let (step, kept) = (&result.steps[0], &result.kept[0]);
    fields!(step; step_type: StepType = "adds", by: Cause = {"type": "policy", "name": "dns"},
        taints: Vec<Taint> = [{"key": "dns", "effect": "NoExecute"}], summary: String, clauses: Vec<Clause>);
    fields!(step.clauses[0]; field: String = "addOnConditions", subject: String,
        seen: Vec<Text> = ["False"], operator: Text = "In", wanted: Vec<Text> = ["False"], holds: bool = true,
        summary: String);
    fields!(kept; taint: Taint = {"key": "manual", "effect": "PreferNoSchedule"}, summary: String);
    assert!([&step.summary, &step.clauses[0].summary, &kept.summary].iter().all(|summary| !summary.is_empty()));
    assert!(step.clauses[0].subject.contains("Dns"));
    assert_eq!(wire(step)["type"], "adds");
}

#[test]
fn placements() {
    let result = signature!(place => fn(&[Source], &Options) -> Placements)(&outage(), &options());
    fields!(result; placements: Vec<Placement>, evictions: Vec<Eviction>, diagnostics: Vec<Diagnostic>);
    let placement = &result.placements[0];
    fields!(placement; workloads: Vec<Ref> = [web()], allowed: Vec<Text> = ["tokyo"], blocked: Vec<Blocked> = [],
        tolerations: Vec<Toleration>, evicted_from: Vec<EvictedFrom> = [{"targets": ["tokyo"], "afterSeconds": 120}]);
    assert_eq!(placement.tolerations[0].toleration_seconds, Some(120));
    fields!(placement.evicted_from[0]; targets: Vec<Text> = ["tokyo"], after_seconds: i64 = 120);
    fields!(result.evictions[0]; workload: Ref = (web()), target: Text = "tokyo", taint: Taint = (dns()),
        after_seconds: i64 = 120, stranded: bool = true);
}

#[test]
fn reasons() {
    let result = place(&[NODE, POD].map(Source::text), &options());
    let blocked = &result.placements[0].blocked[0];
    fields!(blocked; targets: Vec<Text> = ["n"], reasons: Vec<Reason>);
    let mut told = Vec::new();
    for reason in blocked.reasons.clone() {
        told.push(match reason {
            Reason::Taint { taint, summary } => {
                fields!((taint.clone(), summary); 0: Taint, 1: String);
                taint.key.to_string()
            }
            Reason::Selector { field, summary } => {
                fields!((field, summary); 0: &'static str, 1: String);
                field.to_owned()
            }
            other => panic!("{other:?}"),
        });
    }
    told.sort();
    assert_eq!(told, ["gpu", "node.kubernetes.io/not-ready", "nodeSelector"]);
    let built = Reason::Selector { field: "f", summary: "s".into() };
    assert_eq!(wire(&built), json!({"type": "selector", "field": "f", "summary": "s"}));
    let built = Reason::Taint { taint: Taint::new("k", "", Effect::NoSchedule), summary: "s".into() };
    assert_eq!(wire(&built), json!({"type": "taint", "taint": {"key": "k", "effect": "NoSchedule"}, "summary": "s"}));
}

#[test]
fn placement_explanation() {
    let explain = signature!(explain_placement => fn(&[Source], &Ref, &Ref, &Options) -> PlacementExplanation);
    let result = explain(&outage(), &Ref::new("", "web"), &Ref::new("", "tokyo"), &options());
    fields!(result; workload: Option<Ref> = (web()), target: Option<Ref> = {"kind": "Cluster", "name": "tokyo"},
        allowed: bool = true, running: bool = true, reasons: Vec<Reason> = [], taints: Vec<TaintVerdict>,
        evict_after_seconds: Option<i64> = 120, placement_summary: String, eviction_summary: String,
        remedy: Option<Remedy>, diagnostics: Vec<Diagnostic>);
    let (verdict, remedy) = (&result.taints[1], result.remedy.as_ref().unwrap());
    fields!(verdict; taint: Taint = (dns()), injected_by: Option<&'static str> = null, summary: String,
        toleration: Option<Toleration> =
            {"key": "dns", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 120});
    fields!(remedy; tolerations: Vec<Toleration> = [{"key": "dns", "operator": "Exists", "effect": "NoExecute"}],
        path: &'static str = "spec.placement.clusterTolerations", yaml: String);
    assert!(remedy.yaml.contains("key: dns"));
    assert!(
        [&result.placement_summary, &result.eviction_summary, &verdict.summary].iter().all(|text| !text.is_empty())
    );
}

#[test]
fn toleration_check() {
    let check = signature!(check_tolerations => fn(&[Taint], &[Toleration], Platform, &Options) -> TolerationCheck);
    for platform in [Platform::Karmada, Platform::Kubernetes] {
        fields!(check(&[Taint::new("k", "", Effect::NoExecute)], &[], platform, &options());
            schedulable: bool = false, untolerated: Vec<Taint> = [{"key": "k", "effect": "NoExecute"}],
            evict_after_seconds: Option<i64> = 0, diagnostics: Vec<Diagnostic> = []);
    }
}

#[test]
fn difference() {
    let diff = signature!(diff => fn(&[Source], &[Source], &Options) -> Diff);
    let result = diff(&[CLUSTER, BINDING].map(Source::text), &outage(), &options());
    fields!(result; targets: Vec<TargetDiff>, workloads: Vec<WorkloadDiff>, evictions: Vec<Eviction>,
        all_clusters: Equivalence, diagnostics: Vec<Diagnostic>);
    assert_eq!(result.evictions, place(&outage(), &options()).evictions);
    fields!(result.targets[0]; kind: &'static str = "Cluster", name: Text = "tokyo", gained: Vec<Taint> = [dns()],
        lost: Vec<Taint> = [], left_behind: Vec<Taint> = []);
    fields!(result.workloads[0]; workloads: Vec<Ref> = [web()], blocked: Vec<Text> = [], allowed: Vec<Text> = [],
        evicted_from: Vec<EvictedFrom> = [{"targets": ["tokyo"], "afterSeconds": 120}], stranded: bool = false);
    fields!(result.all_clusters; verdict: Verdict = "different", differences: Vec<Difference>,
        undecided: Vec<Taint> = []);
    fields!(result.all_clusters.differences[0]; difference_type: DifferenceType = "now-added",
        taint: Taint = {"key": "dns", "effect": "NoExecute"}, witness: Json);
    assert_eq!(wire(&result)["allClusters"]["differences"][0]["type"], "now-added");
}
