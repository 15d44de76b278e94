//! A reader for the YAML and JSON that people and kubectl really write.
//!
//! It reports no errors. Whatever it is unsure of, it answers with `None`, and the general parser reads that
//! document, or just that item of a `List`. Like kubectl, and unlike the general parser, it lets the later lines of
//! a quoted or bracketed value be indented less than its key.

mod block;
mod flow;
mod items;
mod lines;
mod pairs;
mod scalars;

use super::builder::Builder;
use super::scan::{self, WINDOW};
use crate::index::Index;
use crate::source::Span;

/// The indentation of the end of the text, and of whatever holds the document.
const OUTSIDE: isize = -1;

struct Fast<'r, 'a> {
    builder: &'r mut Builder<'a>,
    text: &'a str,
    /// Up to the end of the document. It holds no control character but tabs and line ends.
    bytes: &'r [u8],
    /// The last window of `bytes`, and then zeros.
    tail: &'r [u8; 2 * WINDOW],
    at: usize,
    /// The column of `at`, between values.
    indent: isize,
    anchors: Index,
    /// The general parser read an item with anchors, and only it knows their names. An alias now needs it for all.
    lost_anchors: bool,
}

/// Reads one document, and returns where it ended.
pub(super) fn read(builder: &mut Builder, span: Span) -> Option<usize> {
    let text = builder.text();
    let bytes = text.as_bytes().get(..span.end)?;
    let (mut tail, last) = ([0; 2 * WINDOW], bytes.get(bytes.len().saturating_sub(WINDOW)..)?);
    tail.get_mut(WINDOW - last.len()..WINDOW)?.copy_from_slice(last);
    let mut reader = Fast {
        builder,
        text,
        bytes,
        tail: &tail,
        at: span.start,
        indent: 0,
        anchors: Index::default(),
        lost_anchors: false,
    };
    reader.next_content()?;
    if matches!(reader.peek(), b'{' | b'[') {
        reader.flow_value()?;
        let is_key = reader.byte(scan::past_spaces(bytes, reader.at)) == b':';
        return (!is_key).then_some(reader.at);
    }
    reader.block_value(OUTSIDE)?;
    (reader.indent == OUTSIDE).then_some(span.end)
}

/// Carries on only if `sure`.
#[inline(always)]
fn ensure(sure: bool) -> Option<()> {
    sure.then_some(())
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

impl Fast<'_, '_> {
    /// Zero past the end.
    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        if let Some(byte) = self.bytes.get(at) { *byte } else { 0 }
    }

    #[inline(always)]
    fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        while self.peek() == b' ' {
            self.at += 1;
        }
    }

    /// From the start of a line to the first character that is no blank and no comment.
    #[inline(always)]
    fn next_content(&mut self) -> Option<()> {
        loop {
            let line = self.at;
            self.at = scan::past_spaces(self.bytes, line);
            match self.peek() {
                b'#' | b'\n' | b'\r' => self.at = scan::line_end(self.bytes, self.at) + 1,
                b'\t' => return None,
                byte => {
                    self.indent = if byte == 0 { OUTSIDE } else { (self.at - line) as isize };
                    return Some(());
                }
            }
        }
    }

    /// From the end of a value, past any comment, to the next content.
    fn end_line(&mut self) -> Option<()> {
        if self.peek() != b'\n' {
            self.skip_spaces();
            ensure(self.at_line_end())?;
            self.at = scan::line_end(self.bytes, self.at);
        }
        self.at += 1;
        self.next_content()
    }

    #[inline(always)]
    fn at_line_end(&self) -> bool {
        matches!(self.peek(), b'\n' | b'\r' | 0)
            || (self.peek() == b'#' && is_blank(self.byte(self.at.wrapping_sub(1))))
    }

    /// The name after `&` or `*`. The cursor moves past it.
    fn anchor_name(&mut self) -> Option<Span> {
        let start = self.at + 1;
        self.at = start;
        while matches!(self.peek(), b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_') {
            self.at += 1;
        }
        ensure(self.at > start && (is_blank(self.peek()) || b",]}".contains(&self.peek())))?;
        Some(Span::new(start, self.at))
    }

    /// Reads `&name`, and then its value with `value`.
    #[inline(never)]
    fn anchored(&mut self, value: &dyn Fn(&mut Self) -> Option<()>) -> Option<()> {
        let name = self.anchor_name()?.of(self.text);
        let anchor = self.builder.begin_anchor();
        self.anchors.set(name.into(), anchor.0);
        self.skip_spaces();
        ensure(!matches!(self.peek(), b'&' | b'*'))?;
        value(self)?;
        self.builder.end_anchor(anchor).ok()
    }

    #[inline(never)]
    fn alias(&mut self) -> Option<()> {
        let name = self.anchor_name()?;
        self.builder.alias(self.anchors.get(name.of(self.text))?, Span::new(name.start - 1, name.end)).ok()
    }
}
