//! What users give us, and places in it.

use std::borrow::Cow;

use crate::limits;

/// Stands in for bytes that are no text. It is a control character, so only the document around it is refused.
pub(crate) const UNDECODABLE: char = '\u{1a}';

/// One file, pane or paste.
#[derive(Clone, Debug)]
pub struct Source<'a> {
    pub(crate) file: Option<String>,
    pub(crate) content: Content<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content<'a> {
    Text(Cow<'a, str>),
    #[cfg_attr(
        not(all(feature = "wasm", target_arch = "wasm32")),
        allow(dead_code, reason = "only JavaScript sends objects")
    )]
    Objects(Flattened),
    Oversized,
}

/// Parsed objects as a run of tokens, which `read::syntax::flattened` describes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flattened {
    pub tokens: Vec<u32>,
    /// Every string, end to end.
    pub strings: String,
    /// Where each string ends in `strings`.
    pub ends: Vec<u32>,
}

impl<'a> Source<'a> {
    /// YAML, JSON or `kubectl describe` output.
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self::of(if text.len() > limits::SOURCE_BYTES { Content::Oversized } else { Content::Text(text) })
    }

    /// The same in UTF-8 or UTF-16.
    pub fn bytes(bytes: Vec<u8>) -> Self {
        match *bytes {
            _ if bytes.len() > limits::SOURCE_BYTES => Self::of(Content::Oversized),
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Self::text(from_utf16(&bytes, u16::from_le_bytes)),
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Self::text(from_utf16(&bytes, u16::from_be_bytes)),
            _ => Self::text(String::from_utf8(bytes).unwrap_or_else(|error| from_damaged_utf8(error.as_bytes()))),
        }
    }

    /// Gives the source the file name that its diagnostics carry.
    #[must_use]
    pub fn named(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn of(content: Content<'a>) -> Self {
        Self { file: None, content }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.unwrap_or(UNDECODABLE));
    }
    if !odd.is_empty() {
        text.push(UNDECODABLE);
    }
    text
}

fn from_damaged_utf8(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        if !chunk.invalid().is_empty() {
            text.push(UNDECODABLE);
        }
    }
    text
}

/// A run of bytes in a source's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn of(self, text: &str) -> &str {
        text.get(self.start..self.end).unwrap_or_default()
    }

    /// The span of `part`, which is a slice of `text`.
    pub fn within(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
        Self::new(start, start + part.len())
    }
}

/// Where something was written. Parsed objects have a source but no span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site {
    pub source: Option<usize>,
    pub span: Option<Span>,
}

/// Turns rising byte offsets into lines and UTF-16 columns, from 1, in one pass over the text.
pub(crate) struct Locator<'a> {
    text: &'a [u8],
    offset: usize,
    position: (usize, usize),
}

impl<'a> Locator<'a> {
    /// A byte order mark takes no column, as in an editor.
    pub fn new(text: &'a str) -> Self {
        let offset = if text.starts_with('\u{feff}') { 3 } else { 0 };
        Self { text: text.as_bytes(), offset, position: (1, 1) }
    }

    pub fn advance(&mut self, offset: usize) -> (usize, usize) {
        let (line, column) = &mut self.position;
        for byte in self.text.get(self.offset..offset).unwrap_or_default() {
            match byte {
                b'\n' => (*line, *column) = (*line + 1, 1),
                0x80..0xc0 => {}
                0xf0.. => *column += 2,
                _ => *column += 1,
            }
        }
        self.offset = self.offset.max(offset);
        self.position
    }
}
