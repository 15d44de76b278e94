//! A fleet's methods by name. Each answers with its result, its events and its changes.

use wasm_bindgen::prelude::*;

use super::operations::arguments;
use super::{Call, Failure, json};
use crate::read::value::Value;
use crate::{Fleet, Instant, Options, Ref, Source, WatchEventType};

#[wasm_bindgen]
pub struct FleetHandle(Fleet);

#[wasm_bindgen]
impl FleetHandle {
    /// The operation `open` or `restore` sets it up.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Fleet::new(&Options::at(Instant::default())))
    }

    /// `Call.run` on this fleet.
    pub fn run(&mut self, operation: &str, call: &mut Call) -> Result<usize, JsValue> {
        call.output = run(&mut self.0, operation, call)?;
        Ok(call.output.len())
    }
}

fn run(fleet: &mut Fleet, operation: &str, call: &mut Call) -> Result<Vec<u8>, Failure> {
    let (mut id, mut given) = (Ref::default(), Value::Null);
    let options = arguments(call, &mut |decoder| {
        given = Value::of(decoder);
        if matches!(operation, "get" | "patch" | "delete") {
            id = decoder.ref_argument("ref");
        }
    })?;
    let flag = |name| given.text_at(name) == "true";
    fleet.take_changes(flag("watched"));
    let mut object = || call.sources.pop().unwrap_or(Source::text(""));
    let result = match operation {
        "create" => fleet.create(object(), flag("dryRun"))?.as_bytes().to_vec(),
        "replace" => fleet.replace(object(), flag("dryRun"))?.as_bytes().to_vec(),
        "patch" => fleet.patch(&id, &given.at("mergePatch").to_string())?.as_bytes().to_vec(),
        "get" => fleet.get(&id).as_deref().unwrap_or("null").into(),
        "list" => {
            Value::List(fleet.list(given.text_at("kind")).into_iter().map(Value::Literal).collect()).to_string().into()
        }
        "apply" => json::write(&fleet.apply(&call.sources)),
        "preview" => json::write(&fleet.preview(&call.sources)),
        "snapshot" => fleet.snapshot().into(),
        _ => {
            match operation {
                "open" => *fleet = Fleet::new(&options),
                "restore" => *fleet = Fleet::restore(&given.at("snapshot").to_string())?,
                "observe" => fleet.observe(
                    if flag("deleted") { WatchEventType::Deleted } else { WatchEventType::Modified },
                    object(),
                )?,
                "delete" => fleet.delete(&id)?,
                "restart" => fleet.restart(),
                "advance" => fleet.advance(given.integer_at("millis").unwrap_or_default().unsigned_abs()),
                _ => {}
            }
            json::write(&(fleet.now(), fleet.resource_version()))
        }
    };
    let news = json::write(&(fleet.take_events(), fleet.take_changes(false)));
    Ok([b"[", result.as_slice(), b",", &news, b"]"].concat())
}
