//! The items of a `List`. One that is odd or broken goes to the general parser alone, and costs the others nothing.

use super::super::builder::Mark;
use super::super::general::{self, Part};
use super::super::scan;
use super::reader::{Fast, ensure};
use crate::collections::HashMap;
use crate::position::Span;

impl Fast<'_, '_> {
    pub(super) fn block_item(&mut self) -> Option<()> {
        let (before, start, indent) = (self.builder.mark(), self.at, self.indent);
        if self.entry().is_none() || self.indent > indent {
            let column = usize::try_from(indent).ok()?;
            let end = self.next_line_within(start, column);
            self.read_alone(before, Span::new(start.checked_sub(column)?, end), Part::BlockItem)?;
            self.next_content()?;
        }
        self.builder.hand_over(before);
        Some(())
    }

    pub(super) fn flow_item(&mut self) -> Option<()> {
        let (before, start) = (self.builder.mark(), self.at);
        if self.flow_value().is_none() {
            ensure(self.byte(start) == b'{')?;
            let end = self.brace_below(start).or_else(|| self.end_of_json(start))?;
            self.read_alone(before, Span::new(start, end), Part::FlowItem)?;
        }
        self.builder.hand_over(before);
        Some(())
    }

    /// The end of an object whose braces stand one above the other, as in indented JSON.
    fn brace_below(&self, start: usize) -> Option<usize> {
        let column = self.bytes.get(..start)?.iter().rev().position(|&byte| byte != b' ')?;
        ensure(column > 0 && self.byte(start - column - 1) == b'\n')?;
        let last = self.next_line_within(start, column);
        ensure(scan::past_spaces(self.bytes, last) == last + column && self.byte(last + column) == b'}')?;
        Some(last + column + 1)
    }

    /// The end of an object whose strings stand where JSON has them, so that its braces can be counted.
    fn end_of_json(&self, mut at: usize) -> Option<usize> {
        let (mut depth, mut last) = (0, [0; 2]);
        loop {
            let byte = self.byte(at);
            at += 1;
            match byte {
                b' ' => continue,
                b'{' => depth += 1,
                b'}' if depth == 1 => return matches!(self.byte(at), b',' | b']').then_some(at),
                b'}' => depth -= 1,
                b'"' if matches!(last, [_, b'{' | b'[' | b','] | [b'"', b':']) => {
                    while *self.bytes.get(at)? != b'"' {
                        at += 1 + usize::from(self.byte(at) == b'\\');
                    }
                    at += 1;
                }
                b'"' | b'\'' | b'#' | b'!' | b'\n' | 0 => return None,
                _ => {}
            }
            last = [last[1], byte];
        }
    }

    /// The start of the next line whose content begins in `column` or before it.
    fn next_line_within(&self, mut from: usize, column: usize) -> usize {
        loop {
            from = (scan::line_end(self.bytes, from) + 1).min(self.bytes.len());
            let content = scan::past_spaces(self.bytes, from);
            if content - from <= column && !matches!(self.byte(content), b'#' | b'\n' | b'\r' | b'\t' | 0xc2) {
                return from;
            }
        }
    }

    fn read_alone(&mut self, before: Mark, span: Span, part: Part) -> Option<()> {
        self.builder.go_back(before);
        match general::read(self.builder, span, part) {
            Ok(read) if read.anchors => (self.anchors, self.lost_anchors) = (HashMap::default(), true),
            Ok(_) => {}
            Err(fault) => {
                if fault.message == general::UNKNOWN_ANCHOR {
                    self.at = fault.span.start;
                    let is_known = self.anchor_name().is_none_or(|name| self.anchors.contains_key(name.of(self.text)));
                    ensure(!self.lost_anchors && (self.anchors.is_empty() || !is_known))?;
                }
                self.builder.go_back(before);
                self.builder.sink.fault(&fault, span);
                self.builder.skip_to(span.end);
            }
        }
        self.at = span.end;
        Some(())
    }
}
