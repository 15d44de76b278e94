//! The timers: each platform's evictions, and a silent node's start-up grace.

use super::Fleet;
use super::events::{EvictionEvent, EvictionEventType, FleetEvent};
use super::store::{Record, Timer, target_of};
use crate::diagnostic::Ref;
use crate::diagnostic::phrase::printed;
use crate::eval::kubernetes;
use crate::eval::tolerating::Judge;
use crate::model::{Condition, Object, Platform, READY, Taint, Workload};
use crate::read::value::Value;
use crate::text::Text;
use crate::time::Instant;

impl Fleet {
    fn after(&self, seconds: i64) -> Instant {
        Instant::from_millis((self.now().millis() + seconds * 1000).min(super::LAST_MILLIS))
    }

    /// After a write to a cluster or node. One that `is_settled` gets no run of the controllers to time its workloads.
    pub(super) fn time_machine(&mut self, key: &str, is_settled: bool) {
        if let Some(mut record) = self.store.take(key) {
            let is_silent =
                record.machine().is_some_and(|node| node.platform == Platform::Kubernetes && node.ready().is_none());
            if !is_silent || is_settled {
                record.timers.clear();
            } else if record.timers.is_empty() {
                let due = self.after(kubernetes::STARTUP_GRACE_SECONDS);
                record.timers.push(Timer { target: Text::default(), taint: kubernetes::admission_taint(), due });
            }
            self.store.put(record);
        }
        if is_settled {
            self.time_residents(key);
        }
    }

    pub(super) fn time_residents(&mut self, key: &str) {
        self.store.residents(key).iter().for_each(|workload| self.time_workload(workload));
    }

    /// Karmada works the time out anew at each change. Kubernetes never moves a timer, but for an untolerated taint.
    pub(super) fn time_workload(&mut self, key: &str) {
        let Some(mut record) = self.store.take(key) else { return };
        let (object, mut old) = (record.object.clone(), std::mem::take(&mut record.timers));
        if let Object::Workload(workload) = &*object {
            let (options, in_force) = (self.options, workload.demand.tolerations_in_force().list);
            let judge = Judge { platform: workload.demand.platform, options: &options };
            let tolerations = workload.demand.applied_tolerations.as_ref().unwrap_or(&in_force);
            for name in &workload.running_on {
                let machine = self.store.get(&target_of(workload, name).key()).and_then(Record::machine);
                let Some(due) = machine.and_then(|machine| judge.eviction(&machine.taints, tolerations)) else {
                    continue;
                };
                let is_fixed = judge.platform == Platform::Kubernetes && judge.taken(tolerations, due.taint).is_some();
                let new = Timer {
                    target: name.clone(),
                    taint: Taint { time_added: None, ..due.taint.clone() },
                    due: self.after(due.after_seconds),
                };
                let running = old.iter().position(|timer| timer.target == *name).map(|place| old.remove(place));
                let timer = running.filter(|running| is_fixed || running.due == new.due).unwrap_or_else(|| {
                    self.tell_eviction(EvictionEventType::EvictionScheduled, workload, &new);
                    new
                });
                record.timers.push(timer);
            }
            self.end_timers(workload, &old, false);
        }
        self.store.put(record);
    }

    /// A workload that a real server deletes once its time has come was evicted.
    pub(super) fn end_timers(&mut self, workload: &Workload, timers: &[Timer], is_really_deleted: bool) {
        for timer in timers {
            let is_done = is_really_deleted && timer.due <= self.now();
            let ending = if is_done { EvictionEventType::EvictionDone } else { EvictionEventType::EvictionCancelled };
            self.tell_eviction(ending, workload, timer);
        }
    }

    /// The seconds that are left on the timer of that eviction, if one runs.
    pub(crate) fn seconds_left(&self, workload: &Ref, target: &str) -> Option<i64> {
        let timer = self.store.get(&workload.key())?.timers.iter().find(|timer| *timer.target == *target)?;
        Some((timer.due.millis() - self.now().millis()).max(0) / 1000)
    }

    /// An evicted pod is deleted, and a binding loses the cluster. Neither is placed anew.
    pub(super) fn fire(&mut self, key: &Text, target: &Text) {
        let Some(mut record) = self.store.take(key) else { return };
        let timer = record.timers.iter().find(|timer| timer.target == *target).cloned();
        record.timers.retain(|timer| timer.target != *target);
        let (mut value, mut object) = (Value::parse(&record.json), Object::clone(&record.object));
        self.store.put(record);
        match (&mut object, timer) {
            (Object::Workload(workload), Some(timer)) => {
                self.tell_eviction(EvictionEventType::EvictionDone, workload, &timer);
                if workload.demand.platform == Platform::Kubernetes {
                    return self.begin_deletion(key, value);
                }
                workload.running_on.retain(|name| name != target);
                let mut clusters = value.items_at("spec.clusters").to_vec();
                clusters.retain(|cluster| *cluster.text_at("name") != **target);
                value.set("spec.clusters", Value::List(clusters));
            }
            (Object::Machine(node), _) => {
                node.conditions.push(Condition { condition_type: READY.into(), status: "Unknown".into() });
                let (mut conditions, now) = (value.items_at("status.conditions").to_vec(), printed(&self.now()));
                let fields = [
                    ("type", READY),
                    ("status", "Unknown"),
                    ("reason", "NodeStatusNeverUpdated"),
                    ("lastTransitionTime", &now),
                ];
                conditions.push(Value::record(&fields));
                value.set("status.conditions", Value::List(conditions));
                self.wake(key, false);
            }
            _ => return,
        }
        self.amend(key, value, Some(object));
    }

    #[inline(never)]
    fn tell_eviction(&mut self, event_type: EvictionEventType, workload: &Workload, timer: &Timer) {
        let (at, target, taint) = (self.now(), target_of(workload, &timer.target), timer.taint.clone());
        self.events.push(FleetEvent::Eviction(EvictionEvent {
            event_type,
            at,
            workload: workload.id.clone(),
            target,
            taint,
            due: timer.due,
        }));
    }
}
