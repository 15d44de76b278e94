//! The objects and their timers, found by key, by where they run, and by when they fall due.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use crate::diagnostic::Ref;
use crate::model::{Machine, Object, Taint, Workload};
use crate::order::sort;
use crate::text::Text;
use crate::time::Instant;

/// An eviction from `target`, or with no target, the end of a node's start-up grace.
#[derive(Clone)]
pub(super) struct Timer {
    pub target: Text,
    pub taint: Taint,
    pub due: Instant,
}

#[derive(Clone)]
pub(super) struct Record {
    pub key: Text,
    pub json: Text,
    pub object: Arc<Object>,
    /// Rises in the order of creation.
    pub serial: u64,
    pub timers: Vec<Timer>,
    /// Whether the policies are to run for this cluster.
    pub triggered: bool,
    /// What voided this cluster's last run. Until that is empty, the run is tried again at each change.
    pub voided: Text,
}

impl Record {
    pub fn machine(&self) -> Option<&Machine> {
        if let Object::Machine(machine) = &*self.object { Some(machine) } else { None }
    }

    pub fn workload(&self) -> Option<&Workload> {
        if let Object::Workload(workload) = &*self.object { Some(workload) } else { None }
    }
}

#[derive(Clone, Default)]
pub(super) struct Store {
    pub version: u64,
    records: Vec<Option<Record>>,
    free: Vec<usize>,
    /// Three indexes to places in `records`, in one ordered map as a second type of map would cost wasm: `o` and
    /// the object's key; `r`, a target's key and the key of a workload on it; `t`, a time, and a timer's owner.
    index: BTreeMap<String, usize>,
}

pub(super) fn target_of(workload: &Workload, name: &str) -> Ref {
    Ref::new(workload.demand.platform.target_kind(), name)
}

/// Times sort as text once their sign bit is flipped.
fn timer_prefix(millis: i64) -> String {
    format!("t{:016x}", millis.cast_unsigned() ^ 1 << 63)
}

impl Store {
    #[inline(never)]
    fn place(&self, key: &str) -> Option<usize> {
        self.index.get(&format!("o{key}")).copied()
    }

    pub fn get(&self, key: &str) -> Option<&Record> {
        self.records.get(self.place(key)?)?.as_ref()
    }

    /// For what no index holds: `triggered` and `voided`.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Record> {
        let place = self.place(key)?;
        self.records.get_mut(place)?.as_mut()
    }

    fn entries(record: &Record) -> Vec<String> {
        let mut entries = vec![format!("o{}", record.key)];
        if let Some(workload) = record.workload() {
            for name in &workload.running_on {
                entries.push(format!("r{}\0{}", target_of(workload, name).key(), record.key));
            }
        }
        for timer in &record.timers {
            entries.push(format!("{}{}", timer_prefix(timer.due.millis()), record.key));
        }
        entries
    }

    /// No record of that key may be there.
    #[inline(never)]
    pub fn put(&mut self, record: Record) {
        let place = self.free.pop().unwrap_or(self.records.len());
        for entry in Self::entries(&record) {
            self.index.insert(entry, place);
        }
        match self.records.get_mut(place) {
            Some(free) => *free = Some(record),
            None => self.records.push(Some(record)),
        }
    }

    #[inline(never)]
    pub fn take(&mut self, key: &str) -> Option<Record> {
        let place = self.place(key)?;
        let record = self.records.get_mut(place)?.take()?;
        for entry in Self::entries(&record) {
            self.index.remove(&entry);
        }
        self.free.push(place);
        Some(record)
    }

    #[inline(never)]
    fn starting_with(&self, prefix: &str, most: usize) -> Vec<&Record> {
        let entries = self.index.range::<str, _>((Bound::Included(prefix), Bound::Unbounded)).take(most);
        entries
            .take_while(|(entry, _)| entry.starts_with(prefix))
            .filter_map(|(_, place)| self.records.get(*place)?.as_ref())
            .collect()
    }

    /// The records whose keys start with `prefix`.
    pub fn oldest_first(&self, prefix: &str) -> Vec<&Record> {
        self.oldest_first_of(prefix, &|_| true)
    }

    pub fn oldest_first_of(&self, prefix: &str, wanted: &dyn Fn(&Record) -> bool) -> Vec<&Record> {
        let mut records = self.starting_with(&format!("o{prefix}"), usize::MAX);
        records.retain(|record| wanted(record));
        sort(&mut records, |a, b| a.serial.cmp(&b.serial));
        records
    }

    /// The keys of the workloads on one cluster or node.
    pub fn residents(&self, target_key: &str) -> Vec<Text> {
        self.starting_with(&format!("r{target_key}\0"), usize::MAX).iter().map(|record| record.key.clone()).collect()
    }

    /// The first timer that is due by then: its time, its owner's key and its target.
    pub fn next_timer(&self, millis: i64) -> Option<(Instant, Text, Text)> {
        let record = self.starting_with("t", 1).pop()?;
        let timer = record.timers.iter().min_by_key(|timer| timer.due).filter(|timer| timer.due.millis() <= millis)?;
        Some((timer.due, record.key.clone(), timer.target.clone()))
    }
}
