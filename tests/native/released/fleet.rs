//! Every method of `Fleet`, and every field of its events.

use kubetaint::{
    Cause, Diagnostic, Diff, Error, EvictionEvent, EvictionEventType, Fleet, FleetEvent, Instant, Options, Ref, Source,
    Taint, TaintEvent, TaintEventType, Text, WatchEvent, WatchEventType,
};

use super::{BINDING, CLUSTER, NOW, POLICY, outage, wire};
use crate::fixtures::{errors, options};

#[test]
fn methods() -> Result<(), Error> {
    let new = signature!(Fleet::new => fn(&Options) -> Fleet);
    let now = signature!(Fleet::now => fn(&Fleet) -> Instant);
    let resource_version = signature!(Fleet::resource_version => fn(&Fleet) -> u64);
    let create = signature!(Fleet::create => fn(&mut Fleet, Source, bool) -> Result<Text, Error>);
    let replace = signature!(Fleet::replace => fn(&mut Fleet, Source, bool) -> Result<Text, Error>);
    let patch = signature!(Fleet::patch => fn(&mut Fleet, &Ref, &str) -> Result<Text, Error>);
    let apply = signature!(Fleet::apply => fn(&mut Fleet, &[Source]) -> Vec<Diagnostic>);
    let observe = signature!(Fleet::observe => fn(&mut Fleet, WatchEventType, Source) -> Result<(), Error>);
    let delete = signature!(Fleet::delete => fn(&mut Fleet, &Ref) -> Result<(), Error>);
    let get = signature!(Fleet::get => fn(&Fleet, &Ref) -> Option<Text>);
    let list = signature!(Fleet::list => fn(&Fleet, &str) -> Vec<Text>);
    let restart = signature!(Fleet::restart => fn(&mut Fleet));
    let advance = signature!(Fleet::advance => fn(&mut Fleet, u64));
    let preview = signature!(Fleet::preview => fn(&Fleet, &[Source]) -> Diff);
    let snapshot = signature!(Fleet::snapshot => fn(&Fleet) -> String);
    let restore = signature!(Fleet::restore => fn(&str) -> Result<Fleet, Error>);

    let (mut fleet, tokyo) = (new(&options()), Ref::new("Cluster", "tokyo"));
    assert!(create(&mut fleet, Source::text(CLUSTER), false)?.contains("tokyo"));
    assert_eq!(resource_version(&fleet), 1);
    assert!(patch(&mut fleet, &tokyo, r#"{"metadata": {"labels": {"env": "prod"}}}"#)?.contains("prod"));
    assert!(!replace(&mut fleet, Source::text(CLUSTER), false)?.contains("prod"));
    assert_eq!(errors(&apply(&mut fleet, &[Source::text(BINDING)])), [""; 0]);
    assert_eq!(preview(&fleet, &[Source::text(POLICY)]).evictions.len(), 1);
    observe(&mut fleet, WatchEventType::Added, Source::text(POLICY))?;
    restart(&mut fleet);
    assert!(get(&fleet, &tokyo).unwrap().contains("NoExecute"));
    advance(&mut fleet, 2000);
    assert_eq!(now(&fleet).to_string(), "2026-03-02T08:00:02Z");
    delete(&mut fleet, &tokyo)?;
    assert_eq!((list(&fleet, "").len(), list(&fleet, "Cluster").len()), (2, 0));
    assert_eq!(list(&restore(&snapshot(&fleet))?, ""), list(&fleet, ""));
    Ok(())
}

#[test]
fn events() {
    let take_events = signature!(Fleet::take_events => fn(&mut Fleet) -> Vec<FleetEvent>);
    let take_changes = signature!(Fleet::take_changes => fn(&mut Fleet, bool) -> Vec<WatchEvent>);
    let mut fleet = Fleet::new(&options());
    take_changes(&mut fleet, true);
    fleet.apply(&outage());

    let events = take_events(&mut fleet);
    let [.., FleetEvent::Taint(taint), FleetEvent::Eviction(eviction)] = &events[..] else { panic!("{events:?}") };
    fields!(taint; event_type: TaintEventType = "taint-added", at: Instant = NOW,
        target: Ref = {"kind": "Cluster", "name": "tokyo"}, by: Cause = {"type": "policy", "name": "dns"},
        taint: Taint = {"key": "dns", "effect": "NoExecute", "timeAdded": NOW});
    fields!(eviction; event_type: EvictionEventType = "eviction-scheduled", at: Instant = NOW,
        workload: Ref = {"kind": "ResourceBinding", "namespace": "shop", "name": "web"},
        target: Ref = {"kind": "Cluster", "name": "tokyo"}, taint: Taint = {"key": "dns", "effect": "NoExecute"},
        due: Instant = "2026-03-02T08:02:00Z");
    assert_eq!(wire(&signature!(FleetEvent::Taint => fn(TaintEvent) -> FleetEvent)(taint.clone())), wire(taint));
    let wrap = signature!(FleetEvent::Eviction => fn(EvictionEvent) -> FleetEvent);
    assert_eq!(wire(&wrap(eviction.clone()))["type"], "eviction-scheduled");

    let changes = take_changes(&mut fleet, false);
    fields!(changes[0]; event_type: WatchEventType = "ADDED", object: Text);
    assert!(changes[0].object.contains("tokyo"));
}

#[test]
fn a_fleet_and_its_sources_move_to_another_thread() {
    let (mut fleet, sources) = (Fleet::new(&options()), outage());
    let work = move || {
        fleet.apply(&sources);
        fleet
    };
    let fleet = std::thread::spawn(work).join().unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| fleet.list("").len()).join().unwrap()), 3);
}
