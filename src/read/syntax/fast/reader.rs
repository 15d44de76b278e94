//! The reader's state, and the steps that every form of value takes.

use super::super::builder::Builder;
use super::super::scan::{self, WINDOW};
use crate::collections::HashMap;
use crate::position::Span;

/// The indentation of the end of the text, and of whatever holds the document.
pub(super) const OUTSIDE: isize = -1;

pub(super) struct Fast<'r, 'a> {
    pub builder: &'r mut Builder<'a>,
    pub text: &'a str,
    /// Up to the end of the document. It holds no control character but tabs and line ends.
    pub bytes: &'r [u8],
    /// The last window of `bytes`, and then zeros.
    pub tail: &'r [u8; 2 * WINDOW],
    pub at: usize,
    /// The column of `at`, between values.
    pub indent: isize,
    pub anchors: HashMap<&'a str, usize>,
    /// The general parser read an item with anchors, and only it knows their names. An alias now needs it for all.
    pub lost_anchors: bool,
}

/// Reads one document, and returns where it ended.
pub(in crate::read::syntax) fn read(builder: &mut Builder, span: Span) -> Option<usize> {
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
        anchors: HashMap::default(),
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
pub(super) fn ensure(sure: bool) -> Option<()> {
    sure.then_some(())
}

#[inline(always)]
pub(super) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

impl Fast<'_, '_> {
    /// Zero past the end.
    #[inline(always)]
    pub fn byte(&self, at: usize) -> u8 {
        if let Some(byte) = self.bytes.get(at) { *byte } else { 0 }
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.byte(self.at)
    }

    #[inline(always)]
    pub fn skip_spaces(&mut self) {
        while self.peek() == b' ' {
            self.at += 1;
        }
    }

    /// From the start of a line to the first character that is no blank and no comment.
    #[inline(always)]
    pub fn next_content(&mut self) -> Option<()> {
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
    pub fn end_line(&mut self) -> Option<()> {
        if self.peek() != b'\n' {
            self.skip_spaces();
            ensure(matches!(self.peek(), b'\n' | b'\r' | b'#' | 0))?;
            self.at = scan::line_end(self.bytes, self.at);
        }
        self.at += 1;
        self.next_content()
    }

    #[inline(always)]
    pub fn at_line_end(&self) -> bool {
        matches!(self.peek(), b'\n' | b'\r' | 0)
            || (self.peek() == b'#' && is_blank(self.byte(self.at.wrapping_sub(1))))
    }

    /// The name after `&` or `*`. The cursor moves past it.
    pub fn anchor_name(&mut self) -> Option<Span> {
        let start = self.at + 1;
        self.at = start;
        while matches!(self.peek(), b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_') {
            self.at += 1;
        }
        ensure(self.at > start && (is_blank(self.peek()) || b",]}".contains(&self.peek())))?;
        Some(Span::new(start, self.at))
    }

    /// Reads `&name`, and then its value with `value`.
    pub fn anchored(&mut self, value: &dyn Fn(&mut Self) -> Option<()>) -> Option<()> {
        let name = self.anchor_name()?.of(self.text);
        let anchor = self.builder.begin_anchor();
        self.anchors.insert(name, anchor.0);
        self.skip_spaces();
        ensure(!matches!(self.peek(), b'&' | b'*'))?;
        value(self)?;
        self.builder.end_anchor(anchor).ok()
    }

    pub fn alias(&mut self) -> Option<()> {
        let name = self.anchor_name()?;
        self.builder.alias(*self.anchors.get(name.of(self.text))?, Span::new(name.start - 1, name.end)).ok()
    }
}
