//! Admission, slips across objects, and slips of syntax. The inputs are in `tests/cases/slips`.

use kubetaint::{Code, Diagnostic, Fleet, Severity, Source, TextEdit, check, evaluate, place};

use crate::fixtures::{errors, file, options, sorted};

fn case(name: &str) -> String {
    file(&format!("cases/slips/{name}.yaml"))
}

fn faults(text: &str) -> Vec<Diagnostic> {
    let found = check(&[Source::text(text)], &options()).diagnostics.into_iter();
    found.filter(|found| found.severity != Severity::Info && found.code != Code::NoTargets).collect()
}

/// For ASCII text, and edits that stay within a line.
fn fixed(text: &str, found: &Diagnostic) -> Option<String> {
    let mut lines: Vec<String> = text.split('\n').map(Into::into).collect();
    for edit in found.fix.as_ref()?.edits.iter().rev() {
        let TextEdit::Replace { line, column, end_column, text, .. } = edit else { panic!("{edit:?}") };
        lines[line - 1].replace_range(column - 1..end_column - 1, text);
    }
    Some(lines.join("\n"))
}

const OUTAGE: &str = "fleet.example/outage:NoExecute";

#[test]
fn each_fault_is_reported_once_on_its_line() {
    use Severity::{Error, Warning};
    for (name, expected) in [
        ("overflow-with-duplicated-replicas", (Error, Code::PolicyRefused, 11)),
        ("overflow-without-own-affinity", (Error, Code::PolicyRefused, 10)),
        ("duplicate-affinity-name", (Error, Code::PolicyRefused, 9)),
        ("spread-max-below-min", (Error, Code::PolicyRefused, 8)),
        ("spread-region-without-cluster", (Error, Code::PolicyRefused, 8)),
        ("cluster-name-with-dot", (Warning, Code::InvalidValue, 3)),
        ("cluster-names-impossible-name", (Warning, Code::InvalidSelector, 6)),
        ("toleration-key-one-letter-off", (Warning, Code::NearMissToleration, 36)),
        ("cluster-names-names-no-cluster", (Warning, Code::NearMissName, 22)),
        ("yaml-line-with-only-a-tab", (Error, Code::TabIndent, 5)),
        ("indentation-slip-wrong-line", (Error, Code::SyntaxError, 6)),
    ] {
        let (text, found) = (case(name), faults(&case(name)));
        let brief: Vec<_> = found.iter().map(|found| (found.severity, found.code, found.line.unwrap())).collect();
        assert_eq!(brief, [expected], "{name}");
        let left = fixed(&text, &found[0]).map(|text| faults(&text));
        let has_fix = !matches!(expected.1, Code::PolicyRefused | Code::InvalidValue | Code::InvalidSelector);
        assert_eq!(left, has_fix.then(Vec::new), "{name}");
    }
}

#[test]
fn what_kubectl_and_the_webhook_admit_is_placed() {
    for (name, target) in
        [("field-selector-that-is-admitted", "heron"), ("binding-v1alpha1", "heron"), ("yaml-lone-dash", "oak")]
    {
        let placed = place(&[Source::text(case(name))], &options());
        assert_eq!(errors(&placed.diagnostics), [""; 0], "{name}");
        assert_eq!(placed.placements[0].allowed, [target.into()], "{name}");
    }
    let result = evaluate(&[Source::text(case("yaml-comment-against-quote"))], &options());
    assert!(sorted(&result.targets[0].taints).contains(&OUTAGE.into()));
}

fn fleet_of(text: &str) -> Fleet {
    let mut fleet = Fleet::new(&options());
    fleet.apply(&[Source::text(text)]);
    fleet
}

#[test]
fn a_fleet_holds_a_boolean_key_as_kubectl_sends_it() {
    let snapshot = fleet_of(&case("yaml-boolean-like-key").replace("status: \"True\"", "status: \"False\"")).snapshot();
    let snapshot: serde_json::Value = serde_json::from_str(&snapshot).unwrap();
    let mut objects = snapshot["entries"].as_array().unwrap().iter().map(|entry| &entry["object"]);
    let cluster = objects.find(|object| object["kind"] == "Cluster").unwrap();
    assert_eq!(cluster["metadata"]["labels"], serde_json::json!({"true": "prem"}));
    assert!(cluster["spec"]["taints"].as_array().unwrap().iter().any(|taint| taint["key"] == "fleet.example/outage"));
}

#[test]
fn a_snapshot_keeps_a_policy_that_the_webhook_would_refuse() {
    let sound = fleet_of(&case("duplicate-affinity-name").replacen("primary", "first", 1)).snapshot();
    let restored = Fleet::restore(&sound.replace("first", "primary")).unwrap();
    assert_eq!(restored.place().placements.len(), 1);
}

