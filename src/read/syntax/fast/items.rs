//! The items of a `List`. One that is odd or broken goes to the general parser alone, and costs the others nothing.

use super::super::builder::Mark;
use super::super::general::{self, Part};
use super::super::scan;
use super::{Fast, ensure};
use crate::source::Span;

impl Fast<'_, '_> {
    #[inline(never)]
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

    /// An item can be cut out only if its braces stand one above the other, as in indented JSON.
    #[inline(never)]
    pub(super) fn flow_item(&mut self) -> Option<()> {
        let (before, start) = (self.builder.mark(), self.at);
        if self.flow_value().is_none() {
            let column = self.bytes.get(..start)?.iter().rev().position(|&byte| byte != b' ')?;
            ensure(self.byte(start) == b'{' && self.byte(start - column - 1) == b'\n')?;
            let last = self.next_line_within(start, column);
            ensure(
                column > 0 && scan::past_spaces(self.bytes, last) == last + column && self.byte(last + column) == b'}',
            )?;
            self.read_alone(before, Span::new(start, last + column + 1), Part::FlowItem)?;
        }
        self.builder.hand_over(before);
        Some(())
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
            Ok(read) => ensure(!read.anchors)?,
            Err(fault) => {
                ensure(fault.message != general::UNKNOWN_ANCHOR || self.anchors.len() == 0)?;
                self.builder.go_back(before);
                self.builder.sink.fault(&fault, span);
                self.builder.skip_to(span.end);
            }
        }
        self.at = span.end;
        Some(())
    }
}
