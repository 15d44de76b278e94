//! Stores each write, and runs the controllers that it wakes.

use std::sync::Arc;

use super::Fleet;
use super::admission::{Write, next_generation};
use super::events::{FleetEvent, TaintEvent, TaintEventType, WatchEvent, WatchEventType};
use super::store::Record;
use crate::diagnostic::phrase::printed;
use crate::eval::matching::selects;
use crate::eval::{Action, Cause, Change, Rules};
use crate::model::{Machine, Object, Policy, Taint};
use crate::read::Document;
use crate::read::value::Value;
use crate::text::Text;

impl Fleet {
    pub(super) fn policies(&self) -> Vec<Policy> {
        let policy =
            |record: &Record| if let Object::Policy(policy) = &*record.object { Some(policy.clone()) } else { None };
        self.store.oldest_first("ClusterTaintPolicy/").into_iter().filter_map(policy).collect()
    }

    fn rules(&mut self) -> &mut Rules {
        let mut rules = self.rules.take().unwrap_or_else(|| Rules::new(self.policies(), &self.options));
        rules.options = self.options;
        self.rules.insert(rules)
    }

    /// Stores an admitted object, and gives it as JSON.
    pub(super) fn commit(&mut self, Document { id, value, object, .. }: Document, write: Write) -> Text {
        let (key, json) = (Text::from(id.key()), printed(&value));
        let old = self.store.get(&key).cloned();
        let is_finalized =
            !value.text_at("metadata.deletionTimestamp").is_empty() && value.items_at("metadata.finalizers").is_empty();
        if old.as_ref().is_some_and(|old| old.json == json) {
            return json;
        } else if is_finalized && write != Write::Observe {
            return self.remove(&key, value, false);
        }
        let old_value = old.as_ref().map(|old| Value::parse(&old.json));
        let changed = |path| old_value.as_ref().is_none_or(|old| old.at(path) != value.at(path));
        let (spec_changed, conditions_changed) = (changed("spec"), changed("status.conditions"));
        let (object, is_real) = (Arc::new(object), write == Write::Observe);
        let json = self.store_version(&key, value, object.clone(), is_real);
        match (&*object, old.as_ref().map(|old| &*old.object)) {
            (Object::Machine(machine), old) => {
                if let Some(Object::Machine(old)) = old {
                    self.report_edits(old, machine, is_real);
                }
                if !is_real {
                    self.wake(&key, conditions_changed);
                }
                self.time_machine(&key, is_real);
            }
            (Object::Policy(policy), old) => {
                self.rules = None;
                let targeted = |cluster: &Machine| matches!(old, Some(Object::Policy(old)) if selects(&old.target_clusters, cluster));
                if spec_changed && !is_real {
                    self.trigger_clusters(&|cluster, voided| {
                        voided || selects(&policy.target_clusters, cluster) || targeted(cluster)
                    });
                }
            }
            (Object::Workload(_), _) => self.time_workload(&key),
        }
        json
    }

    /// A real object keeps the version that its own server gave it.
    fn store_version(&mut self, key: &Text, mut value: Value, object: Arc<Object>, is_real: bool) -> Text {
        self.store.version += 1;
        if !is_real {
            value.set_text("metadata.resourceVersion", &printed(&self.store.version));
        }
        let (json, old) = (printed(&value), self.store.take(key));
        self.announce(if old.is_some() { WatchEventType::Modified } else { WatchEventType::Added }, &json);
        let (serial, timers, triggered, voided) = old
            .map_or((self.store.version, Vec::new(), false, Text::default()), |old| {
                (old.serial, old.timers, old.triggered, old.voided)
            });
        self.store.put(Record { key: key.clone(), json: json.clone(), object, serial, timers, triggered, voided });
        json
    }

    /// A controller's own write, which needs no admission. `object` is the new model, if that changed.
    pub(super) fn amend(&mut self, key: &str, mut value: Value, object: Option<Object>) {
        let Some(Record { key, object: old, .. }) = self.store.get(key).cloned() else { return };
        next_generation(&mut value);
        self.store_version(&key, value, object.map_or(old, Arc::new), false);
    }

    /// An object with finalizers stays until they are gone; Karmada's own go at once.
    pub(super) fn begin_deletion(&mut self, key: &str, mut object: Value) {
        let mut finalizers = object.items_at("metadata.finalizers").to_vec();
        finalizers.retain(|name| !name.text().starts_with("karmada.io/"));
        if finalizers.is_empty() {
            self.remove(key, object, false);
        } else if object.text_at("metadata.deletionTimestamp").is_empty() {
            object.set("metadata.finalizers", Value::List(finalizers));
            object.set_text("metadata.deletionTimestamp", &printed(&self.now()));
            object.set("metadata.deletionGracePeriodSeconds", Value::literal(&0));
            self.amend(key, object, None);
        }
    }

