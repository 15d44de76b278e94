//! The traits of every type, and the JSON of every variant that has no fields.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;
use std::time::SystemTime;

use kubetaint::taints::{Operation, ParsedTaints, TaintEdit, TaintRemoval, TaintsVar};
use kubetaint::toleration::{Builder, TolerationKey};
use kubetaint::{
    Action, Blocked, Cause, Change, Check, Clause, Code, Diagnostic, Diff, Difference, DifferenceType, Effect,
    Equivalence, Error, Evaluation, EvictedFrom, Eviction, EvictionEvent, EvictionEventType, Explanation, Fix, Fleet,
    FleetEvent, Instant, Json, Kept, Options, Placement, PlacementExplanation, Placements, Platform, Reason, Ref,
    Remedy, Severity, Source, Step, StepType, Taint, TaintEvent, TaintEventType, TaintVerdict, Target, TargetDiff,
    Text, TextEdit, Toleration, TolerationCheck, TolerationOperator, Verdict, WatchEvent, WatchEventType, WorkloadDiff,
};
use serde::Serialize;

use super::wire;

implements!([Clone + Debug + Eq + Serialize + 'static]:
    Blocked, Cause, Change, Check, Clause, Diagnostic, Diff, Difference, Effect, Equivalence, Error, Evaluation,
    EvictedFrom, Eviction, EvictionEvent, Explanation, Fix, FleetEvent, Json, Kept, ParsedTaints, Placement,
    PlacementExplanation, Placements, Reason, Ref, Remedy, Step, Taint, TaintEdit, TaintEvent, TaintRemoval,
    TaintVerdict, Target, TargetDiff, Text, TextEdit, Toleration, TolerationCheck, TolerationOperator, WatchEvent,
    WorkloadDiff,
);
implements!([Copy + Debug + Eq + Serialize + 'static]:
    Action, Code, DifferenceType, EvictionEventType, Instant, Operation, Severity, StepType, TaintEventType, Verdict,
    WatchEventType,
);
implements!([Copy + Debug + Eq + 'static]: Options, Platform, TolerationKey);
implements!([Clone + Debug]: Builder, Source<'static>);
implements!([Default]:
    Builder, Explanation, Instant, ParsedTaints, Placement, PlacementExplanation, Placements, Platform, Ref, Text,
    Toleration,
);
implements!([Display]: Diagnostic, Error, Instant, Ref, Taint, TaintRemoval, Text, Toleration);
implements!([Ord]: Instant, Severity);
implements!([for<'a> From<&'a str>]: Effect, Text, TolerationOperator);
implements!([From<String> + Deref<Target = str> + Hash]: Text);
implements!([From<SystemTime>]: Instant);
implements!([std::error::Error]: Error);
implements!([Sized + 'static]: Fleet);

/// It holds a `&mut`, so it is not `UnwindSafe`.
const _: () = {
    const fn holds<T: Debug + Display + Send + Sync + Unpin + std::panic::RefUnwindSafe>() {}
    holds::<TaintsVar>();
};

/// Gives each variant its word. With `closed`, it compiles only while the enum has no other variant.
macro_rules! words {
    (closed $type:ident: $($variant:ident = $word:literal),+) => {
        for variant in [$($type::$variant),+] {
            assert_eq!(wire(&variant), match variant { $($type::$variant => $word),+ });
        }
    };
    ($type:ident: $($variant:ident = $word:literal),+) => {
        $(assert_eq!(wire(&$type::$variant), $word);)+
    };
}

#[test]
fn closed_enums_keep_exactly_their_variants() {
    words!(closed Action: Add = "add", Remove = "remove");
    words!(closed Operation: Modified = "modified", Tainted = "tainted", Untainted = "untainted");
    words!(closed Severity: Error = "error", Warning = "warning", Info = "info");
    words!(closed WatchEventType: Added = "ADDED", Modified = "MODIFIED", Deleted = "DELETED");
}

#[test]
fn open_enums_keep_their_variants() {
    words!(DifferenceType: NowAdded = "now-added", NoLongerAdded = "no-longer-added", NowRemoved = "now-removed",
        NoLongerRemoved = "no-longer-removed", ValueChanged = "value-changed");
    words!(EvictionEventType: EvictionScheduled = "eviction-scheduled", EvictionCancelled = "eviction-cancelled",
        EvictionDone = "eviction-done");
    words!(StepType: Adds = "adds", Removes = "removes", Keeps = "keeps", NotTargeted = "not-targeted",
        Voided = "voided", SwitchedOff = "switched-off");
    words!(TaintEventType: TaintAdded = "taint-added", TaintRemoved = "taint-removed", UpdateVoided = "update-voided");
    words!(Verdict: Equivalent = "equivalent", Different = "different", NotDecided = "not-decided");
}

#[test]
fn defaults_are_empty() {
    assert_eq!((Platform::default(), Instant::default().millis()), (Platform::Kubernetes, 0));
    assert_eq!((&*Text::default(), Ref::default()), ("", Ref::new("", "")));
    assert_eq!(wire(&Builder::default().build()), serde_json::json!({}));
    assert!(ParsedTaints::default().taints_to_add.is_empty() && Explanation::default().target.is_none());
    assert!(Placements::default().placements.is_empty() && Placement::default().workloads.is_empty());
    assert!(!PlacementExplanation::default().allowed);
}

#[test]
fn the_gravest_severity_sorts_first() {
    assert!([Severity::Error, Severity::Warning, Severity::Info].is_sorted_by(|a, b| a < b));
}
