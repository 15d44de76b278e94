//! The modules `taints` and `toleration`.

use kubetaint::taints::{self, Operation, ParsedTaints, TaintEdit, TaintRemoval, TaintsVar};
use kubetaint::toleration::{self, Builder, Predicate, TolerationKey, TolerationOption};
use kubetaint::{Effect, Error, Taint, Text, Toleration, TolerationOperator};
use serde_json::json;

use super::wire;

fn taint(key: &str) -> Taint {
    Taint::new(key, "", Effect::NoSchedule)
}

#[test]
fn lists() {
    type Edited = (Vec<Taint>, bool);
    type Sides = (Vec<Taint>, Vec<Taint>);
    type Keep<'a> = &'a dyn Fn(&Taint) -> bool;
    let (both, a, b) = (["a", "b"].map(taint), taint("a"), taint("b"));
    let filter = signature!(taints::taint_set_filter => fn(&[Taint], Keep) -> Vec<Taint>);
    assert_eq!(filter(&both, &|taint| *taint == b), both[1..]);
    assert!(signature!(taints::taint_exists => fn(&[Taint], &Taint) -> bool)(&both, &a));
    let removals: [fn(&[Taint], &Taint) -> Edited; 2] = [taints::delete_taint, taints::remove_taint];
    for remove in removals {
        assert_eq!(remove(&both, &a), (vec![taint("b")], true));
    }
    let by_key = signature!(taints::delete_taints_by_key => fn(&[Taint], &str) -> Edited);
    assert_eq!(by_key(&both, "b"), (vec![taint("a")], true));
    let add = signature!(taints::add_or_update_taint => fn(&[Taint], &Taint) -> Edited);
    assert_eq!(add(&both[..1], &b), (both.to_vec(), true));
    let set_diff = signature!(taints::taint_set_diff => fn(&[Taint], &[Taint]) -> Sides);
    assert_eq!(set_diff(&both, &["b", "c"].map(taint)), (vec![a], vec![taint("c")]));
    let shared = signature!(taints::check_if_taints_already_exists => fn(&[Taint], &[Taint]) -> String);
    assert_eq!(shared(&both, &both), "a,b");
}

#[test]
fn specs() -> Result<(), Error> {
    type Edited = Result<TaintEdit, Error>;
    let parse = signature!(taints::parse_taints => fn(&[&str]) -> Result<ParsedTaints, Error>);
    let reorganize = signature!(taints::reorganize_taints => fn(&[Taint], bool, &[Taint], &[TaintRemoval]) -> Edited);
    let edit = signature!(taints::edit_taints => fn(&[Taint], &[&str], bool) -> Edited);

    let removal = TaintRemoval { key: "b".into(), effect: Some(Effect::NoSchedule) };
    fields!(removal; key: Text, effect: Option<Effect>);
    assert_eq!(removal.to_string(), "b:NoSchedule-");
    let (specs, old) = (["a:NoSchedule", "b:NoSchedule-"], [taint("b")]);
    let parsed = ParsedTaints { taints_to_add: vec![taint("a")], taints_to_remove: vec![removal] };
    fields!(parsed; taints_to_add: Vec<Taint>, taints_to_remove: Vec<TaintRemoval>);
    assert_eq!(parse(&specs)?, parsed);
    assert_eq!(wire(&parsed)["taintsToRemove"], json!([{"key": "b", "effect": "NoSchedule"}]));

    let edited = TaintEdit { operation: Operation::Modified, taints: vec![taint("a")] };
    fields!(edited; operation: Operation, taints: Vec<Taint>);
    assert_eq!(reorganize(&old, false, &parsed.taints_to_add, &parsed.taints_to_remove)?, edited);
    assert_eq!(edit(&old, &specs, false)?, edited);
    for (spec, code) in [("a", "invalid-taint-spec"), ("a-", "taint-not-found"), ("b=1:NoSchedule", "taint-exists")] {
        assert_eq!(edit(&old, &[spec], false).unwrap_err().code, code);
    }
    Ok(())
}

#[test]
fn flag() -> Result<(), Error> {
    const TYPE: &str = TaintsVar::TYPE;
    let mut list = Vec::new();
    let mut flag = signature!(taints::new_taints_var => fn(&mut Vec<Taint>) -> TaintsVar<'_>)(&mut list);
    signature!(TaintsVar::set => fn(&mut _, &str) -> Result<(), Error>)(&mut flag, "a:NoSchedule")?;
    assert_eq!((TYPE, flag.to_string().as_str()), ("[]api.Taint", "a=:NoSchedule"));
    assert_eq!(list, [taint("a")]);
    Ok(())
}

#[test]
fn options_and_the_builder() {
    let own: Box<dyn FnOnce(&mut Toleration)> = Box::new(|toleration| toleration.value = None);
    let options = vec![
        own,
        signature!(toleration::with_key => fn(&str) -> TolerationOption)("k"),
        signature!(toleration::with_operator => fn(TolerationOperator) -> TolerationOption)(TolerationOperator::Equal),
        signature!(toleration::with_value => fn(&str) -> TolerationOption)("v"),
        signature!(toleration::with_effect => fn(Effect) -> TolerationOption)(Effect::NoExecute),
        signature!(toleration::with_toleration_seconds => fn(Option<i64>) -> TolerationOption)(Some(5)),
    ];
    let listed = signature!(toleration::new => fn(Vec<TolerationOption>) -> Toleration)(options);
    assert_eq!(listed.to_string(), "k=v:NoExecute for 5s");

    let builder = signature!(toleration::builder => fn() -> Builder)();
    let builder = signature!(Builder::with_key => fn(Builder, &str) -> Builder)(builder, "k");
    let builder =
        signature!(Builder::with_operator => fn(Builder, TolerationOperator) -> Builder)(builder, "Equal".into());
    let builder = signature!(Builder::with_value => fn(Builder, &str) -> Builder)(builder, "v");
    let builder = signature!(Builder::with_effect => fn(Builder, Effect) -> Builder)(builder, Effect::NoExecute);
    let builder = signature!(Builder::with_toleration_seconds => fn(Builder, Option<i64>) -> Builder)(builder, Some(5));
    assert_eq!(signature!(Builder::build => fn(Builder) -> Toleration)(builder), listed);

    let listed = toleration::new(std::iter::once(signature!(toleration::no_schedule => fn() -> TolerationOption)()));
    let built = signature!(Builder::no_schedule => fn(Builder) -> Builder)(toleration::builder()).build();
    assert_eq!([listed.effect, built.effect], [Some(Effect::NoSchedule), Some(Effect::NoSchedule)]);
}

#[test]
fn presets_and_predicates() {
    let presets: [fn() -> Toleration; 2] =
        [toleration::no_schedule_on_master, toleration::no_schedule_on_control_plane];
    let keys = [
        (TolerationKey::MASTER, "node-role.kubernetes.io/master"),
        (TolerationKey::CONTROL_PLANE, "node-role.kubernetes.io/control-plane"),
    ];
    for (preset, (key, word)) in presets.into_iter().zip(keys) {
        fields!(key; 0: &'static str = word);
        assert_eq!(key, TolerationKey(word));
        assert_eq!(wire(&preset()), json!({"key": word, "effect": "NoSchedule"}));
    }
    let message = String::from("no key");
    let has_key: Predicate<'_> = &|toleration: &Toleration| (message.clone(), toleration.key.is_some());
    let run = signature!(toleration::run_predicates => fn(&Toleration, &[Predicate]) -> Vec<String>);
    assert_eq!(run(&Toleration::default(), &[has_key]), ["no key"]);
}
