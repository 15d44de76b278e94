//! Results and refusals as JavaScript values.

use serde::Serialize;
use wasm_bindgen::prelude::*;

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
    parsed(&serde_json::to_string(result).map_err(|error| JsError::new(&error.to_string()))?)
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
