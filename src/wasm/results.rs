//! Results and refusals as JavaScript values.

use std::io;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::limits::RESULT_BYTES;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "../src/types.js";"#;

/// A value, or what to throw.
pub(super) type Outcome<T = JsValue> = Result<T, JsValue>;

/// For a result that is always small.
pub(super) fn small(result: &impl Serialize) -> Outcome {
    Ok(result.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// For one that grows with the input. `JSON.parse` builds those 1.6 times as fast as calls from the wasm do.
pub(super) fn large(result: &impl Serialize) -> Outcome {
    let mut json = Bounded(Vec::new());
    serde_json::to_writer(&mut json, result).map_err(|_| {
        let (most, advice) = (RESULT_BYTES >> 20, "ask about one namespace, or about fewer clusters or nodes");
        crate::Error::new("limit-exceeded", format_args!("the result would be over {most} MiB; {advice}"))
    })?;
    parsed(str::from_utf8(&json.0).unwrap_or_default())
}

/// Refuses what takes it past the limit of a result.
struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(never)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match bytes {
            _ if self.0.len() > RESULT_BYTES => return Err(io::ErrorKind::FileTooLarge.into()),
            // Most writes are one mark, for which a copy is slow.
            [mark] => self.0.push(*mark),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn parsed(json: &str) -> Outcome {
    js_sys::JSON::parse(json)
}

pub(super) fn type_error(message: impl std::fmt::Display) -> JsValue {
    js_sys::TypeError::new(&message.to_string()).into()
}

/// An `Error` named `KubetaintError`, with the refusal's fields.
impl From<crate::Error> for JsValue {
    fn from(refusal: crate::Error) -> Self {
        let error = js_sys::Error::new(&refusal.message);
        error.set_name("KubetaintError");
        large(&refusal).map_or_else(|thrown| thrown, |fields| js_sys::Object::assign(&error, &fields.into()).into())
    }
}
