//! A whole fleet as JSON. `docs/formats.md` gives the format.

use std::sync::Arc;

use super::Fleet;
use super::reading::Trust;
use super::store::{Record, Timer};
use crate::diagnostic::phrase::{JsonString, printed};
use crate::error::Error;
use crate::options::Options;
use crate::read::Document;
use crate::read::value::Value;
use crate::source::Source;
use crate::taints::parse_taints;
use crate::time::Instant;

const KIND: &str = "FleetSnapshot";
const VERSION: i64 = 1;

fn switches(options: &mut Options) -> [(&'static str, &mut bool); 5] {
    [
        ("options.karmada.failover", &mut options.failover),
        ("options.karmada.allowNoExecute", &mut options.allow_no_execute),
        ("options.karmada.evictOnNoExecute", &mut options.evict_on_no_execute),
        ("options.karmada.allowPreferNoSchedule", &mut options.allow_prefer_no_schedule),
        ("options.kubernetes.comparisonOperators", &mut options.comparison_operators),
    ]
}

fn damaged(part: &str) -> Error {
    Error::new("invalid-snapshot", format_args!("the snapshot's {part} is missing or damaged"))
}

impl Fleet {
    /// The options, the clock, the objects and the running timers, as JSON.
    pub fn snapshot(&self) -> String {
        let mut snapshot = Value::record(&[("kind", KIND), ("now", &printed(&self.now()))]);
        for (path, number) in
            [("version", VERSION), ("millis", self.millis), ("resourceVersion", self.store.version.cast_signed())]
        {
            snapshot.set(path, Value::literal(&number));
        }
        for (path, switch) in switches(&mut self.options.clone()) {
            snapshot.set(path, Value::literal(switch));
        }
        let timer = |timer: &Timer| {
            Value::record(&[
                ("target", &timer.target),
                ("taint", &printed(&timer.taint)),
                ("due", &printed(&timer.due)),
            ])
        };
        let entry = |record: &Record| {
            let (timers, voided) = (Value::List(record.timers.iter().map(timer).collect()), JsonString(&record.voided));
            Value::literal(&format_args!(r#"{{"object":{},"timers":{timers},"voided":{voided}}}"#, record.json))
        };
        snapshot
            .set("entries", Value::literal(&Value::List(self.store.oldest_first("").into_iter().map(entry).collect())));
        snapshot.to_string()
    }

    /// A fleet that goes on exactly as the one that made `snapshot` would.
    pub fn restore(snapshot: &str) -> Result<Self, Error> {
        let snapshot = Value::parse(snapshot);
        match snapshot.integer_at("version").filter(|_| snapshot.text_at("kind") == KIND) {
            Some(VERSION) => {}
            Some(version @ 2..) => {
                let message = format_args!(
                    "the snapshot has version {version}, and this kubetaint reads up to {VERSION}; upgrade it"
                );
                return Err(Error::new("unsupported-snapshot", message));
            }
            _ => return Err(damaged("kind or version")),
        }
        let count = |path, most| {
            snapshot.integer_at(path).filter(|number| (0..most).contains(number)).ok_or_else(|| damaged(path))
        };
        let mut options = Options::at(Instant::parse(snapshot.text_at("now")).ok_or_else(|| damaged("now"))?);
        for (path, switch) in switches(&mut options) {
            *switch = snapshot.text_at(path).parse().map_err(|_| damaged(path))?;
        }
        let mut fleet = Self { millis: count("millis", 1000)?, ..Self::new(&options) };
        fleet.store.version = count("resourceVersion", 1 << 53)?.cast_unsigned();
        let Value::List(entries) = snapshot.at("entries") else { return Err(damaged("entries")) };
        for (serial, entry) in (0..).zip(entries) {
            let record = fleet.record(entry, serial).filter(|record| fleet.store.get(&record.key).is_none());
            fleet.store.put(record.ok_or_else(|| damaged(&format!("entries[{serial}]")))?);
        }
        Ok(fleet)
    }

    fn record(&self, entry: &Value, serial: u64) -> Option<Record> {
        let json = printed(entry.at("object"));
        let Document { id, object, .. } = self.read_one(Source::text(&*json), Trust::Admitted).ok()?;
        let mut timers = Vec::new();
        for timer in entry.items_at("timers") {
            let taint = parse_taints(&[timer.text_at("taint")]).ok()?.taints_to_add.pop()?;
            timers.push(Timer {
                target: timer.text_at("target").into(),
                taint,
                due: Instant::parse(timer.text_at("due"))?,
            });
        }
        Some(Record {
            key: id.key().into(),
            json,
            object: Arc::new(object),
            serial,
            timers,
            triggered: false,
            voided: entry.text_at("voided").into(),
        })
    }
}
