//! The sources of one call. JavaScript writes them straight into buffers that an `Input` owns.

use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use super::inbox::Inbox;
use super::results::{Outcome, small, type_error};
use crate::diagnostic::spelling;
use crate::limits;
use crate::platform::CATALOG;
use crate::read::decode::TargetKind;
use crate::read::syntax::flattened::Flattened;
use crate::read::syntax::scan;
use crate::read::{Content, Source, subtree};

/// What the flattener must know of the crate.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Limits {
    source_bytes: u32,
    object_bytes: u32,
    nesting_depth: u32,
    /// The kinds of which only some fields need be sent, each with the paths of those.
    paths: Vec<(&'static str, Vec<&'static str>)>,
}

fn taint_fields(kind: &str) -> impl Iterator<Item = &'static str> {
    let own = CATALOG.target(kind).into_iter().flat_map(|target| target.taint_fields);
    let annotations = CATALOG.annotations_on(kind).take(1).map(|_| "metadata.annotations");
    TargetKind::SHARED_FIELDS.iter().chain(own).copied().chain(annotations)
}

/// Sets the engine up, and gives its limits.
#[wasm_bindgen(
    unchecked_return_type = "{ sourceBytes: number; objectBytes: number; nestingDepth: number; paths: [string, string[]][] }"
)]
pub fn start() -> Outcome {
    console_error_panic_hook::set_once();
    let targets = CATALOG.iter().filter(|known| known.as_target().is_some());
    small(&Limits {
        source_bytes: limits::SOURCE_BYTES as u32,
        object_bytes: limits::OBJECT_BYTES as u32,
        nesting_depth: limits::NESTING_DEPTH as u32,
        paths: targets.map(|known| (known.kind, taint_fields(known.kind).collect())).collect(),
    })
}

/// Whether a key that is on none of a kind's paths could draw a diagnostic, as a slip of one that is, or as misplaced.
#[wasm_bindgen(js_name = isSuspect)]
pub fn is_suspect(kind: &str, key: &str) -> bool {
    !key.is_ascii() || spelling::nearest(key, taint_fields(kind).flat_map(|path| path.split('.'))).is_some()
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Input {
    bytes: Inbox,
    words: Vec<u32>,
    sources: Vec<Source<'static>>,
}

#[wasm_bindgen]
impl Input {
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

    /// Takes the `tokens` first words, and `length` bytes of strings.
    #[wasm_bindgen(js_name = addObjects)]
    pub fn add_objects(&mut self, length: usize, tokens: usize) {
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
        let objects = Flattened { tokens: std::mem::take(&mut self.words), strings, ends };
        self.sources.push(Source::of(Content::Objects(objects)));
    }
}

impl Input {
    /// They are the caller's to drop, so that a result can take their place in memory.
    pub(super) fn take(&mut self) -> Vec<Source<'static>> {
        std::mem::take(&mut self.sources)
    }

    /// For an input that is one source.
    pub(super) fn one(&mut self) -> Source<'static> {
        self.sources.pop().unwrap_or(Source::text(""))
    }

    /// For an argument that may be large, and so comes as an input.
    pub(super) fn value(&mut self, name: &str) -> Outcome<Value> {
        subtree::value(&self.one()).map_err(|fault| type_error(format_args!("{name}: {fault}")))
    }
}
