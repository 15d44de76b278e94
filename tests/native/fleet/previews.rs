//! What a draft would change.

use kubetaint::{Code, WatchEventType};
use serde_json::json;

use super::{binding, cluster, fleet_of, node, outage, pod, policy, tolerate, with};
use crate::diff::lines;
use crate::fixtures::{json, sorted};

#[test]
fn it_tells_what_a_draft_does_and_leaves_the_fleet_as_it_is() {
    let mut fleet = fleet_of(&[cluster("False"), binding()]);
    let before = fleet.snapshot();
    let expected = [
        "tokyo gains outage:NoExecute",
        "web is evicted from tokyo after 120",
        "eviction of web from tokyo after 120, stranded",
    ];
    assert_eq!(lines(&fleet.preview(&[json(&outage())])), expected);
    assert_eq!((fleet.snapshot(), fleet.take_events()), (before, vec![]));
}

#[test]
fn it_names_the_taint_that_a_changed_policy_leaves_behind() {
    let preview = fleet_of(&[cluster("False"), outage()]).preview(&[json(&policy("outage", "renamed"))]);
    assert_eq!(lines(&preview), ["tokyo gains renamed:NoExecute", "tokyo is left with outage:NoExecute"]);
}

#[test]
fn it_counts_down_from_the_timer_that_runs() {
    let mut fleet = fleet_of(&[node("n", &["a"]), node("spare", &[]), pod(&[tolerate("a", 300), tolerate("b", 60)])]);
    fleet.advance(290_000);
    for (key, expected) in [("b", &[][..]), ("c", &[0])] {
        let evictions = fleet.preview(&[json(&node("n", &["a", key]))]).evictions;
        assert_eq!(evictions.iter().map(|due| due.after_seconds).collect::<Vec<_>>(), expected, "{key}");
    }
}

#[test]
fn it_says_when_another_policy_voids_the_draft() {
    let preview = fleet_of(&[cluster("False"), policy("bad", "bad key")]).preview(&[json(&outage())]);
    assert_eq!(preview.targets, []);
    assert!(
        preview.diagnostics.iter().any(|found| found.code == Code::UpdateVoided && found.message.contains("bad key"))
    );
}

#[test]
fn a_draft_runs_after_observed_policies_that_are_ahead_of_the_clock() {
    let mut fleet = fleet_of(&[cluster("True")]);
    let ahead = with(outage(), "creationTimestamp", json!("2027-01-01T00:00:00Z"));
    fleet.observe(WatchEventType::Added, json(&ahead)).unwrap();
    let mut draft = policy("draft", "outage");
    draft["spec"]["addOnConditions"] = draft["spec"]["removeOnConditions"].take();
    assert_eq!(sorted(&fleet.preview(&[json(&draft)]).targets[0].gained), ["outage:NoExecute"]);
}
