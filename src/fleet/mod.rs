//! Clusters, nodes, policies and workloads over time. Imports reading and the rules, and restates neither: it knows
//! only when the rules run.

mod admission;
mod controllers;
mod events;
mod evictions;
mod reading;
mod snapshot;
mod store;

pub use events::{
    EvictionEvent, EvictionEventType, FleetEvent, TaintEvent, TaintEventType, WatchEvent, WatchEventType,
};

use self::admission::Write;
use self::reading::{Trust, read};
use self::store::Store;
use crate::diagnostic::phrase::{Quoted, printed};
use crate::diagnostic::{Code, Diagnostic, Ref, Report};
use crate::error::Error;
use crate::eval::{Rules, Run, World};
use crate::model::{Object, Workload};
use crate::options::Options;
use crate::read::value::Value;
use crate::source::{Site, Source};
use crate::text::Text;
use crate::time::Instant;

/// A control plane with no servers, on a clock that moves only when told. Objects go in as a [`Source`] and come
/// out as JSON. When a write returns, the controllers have run; a refused write changes nothing.
///
/// ```
/// use kubetaint::{Fleet, Instant, Options, Ref, Source};
///
/// let mut fleet = Fleet::new(&Options::at(Instant::from_millis(0)));
/// fleet.apply(&[Source::text("{kind: Node, metadata: {name: n1}, status: {conditions: [{type: Ready, status: 'False'}]}}")]);
/// fleet.create(Source::text("{kind: Pod, metadata: {name: p}, spec: {nodeName: n1}}"), false)?;
/// fleet.advance(299_000);
/// assert!(fleet.get(&Ref::new("Pod", "p")).is_some());
/// fleet.advance(1_000);
/// assert!(fleet.get(&Ref::new("Pod", "p")).is_none());
/// # Ok::<(), kubetaint::Error>(())
/// ```
pub struct Fleet {
    /// Its `now` is the clock, in whole seconds as the APIs keep time.
    options: Options,
    /// What has passed of the current second.
    millis: i64,
    store: Store,
    /// Made when first needed after a policy changes.
    rules: Option<Rules>,
    /// The keys of the clusters and nodes that the controllers have yet to look at.
    queue: Vec<Text>,
    events: Vec<FleetEvent>,
    changes: Option<Vec<WatchEvent>>,
    /// A trial evicts nothing, so that what it would evict is still there to be told.
    is_trial: bool,
}

/// The clock stays where instants print as RFC 3339.
const LAST_MILLIS: i64 = 253_402_300_799_000;

impl Fleet {
    /// An empty fleet whose clock starts at `options.now`.
    pub fn new(options: &Options) -> Self {
        let (store, rules, queue, events, changes) = Default::default();
        let mut fleet = Self { options: *options, millis: 0, store, rules, queue, events, changes, is_trial: false };
        fleet.set_clock(options.now.millis());
        fleet
    }

    fn set_clock(&mut self, millis: i64) {
        self.millis = millis.rem_euclid(1000);
        self.options.now = Instant::from_millis(millis - self.millis);
    }

    /// The fleet's present.
    pub fn now(&self) -> Instant {
        self.options.now
    }

    /// That of the latest change to any object.
    pub fn resource_version(&self) -> u64 {
        self.store.version
    }

    /// Creates one object, and gives it as admitted, before the controllers ran. A dry run only admits it.
    pub fn create(&mut self, object: Source, dry_run: bool) -> Result<Text, Error> {
        self.write_one(object, Write::Create, dry_run)
    }

    /// Replaces one object, status included. If it names a `resourceVersion`, that must be the current one.
    pub fn replace(&mut self, object: Source, dry_run: bool) -> Result<Text, Error> {
        self.write_one(object, Write::Replace, dry_run)
    }

    /// Applies a JSON merge patch to one object, status included.
    pub fn patch(&mut self, id: &Ref, merge_patch: &str) -> Result<Text, Error> {
        let (mut object, patch) =
            (Value::parse(&self.get(id).ok_or_else(|| not_found(id))?), Value::parse(merge_patch));
        let before = object.clone();
        object.merge(&patch);
        if ["kind", "metadata.name", "metadata.namespace"].iter().any(|path| object.at(path) != before.at(path)) {
            return Err(Error::new(
                "invalid",
                format_args!("a patch is a map that leaves kind, name and namespace as they are"),
            ));
        }
        self.replace(Source::text(object.to_string()), false)
    }

    fn write_one(&mut self, object: Source, write: Write, dry_run: bool) -> Result<Text, Error> {
        let admitted = self.admit(self.read_one(object, Trust::None)?, write)?;
        if dry_run {
            return Ok(printed(&admitted.value));
        }
        let stored = self.commit(admitted, write);
        self.run_controllers();
        Ok(stored)
    }