    /// Deleting a policy starts no run, but lets one that it voided succeed.
    pub(super) fn remove(&mut self, key: &str, mut last: Value, is_real: bool) -> Text {
        let Some(record) = self.store.take(key) else { return printed(&last) };
        self.store.version += 1;
        if !is_real {
            last.set_text("metadata.resourceVersion", &printed(&self.store.version));
        }
        let json = printed(&last);
        self.announce(WatchEventType::Deleted, &json);
        match &*record.object {
            Object::Machine(_) => self.time_machine(key, true),
            Object::Workload(workload) => self.end_timers(workload, &record.timers, is_real),
            Object::Policy(_) => {
                self.rules = None;
                self.trigger_clusters(&|_, voided| voided);
            }
        }
        json
    }

    fn announce(&mut self, event_type: WatchEventType, object: &Text) {
        if let Some(changes) = &mut self.changes {
            changes.push(WatchEvent { event_type, object: object.clone() });
        }
    }

    pub(super) fn wake(&mut self, key: &Text, triggered: bool) {
        if let Some(record) = self.store.get_mut(key).filter(|record| !record.triggered) {
            record.triggered = triggered;
            self.queue.push(key.clone());
        }
    }

    /// `wanted` is given each cluster, and whether its last run was void.
    #[inline(never)]
    pub(super) fn trigger_clusters(&mut self, wanted: &dyn Fn(&Machine, bool) -> bool) {
        let is_wanted = |record: &Record| {
            !record.triggered && record.machine().is_some_and(|cluster| wanted(cluster, !record.voided.is_empty()))
        };
        let keys: Vec<Text> =
            self.store.oldest_first_of("Cluster/", &is_wanted).iter().map(|record| record.key.clone()).collect();
        keys.iter().for_each(|key| self.wake(key, true));
    }

    /// The built-in rules run after any change, the policies only when triggered. Then what is due at once happens.
    pub(super) fn run_controllers(&mut self) {
        loop {
            self.reconcile_queue();
            let Some((_, key, target)) = self.store.next_timer(self.now().millis()).filter(|_| !self.is_trial) else {
                return;
            };
            self.fire(&key, &target);
        }
    }

    pub(super) fn reconcile_queue(&mut self) {
        for key in std::mem::take(&mut self.queue) {
            self.reconcile(&key);
        }
    }

    fn reconcile(&mut self, key: &Text) -> Option<()> {
        let record = self.store.get_mut(key)?;
        let runs_policies = std::mem::take(&mut record.triggered) || !record.voided.is_empty();
        let (record, rules) = (record.clone(), self.rules());
        let machine = record.machine()?;
        let run = if runs_policies { rules.run(machine) } else { rules.run_built_in(machine) };
        let voider = run
            .voided_by
            .and_then(|at| rules.policy_taint(at))
            .map(|(policy, taint)| (policy.id.name.clone(), taint.clone()));
        let voided = voider.as_ref().map_or(Text::default(), |(name, taint)| format!("{name} {taint}").into());
        if let Some((name, taint)) = voider.filter(|_| voided != record.voided) {
            self.tell(TaintEventType::UpdateVoided, machine, &taint, Cause::Policy { name });
        }
        self.store.get_mut(key)?.voided = voided;
        if run.taints != machine.taints {
            let mut value = Value::parse(&record.json);
            value.set("spec.taints", Value::taints(&run.taints));
            self.amend(key, value, Some(Object::Machine(Machine { taints: run.taints, ..machine.clone() })));
        }
        for Change { action, taint, by } in run.changes {
            self.tell(event_of(action), machine, &taint, by);
        }
        self.time_residents(key);
        Some(())
    }

    /// Tells of the taints that a write itself changed. In a mirror, a rule that would have done the same gets the credit.
    fn report_edits(&mut self, old: &Machine, new: &Machine, is_real: bool) {
        let expected = if is_real {
            self.rules().run(&Machine { taints: old.taints.clone(), ..new.clone() }).changes
        } else {
            Vec::new()
        };
        for (action, these, others) in [(Action::Remove, old, new), (Action::Add, new, old)] {
            for taint in these.taints.iter().filter(|taint| !others.taints.iter().any(|other| other.is_like(taint))) {
                let rule = expected.iter().find(|change| change.action == action && change.taint.is_like(taint));
                let by = rule
                    .map_or(Cause::Write { name: if is_real { "observed" } else { "caller" }.into() }, |change| {
                        change.by.clone()
                    });
                self.tell(event_of(action), new, taint, by);
            }
        }
    }

    #[inline(never)]
    fn tell(&mut self, event_type: TaintEventType, machine: &Machine, taint: &Taint, by: Cause) {
        self.events.push(FleetEvent::Taint(TaintEvent {
            event_type,
            at: self.now(),
            target: machine.id(),
            taint: taint.clone(),
            by,
        }));
    }
}

fn event_of(action: Action) -> TaintEventType {
    if action == Action::Add { TaintEventType::TaintAdded } else { TaintEventType::TaintRemoved }
}
