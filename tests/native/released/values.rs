//! The types that a program builds itself.

use std::borrow::Cow;
use std::collections::HashSet;
use std::time::{Duration, UNIX_EPOCH};

use kubetaint::{
    Cause, Effect, Instant, Json, Options, Ref, Source, Taint, Text, Toleration, TolerationOperator, evaluate, limits,
};
use serde_json::json;

use super::{CLUSTER, NOW, wire};
use crate::fixtures::options;

#[test]
fn text() {
    let (borrowed, owned) = (Text::from("a"), Text::from(String::from("a")));
    assert_eq!((&*borrowed, borrowed.len(), wire(&owned)), ("a", 1, json!("a")));
    assert_eq!(format!("{owned} {owned:?}"), r#"a "a""#);
    assert_eq!(HashSet::from([borrowed, owned, "b".into(), "".into(), Text::default()]).len(), 3);
    let json = Json("{}".into());
    fields!(json; 0: Text = "{}");
    assert_eq!(wire(&json), "{}");
}

#[test]
fn instant() {
    const MILLIS: i64 = Instant::from_millis(1500).millis();
    let instant = signature!(Instant::from_millis => fn(i64) -> Instant)(MILLIS);
    assert_eq!(signature!(Instant::millis => fn(Instant) -> i64)(instant), 1500);
    let parse = signature!(Instant::parse => fn(&str) -> Option<Instant>);
    assert_eq!([parse("1970-01-01T01:00:01.5+01:00"), parse("yesterday")], [Some(instant), None]);
    assert_eq!(Instant::from(UNIX_EPOCH + Duration::from_millis(1500)), instant);
    assert_eq!([json!(instant.to_string()), wire(&instant)], ["1970-01-01T00:00:01Z"; 2]);
    assert!(Instant::from_millis(-1) < instant);
}

#[test]
fn options_are_made_in_a_constant_and_copied() {
    const AT_EPOCH: Options = Options::at(Instant::from_millis(0));
    let original = signature!(Options::at => fn(Instant) -> Options)(Instant::from_millis(0));
    let mut copy = original;
    copy.failover = false;
    assert!(original == AT_EPOCH && copy != original);
    fields!(original; now: Instant = "1970-01-01T00:00:00Z", failover: bool = true, allow_no_execute: bool = true,
        evict_on_no_execute: bool = true, allow_prefer_no_schedule: bool = true, comparison_operators: bool = false);
}

#[test]
fn sources_borrow_or_own_their_text() {
    /// A source may stand in for one that lives less long.
    fn shorten<'a>(source: Source<'static>, _: &'a str) -> Source<'a> {
        source
    }
    let local = String::from(CLUSTER);
    let sources = [
        Source::text(local.as_str()),
        Source::text(&local),
        Source::text(Cow::Borrowed(CLUSTER)),
        shorten(signature!(Source::text => fn(String) -> Source<'static>)(local.clone()), &local),
        signature!(Source::bytes => fn(Vec<u8>) -> Source<'static>)(CLUSTER.into()),
        signature!(Source::named => fn(Source<'static>, String) -> Source<'static>)(Source::text(CLUSTER), "a".into()),
        Source::text(CLUSTER).named(&local[1..5]),
    ];
    for source in sources {
        assert_eq!(&*evaluate(&[source], &options()).targets[0].name, "tokyo");
    }
}

#[test]
fn reference() {
    let bare = signature!(Ref::new => fn(&str, &str) -> Ref)("Node", "n");
    let full = Ref { kind: "Pod".into(), name: "p".into(), namespace: Some("shop".into()) };
    fields!(bare; kind: Text = "Node", name: Text = "n", namespace: Option<Text> = null);
    assert_eq!([bare.to_string(), full.to_string()], ["Node n", "Pod shop/p"]);
    assert_eq!(wire(&full), json!({"kind": "Pod", "name": "p", "namespace": "shop"}));
}

#[test]
fn effect() {
    for word in ["NoSchedule", "PreferNoSchedule", "NoExecute", "noexecute"] {
        let effect = Effect::from(word);
        let matched = match &effect {
            Effect::NoSchedule => "NoSchedule",
            Effect::PreferNoSchedule => "PreferNoSchedule",
            Effect::NoExecute => "NoExecute",
            Effect::Other(text) => text,
        };
        assert_eq!([matched, signature!(Effect::as_str => fn(&Effect) -> &str)(&effect)], [word; 2]);
        assert_eq!(wire(&effect), word);
    }
    assert_eq!(signature!(Effect::Other => fn(Text) -> Effect)("noexecute".into()), "noexecute".into());
}

#[test]
fn operator() {
    use TolerationOperator as Operator;
    for word in ["Equal", "Exists", "Lt", "Gt", "In"] {
        let operator = Operator::from(word);
        let matched = match &operator {
            Operator::Equal => "Equal",
            Operator::Exists => "Exists",
            Operator::Lt => "Lt",
            Operator::Gt => "Gt",
            Operator::Other(text) => text,
        };
        assert_eq!([matched, signature!(Operator::as_str => fn(&Operator) -> &str)(&operator)], [word; 2]);
        assert_eq!(wire(&operator), word);
    }
    assert_eq!(signature!(Operator::Other => fn(Text) -> Operator)("In".into()), "In".into());
}

#[test]
fn taint() {
    let full =
        Taint { key: "k".into(), value: Some("v".into()), effect: Effect::NoExecute, time_added: Instant::parse(NOW) };
    let bare = signature!(Taint::new => fn(&str, &str, Effect) -> Taint)("k", "", Effect::NoExecute);
    fields!(bare; key: Text = "k", value: Option<Text> = null, effect: Effect = "NoExecute",
        time_added: Option<Instant> = null);
    let is_same = signature!(Taint::is_same => fn(&Taint, &Taint) -> bool);
    assert!(full != bare && is_same(&full, &bare) && !is_same(&full, &Taint::new("k", "v", Effect::NoSchedule)));
    assert_eq!([full.to_string(), bare.to_string()], ["k=v:NoExecute", "k:NoExecute"]);
    assert_eq!(wire(&full), json!({"key": "k", "value": "v", "effect": "NoExecute", "timeAdded": NOW}));
}

#[test]
fn toleration() {
    let toleration = Toleration {
        key: Some("k".into()),
        operator: Some(TolerationOperator::Equal),
        value: Some("v".into()),
        effect: Some(Effect::NoExecute),
        toleration_seconds: Some(5),
    };
    fields!(toleration; key: Option<Text>, operator: Option<TolerationOperator>, value: Option<Text>,
        effect: Option<Effect>, toleration_seconds: Option<i64>);
    assert_eq!(toleration.to_string(), "k=v:NoExecute for 5s");
    assert_eq!(
        wire(&toleration),
        json!({"key": "k", "operator": "Equal", "value": "v", "effect": "NoExecute", "tolerationSeconds": 5})
    );
}

#[test]
fn cause() {
    let name = || Text::from("a");
    let causes = [Cause::Policy { name: name() }, Cause::BuiltIn { name: name() }, Cause::Write { name: name() }];
    assert_eq!(
        causes.map(|cause| wire(&cause)),
        ["policy", "built-in", "write"].map(|word| json!({"type": word, "name": "a"}))
    );
}

/// A limit may rise, as that refuses no input that was read before.
#[test]
fn no_limit_falls() {
    const LIMITS: [(usize, usize); 6] = [
        (limits::SOURCE_BYTES, 512 << 20),
        (limits::NESTING_DEPTH, 128),
        (limits::ALIAS_VALUES, 1_000_000),
        (limits::LISTED_DIAGNOSTICS, 500),
        (limits::WORK_PER_QUESTION, 5_000_000),
        (limits::WORK_IN_ALL, 500_000_000),
    ];
    for (limit, released) in LIMITS {
        assert!(limit >= released, "{limit} was {released}");
    }
}