    /// Creates or replaces each usable object, and then runs the controllers once.
    pub fn apply(&mut self, sources: &[Source]) -> Vec<Diagnostic> {
        let mut report = Report::default();
        for document in read(sources, &self.options, &mut report).into_iter().filter(|document| !document.refused) {
            match self.admit(document, Write::Apply) {
                Ok(admitted) => _ = self.commit(admitted, Write::Apply),
                Err(error) => _ = report.error(Code::InvalidValue, Site::default(), format_args!("{error}")),
            }
        }
        self.run_controllers();
        if self.is_trial {
            self.warn_of_void_runs(&mut report);
        }
        report.finish(sources)
    }

    fn warn_of_void_runs(&self, report: &mut Report) {
        for record in self.store.oldest_first("Cluster/") {
            if let (Some(cluster), Some((policy, taint))) = (record.machine(), record.voided.split_once(' ')) {
                let (taint, name) = (Quoted(taint), &cluster.name);
                let message = format_args!(
                    "the Cluster API refuses {taint} of {policy}, so no policy changes the taints of {name}"
                );
                report.warn(Code::UpdateVoided, Site::default(), message);
            }
        }
    }

    /// Mirrors one event of a real watch stream. The object is stored as it is, and no controller acts on it.
    pub fn observe(&mut self, event: WatchEventType, object: Source) -> Result<(), Error> {
        let trust = if event == WatchEventType::Deleted { Trust::Gone } else { Trust::Admitted };
        let document = self.admit(self.read_one(object, trust)?, Write::Observe)?;
        if event == WatchEventType::Deleted {
            self.remove(&document.id.key(), document.value, true);
        } else {
            self.commit(document, Write::Observe);
        }
        self.reconcile_queue();
        Ok(())
    }

    /// Deletes one object. One with finalizers stays until they are gone; Karmada's own go at once.
    pub fn delete(&mut self, id: &Ref) -> Result<(), Error> {
        self.begin_deletion(&key_of(id), Value::parse(&self.get(id).ok_or_else(|| not_found(id))?));
        self.run_controllers();
        Ok(())
    }

    /// One object, as JSON.
    pub fn get(&self, id: &Ref) -> Option<Text> {
        self.store.get(&key_of(id)).map(|record| record.json.clone())
    }

    /// The objects of one kind, or with an empty kind all of them, as JSON, oldest first.
    pub fn list(&self, kind: &str) -> Vec<Text> {
        let prefix = if kind.is_empty() { String::new() } else { format!("{kind}/") };
        self.store.oldest_first(&prefix).into_iter().map(|record| record.json.clone()).collect()
    }

    /// Restarts Karmada's controller manager, which then runs the policies for every cluster.
    pub fn restart(&mut self) {
        self.trigger_clusters(&|_, _| true);
        self.run_controllers();
    }

    /// Moves the clock on, and does what falls due, in order.
    pub fn advance(&mut self, millis: u64) {
        let until = (self.now().millis() + self.millis).saturating_add_unsigned(millis).min(LAST_MILLIS);
        while let Some((due, key, target)) = self.store.next_timer(until) {
            self.set_clock(due.millis().max(self.now().millis()));
            self.fire(&key, &target);
            self.run_controllers();
        }
        self.set_clock(until);
    }

    /// The events since the last call, in order. They are kept until they are taken.
    pub fn take_events(&mut self) -> Vec<FleetEvent> {
        std::mem::take(&mut self.events)
    }

    /// The changes to objects since the last call. `keep` says whether to go on recording them; at first none are.
    pub fn take_changes(&mut self, keep: bool) -> Vec<WatchEvent> {
        std::mem::replace(&mut self.changes, keep.then(Vec::new)).unwrap_or_default()
    }

    /// A trial that starts as this fleet stands. It shares the objects, so it is cheap.
    pub(crate) fn fork(&self) -> Self {
        Self { store: self.store.clone(), is_trial: true, ..Self::new(&self.options) }
    }

    /// Everything as it stands, with no further run of the controllers.
    pub(crate) fn world(&self) -> (World, Vec<Workload>) {
        let (mut world, mut workloads) = (World::new(Vec::new(), self.policies(), &self.options), Vec::new());
        for record in self.store.oldest_first("") {
            match &*record.object {
                Object::Machine(machine) => {
                    world.runs.push(Run { taints: machine.taints.clone(), ..Run::default() });
                    world.machines.push(machine.clone());
                }
                Object::Workload(workload) => workloads.push(workload.clone()),
                Object::Policy(_) => {}
            }
        }
        (world, workloads)
    }
}

/// A namespace means nothing to a kind that has none.
fn key_of(id: &Ref) -> String {
    if id.is_namespaced() { id.key() } else { Ref::new(&id.kind, &id.name).key() }
}

fn not_found(id: &Ref) -> Error {
    Error::new("not-found", format_args!("there is no {id}"))
}
