//! A whole fleet as JSON. `docs/formats.md` gives the format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Fleet;
use super::reading::{Trust, read};
use super::store::{Record, Timer};
use crate::diagnostic::Report;
use crate::error::Error;
use crate::eval::Trigger;
use crate::model::{Object, Taint};
use crate::options::{Options, Settings};
use crate::platform::CATALOG;
use crate::read::json::Paths;
use crate::read::{Source, subtree};
use crate::text::Text;
use crate::time::Instant;

const KIND: &str = "FleetSnapshot";
const VERSION: i64 = 1;

/// `Manifest` is borrowed for writing and owned for reading.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Snapshot<Manifest> {
    kind: Text,
    version: i64,
    options: Settings,
    now: Instant,
    millis: u16,
    resource_version: u64,
    entries: Vec<Entry<Manifest>>,
}

#[derive(Serialize, Deserialize)]
struct Entry<Manifest> {
    object: Manifest,
    #[serde(default)]
    timers: Vec<SavedTimer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    requeue: Option<Instant>,
    /// The policy and the taint, with a space between.
    #[serde(default)]
    voided: String,
}

#[derive(Serialize, Deserialize)]
struct SavedTimer {
    #[serde(default, skip_serializing_if = "str::is_empty")]
    target: Text,
    taint: String,
    due: Instant,
}

fn damaged(part: impl std::fmt::Display) -> Error {
    Error::new("invalid-snapshot", format_args!("the snapshot's {part} is missing or damaged"))
}

/// As it prints. Some kinds of target allow any value, so it is not held to the rules for a spec.
fn read_taint(printed: &str) -> Option<Taint> {
    let (pair, effect) = printed.rsplit_once(':').filter(|(_, effect)| CATALOG.effects().contains(effect))?;
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    Some(Taint::new(key, value, effect.into()))
}

fn entry(record: &Record) -> Entry<&Value> {
    let save = |Timer { target, taint, due }: &Timer| SavedTimer {
        target: target.clone(),
        taint: taint.to_string(),
        due: *due,
    };
    let voided = record.voided.as_ref().map(|(policy, taint)| format!("{policy} {taint}"));
    Entry {
        object: &record.manifest,
        timers: record.timers.iter().map(save).collect(),
        requeue: record.requeue,
        voided: voided.unwrap_or_default(),
    }
}

impl Fleet {
    /// The options, the clock, the objects and the running timers, as JSON.
    pub fn snapshot(&self) -> String {
        let snapshot = Snapshot {
            kind: KIND.into(),
            version: VERSION,
            options: self.options.settings(),
            now: self.now(),
            millis: self.millis as u16,
            resource_version: self.store.version,
            entries: self.store.all().into_iter().map(entry).collect(),
        };
        serde_json::to_string(&snapshot).unwrap_or_default()
    }

    /// A fleet that goes on exactly as the one that made `snapshot` would.
    pub fn restore(snapshot: &str) -> Result<Self, Error> {
        Self::from_snapshot(subtree::value(&Source::text(snapshot)).unwrap_or_default())
    }

    pub(crate) fn from_snapshot(snapshot: Value) -> Result<Self, Error> {
        match snapshot.at("version").as_i64().filter(|_| snapshot.text_at("kind") == KIND) {
            Some(VERSION) => {}
            Some(version @ 2..) => {
                let message = format_args!(
                    "the snapshot has version {version}, and this kubetaint reads up to {VERSION}; upgrade it"
                );
                return Err(Error::new("unsupported-snapshot", message));
            }
            _ => return Err(damaged("kind or version")),
        }
        let saved: Snapshot<Value> = serde_path_to_error::deserialize(snapshot)
            .map_err(|error| Error::new("invalid-snapshot", format_args!("the snapshot is damaged: {error}")))?;
        let unset = saved.options.first_unset().map(|switch| format!("options.{switch}"));
        let too_large = [("millis", saved.millis >= 1000), ("resourceVersion", saved.resource_version >= 1 << 53)];
        if let Some(part) = unset.as_deref().or(too_large.iter().find(|(_, is)| *is).map(|(part, _)| *part)) {
            return Err(damaged(part));
        }
        let mut fleet = Self::new(&Options { now: saved.now, ..Options::at(saved.now).with(&saved.options) });
        (fleet.millis, fleet.store.version) = (saved.millis.into(), saved.resource_version);
        for (serial, entry) in (0..).zip(saved.entries) {
            let record = fleet.record(entry, serial).filter(|record| fleet.store.get(&record.key).is_none());
            let record = record.ok_or_else(|| damaged(format_args!("entries[{serial}]")))?;
            fleet.notify(None, Some(&record.object), false);
            fleet.store.put(record);
        }
        fleet.restate_workloads();
        fleet.untimed.clear();
        Ok(fleet)
    }

    fn record(&self, entry: Entry<Value>, serial: u64) -> Option<Record> {
        let unread = || read(&[Source::value(&entry.object)], &self.options, &mut Report::default()).resources.pop();
        let document = self.read_one(Source::value(&entry.object), Trust::Admitted).ok();
        let object = document.map(|document| document.object).or_else(|| unread().map(Object::Resource))?;
        let restore =
            |SavedTimer { target, taint, due }: SavedTimer| Some(Timer { target, taint: read_taint(&taint)?, due });
        Some(Record {
            key: object.id().key(),
            manifest: Arc::new(entry.object),
            object: Arc::new(object),
            serial,
            timers: entry.timers.into_iter().map(restore).collect::<Option<_>>()?,
            requeue: entry.requeue,
            trigger: Trigger::AnyChange,
            voided: entry.voided.split_once(' ').map(|(policy, taint)| (policy.into(), taint.into())),
        })
    }
}