#[test]
fn the_webhook_checks_policies_and_no_bindings() {
    for placement in [
        "{spreadConstraints: [{spreadByField: cluster, spreadByLabel: a}]}",
        "{spreadConstraints: [{minGroups: -1}]}",
        "{spreadConstraints: [{spreadByField: cluster}, {maxGroups: 2}]}",
        "{clusterAffinities: [{affinityName: 'a b'}]}",
        "{clusterAffinity: {}, clusterAffinities: [{affinityName: a}]}",
        "{clusterAffinity: {fieldSelector: {matchExpressions: [{key: zone, operator: Exists}]}}}",
        "{clusterTolerations: [{key: a, operator: Gt, value: '1'}]}",
        "{replicaScheduling: {replicaDivisionPreference: Aggregated}, \
          clusterAffinities: [{affinityName: a, exclude: [b], overflowAffinities: [{affinityName: a}]}]}",
    ] {
        let refusals = |kind| {
            errors(&faults(&format!("{{kind: {kind}, metadata: {{name: a}}, spec: {{placement: {placement}}}}}"))).len()
        };
        assert_eq!(["PropagationPolicy", "ResourceBinding"].map(refusals), [1, 0], "{placement}");
    }
    for (spec, count) in [
        ("preemption: Always, resourceSelectors: [{apiVersion: v1, kind: Secret}]", 1),
        ("resourceSelectors: [{apiVersion: v1, kind: Secret, namespace: other}]", 1),
        ("suspension: {dispatching: true, dispatchingOnClusters: {clusterNames: [a]}}", 1),
        ("propagateDeps: true, failover: {application: {purgeMode: Never, gracePeriodSeconds: 5}}", 1),
        ("placement: {spreadConstraints: [{spreadByField: region}, {minGroups: 2, maxGroups: 0}]}", 0),
        ("placement: {spreadConstraints: [{spreadByLabel: a}]}", 0),
        ("placement: {clusterAffinity: {fieldSelector: {matchExpressions: [{key: region, operator: In}]}}}", 0),
    ] {
        let text = format!("{{kind: PropagationPolicy, metadata: {{name: a, namespace: shop}}, spec: {{{spec}}}}}");
        assert_eq!(errors(&faults(&text)).len(), count, "{spec}");
    }
}

#[test]
fn a_misspelt_word_is_mended_to_the_one_in_the_input() {
    let sound = case("sound");
    assert_eq!(faults(&sound), []);
    for (word, slip) in [
        ("exclude: [heron]", "exclude: [hreon]"),
        ("clusterNames: [\"heron\"]", "clusterNames: [\"herron\"]"),
        ("key: example.com/dns}", "key: example.com/dsn}"),
        ("{apiVersion: apps/v1, kind: Deployment, name", "{apiVersion: v1, kind: Deployment, name"),
        ("kind: Deployment, name", "kind: deployment, name"),
        ("name: cart, namespace: shop}\n  -", "name: crat, namespace: shop}\n  -"),
        ("name: cart, namespace: shop}\n  -", "name: cart, namespace: shpo}\n  -"),
        ("matchLabels: {tier: front}", "matchLabels: {teir: front}"),
        ("matchLabels: {tier: front}", "matchLabels: {tier: fronnt}"),
        ("cannot-match, taint-never-removed", "cannot-mach, taint-never-removed"),
    ] {
        let text = sound.replace(word, slip);
        let [found] = faults(&text).try_into().unwrap_or_else(|all| panic!("{slip}: {all:?}"));
        assert_eq!((found.severity, fixed(&text, &found)), (Severity::Warning, Some(sound.clone())), "{slip}");
    }
    let found = faults(&sound.replace("conditionType: DNSReady", "conditionType: DNSRaedy"));
    assert_eq!(
        (found[0].code, found[0].fix.as_ref().unwrap().title.as_str()),
        (Code::NearMissName, "write \"DNSReady\"")
    );
}

#[test]
fn a_fix_of_indentation_gives_back_the_original() {
    let sound = case("outline");
    let (lines, mut mended, mut refused): (Vec<_>, _, _) = (sound.split('\n').collect(), 0, 0);
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let moves = [Some(format!(" {line}")), Some(format!("  {line}")), line.strip_prefix(' ').map(Into::into)];
        for moved in moves.into_iter().chain([line.strip_prefix("  ").map(Into::into)]).flatten() {
            let text = [&lines[..place], &[&moved], &lines[place + 1..]].concat().join("\n");
            let Some(found) = faults(&text).into_iter().find(|found| found.code == Code::SyntaxError) else { continue };
            refused += 1;
            if let Some(result) = fixed(&text, &found) {
                assert_eq!((&result, found.line), (&sound, Some(place + 1)), "{moved}");
                mended += 1;
            }
        }
    }
    assert!(mended * 10 > refused * 9, "{mended} of {refused}");
}

#[test]
fn only_a_result_that_rests_on_the_switches_notes_them() {
    let notes = |text: String| {
        let found = evaluate(&[Source::text(text)], &options()).diagnostics;
        found.iter().filter(|found| found.code == Code::KarmadaSwitches).count()
    };
    let outage = case("yaml-comment-against-quote");
    assert_eq!([outage.replace("status: \"False\"", "status: \"True\""), outage].map(notes), [0, 1]);
}
