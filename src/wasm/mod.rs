//! The JavaScript binding, and the only place with JavaScript types. `pkg/src/call.ts` is its other half.
//!
//! JavaScript writes its input straight into buffers that a `Call` owns, and reads JSON out of another: a string
//! argument through wasm-bindgen would cost more than reading it does.

mod fleet;
mod heap;
mod inbox;
mod json;
mod operations;
mod packed;
mod utilities;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use self::inbox::Inbox;
use crate::limits;
use crate::read::projection;
use crate::read::syntax::scan;
use crate::source::{Content, Flattened, Source};

/// Why a call gives no result.
enum Failure {
    /// A `TypeError`.
    Argument(String),
    /// A `KubetaintError`, which the other half makes from its JSON.
    Refusal(crate::Error),
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::Refusal(error)
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Argument(message) => js_sys::TypeError::new(&message).into(),
            Failure::Refusal(error) => str::from_utf8(&json::write(&error)).unwrap_or_default().into(),
        }
    }
}

/// What the flattener must know of the crate.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Limits {
    source_bytes: u32,
    nesting_depth: u32,
    kinds: &'static [&'static str],
    paths: &'static [&'static str],
}

/// Sets the engine up, and gives its limits.
#[wasm_bindgen]
pub fn start() -> JsValue {
    console_error_panic_hook::set_once();
    let limits = Limits {
        source_bytes: limits::SOURCE_BYTES as u32,
        nesting_depth: limits::NESTING_DEPTH as u32,
        kinds: projection::KINDS,
        paths: projection::PATHS,
    };
    serde_wasm_bindgen::to_value(&limits).unwrap_or_default()
}

/// See `read::projection`.
#[wasm_bindgen(js_name = isSuspect)]
pub fn is_suspect(key: &str) -> bool {
    projection::is_suspect(key)
}

/// The input and the output of one operation.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call {
    bytes: Inbox,
    words: Vec<u32>,
    sources: Vec<Source<'static>>,
    /// How many of the sources belong to the first of two inputs.
    first_input: usize,
    arguments: Flattened,
    output: Vec<u8>,
}

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Grows the buffer for the next text to `length` bytes, keeping the `written` ones, and gives its address.
    pub fn bytes(&mut self, written: usize, length: usize) -> *mut u8 {
        self.bytes.grow(written, length)
    }

    /// A buffer for the tokens of flattened objects, followed by the UTF-16 length of each of their strings.
    pub fn words(&mut self, length: usize) -> *mut u32 {
        self.words = vec![0; length];
        self.words.as_mut_ptr()
    }

    #[wasm_bindgen(js_name = addBytes)]
    pub fn add_bytes(&mut self, length: usize, file: Option<String>) {
        self.sources.push(Source { file, ..Source::bytes(self.bytes.take(length)) });
    }

    /// False unless the text just encoded may have U+FFFD, which is what a lone surrogate turns into.
    #[wasm_bindgen(js_name = mayHaveReplacement)]
    pub fn may_have_replacement(&mut self, length: usize) -> bool {
        scan::has_pair(self.bytes.written(length), [0xef, 0xbf])
    }

    #[wasm_bindgen(js_name = addEncoded)]
    pub fn add_encoded(&mut self, length: usize, file: Option<String>) {
        self.sources.push(Source { file, ..Source::text(self.bytes.take_encoded(length)) });
    }

    #[wasm_bindgen(js_name = addOversized)]
    pub fn add_oversized(&mut self, file: Option<String>) {
        self.sources.push(Source { file, content: Content::Oversized });
    }

    #[wasm_bindgen(js_name = addObjects)]
    pub fn add_objects(&mut self, length: usize, tokens: usize) {
        let objects = self.take_flattened(length, tokens);
        self.sources.push(Source::of(Content::Objects(objects)));
    }

    #[wasm_bindgen(js_name = startSecondInput)]
    pub fn start_second_input(&mut self) {
        self.first_input = self.sources.len();
    }

    #[wasm_bindgen(js_name = setArguments)]
    pub fn set_arguments(&mut self, length: usize, tokens: usize) {
        self.arguments = self.take_flattened(length, tokens);
    }

    /// Runs an operation, and gives the length of its output.
    pub fn run(&mut self, operation: &str) -> Result<usize, JsValue> {
        self.output = operations::run(operation, self)?;
        Ok(self.output.len())
    }

    /// The address of the words that go with the output, if it has any.
    pub fn packed(&self) -> *const u32 {
        self.words.as_ptr()
    }

    pub fn output(&self) -> *const u8 {
        self.output.as_ptr()
    }
}

impl Call {
    fn take_flattened(&mut self, length: usize, tokens: usize) -> Flattened {
        let strings = self.bytes.take_encoded(length);
        let mut ends = self.words.split_off(tokens.min(self.words.len()));
        let (is_ascii, mut offset) = (strings.is_ascii(), 0);
        for end in &mut ends {
            let mut units = *end as usize;
            if is_ascii {
                (offset, units) = (offset + units, 0);
            }
            while let Some(next) = strings.get(offset..).and_then(|rest| rest.chars().next()).filter(|_| units > 0) {
                (offset, units) = (offset + next.len_utf8(), units.saturating_sub(next.len_utf16()));
            }
            *end = offset as u32;
        }
        Flattened { tokens: std::mem::take(&mut self.words), strings, ends }
    }
}
