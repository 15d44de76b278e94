//! Maps and lists that are laid out by indentation. After each value, the cursor is at the next content.

use super::super::scan;
use super::super::tree::Kind;
use super::lines::Stop;
use super::reader::{Fast, OUTSIDE, ensure, is_blank};
use crate::position::Span;

/// YAML allows a key 1,024 characters on its line.
const LONGEST_KEY: usize = 1000;

impl Fast<'_, '_> {
    /// A value that starts its line, or follows a `-`. `parent` is the indentation of what holds it.
    pub(super) fn block_value(&mut self, parent: isize) -> Option<()> {
        if self.at_dash() {
            self.list()
        } else if self.at_key()? {
            self.map()
        } else {
            ensure(parent != OUTSIDE && self.peek() != b'&')?;
            self.inline_value(parent)
        }
    }

    #[inline(always)]
    fn at_dash(&self) -> bool {
        self.peek() == b'-' && is_blank(self.byte(self.at + 1))
    }

    fn at_key(&self) -> Option<bool> {
        let stop = match self.peek() {
            b'"' | b'\'' => scan::past_spaces(self.bytes, self.closing_quote()?.0 + 1),
            _ if self.starts_plain() => self.plain_stop(self.at)?,
            _ => return Some(false),
        };
        Some(self.byte(stop) == b':')
    }

    fn map(&mut self) -> Option<()> {
        let indent = self.indent;
        self.builder.open_map(self.at)?;
        while self.indent == indent {
            match self.common_lines() {
                Stop::Outdent => break,
                Stop::Key => self.value_here(indent, true)?,
                Stop::Other => self.any_entry(indent)?,
            }
        }
        ensure(self.indent < indent)?;
        self.builder.close_map(0)
    }

    fn any_entry(&mut self, indent: isize) -> Option<()> {
        self.key()?;
        self.skip_spaces();
        self.value_of_key(indent)
    }

    #[inline(always)]
    fn key(&mut self) -> Option<()> {
        let start = self.at;
        if self.starts_plain() {
            self.at = self.plain_stop(start)?;
            self.builder.scalar(Kind::Plain, self.trimmed(start, self.at));
            if self.byte(start) == b'<' {
                self.builder.expect_merge();
            }
        } else {
            self.quoted_key()?;
        }
        ensure(self.peek() == b':' && self.at - start < LONGEST_KEY)?;
        self.at += 1;
        Some(())
    }

    fn quoted_key(&mut self) -> Option<()> {
        let line_end = scan::line_end(self.bytes, self.at);
        ensure(matches!(self.peek(), b'"' | b'\''))?;
        self.quoted()?;
        self.skip_spaces();
        ensure(self.at < line_end && is_blank(self.byte(self.at + 1)))
    }

    fn value_of_key(&mut self, indent: isize) -> Option<()> {
        if self.starts_plain() {
            self.plain(indent)
        } else if self.at_line_end() {
            self.value_below(indent, true)
        } else {
            self.inline_value(indent)
        }
    }

    /// A value on later lines, if any. A list may line up with its key, but not with the `-` that holds it.
    fn value_below(&mut self, parent: isize, of_key: bool) -> Option<()> {
        self.end_line()?;
        self.value_here(parent, of_key)
    }

    /// `value_below`, from the next content.
    #[inline(always)]
    fn value_here(&mut self, parent: isize, of_key: bool) -> Option<()> {
        if self.indent > parent {
            self.block_value(parent)
        } else if self.indent == parent && of_key && self.at_dash() {
            self.list()
        } else {
            self.builder.empty();
            Some(())
        }
    }

    fn list(&mut self) -> Option<()> {
        let indent = self.indent;
        self.builder.open(Kind::List, self.at).ok()?;
        let streaming = self.builder.is_streaming();
        while self.indent == indent && self.at_dash() {
            if streaming { self.block_item()? } else { self.entry()? }
        }
        ensure(self.indent <= indent)?;
        self.builder.close(0).ok()
    }

    /// One `-` and its value.
    #[inline(always)]
    pub(super) fn entry(&mut self) -> Option<()> {
        let (dash, indent) = (self.at, self.indent);
        self.at += 1;
        self.skip_spaces();
        if self.at_line_end() {
            self.value_below(indent, false)
        } else if self.peek() == b'&' {
            self.anchored(&|this| {
                if this.at_line_end() { this.value_below(indent, false) } else { this.inline_value(indent) }
            })
        } else {
            self.indent += (self.at - dash) as isize;
            self.block_value(indent)
        }
    }

    /// A value that starts on this line and is no block map or list.
    fn inline_value(&mut self, parent: isize) -> Option<()> {
        match self.peek() {
            b'"' | b'\'' => self.quoted()?,
            b'{' | b'[' | b'*' => self.flow_value()?,
            b'|' | b'>' => return self.block_scalar(parent),
            b'&' => return self.anchored(&|this| this.value_of_key(parent)),
            b'!' => return self.tagged_string(parent),
            _ => return ensure(self.starts_plain()).and_then(|()| self.plain(parent)),
        }
        self.end_line()
    }

    /// `!!str` before a plain or quoted value, which is the one tag that manifests have a use for.
    fn tagged_string(&mut self, parent: isize) -> Option<()> {
        let start = self.at;
        ensure(self.bytes.get(start..)?.starts_with(b"!!str "))?;
        self.at += "!!str".len();
        self.skip_spaces();
        ensure(matches!(self.peek(), b'"' | b'\'') || (self.starts_plain() && self.peek() != b'<'))?;
        self.inline_value(parent)?;
        self.builder.retag_as_string(start)
    }

    fn plain(&mut self, parent: isize) -> Option<()> {
        let start = self.at;
        let stop = self.plain_stop(start)?;
        let span = self.trimmed(start, stop);
        if self.byte(stop) == b'\n' {
            self.at = stop + 1;
            self.next_content()?;
        } else {
            self.at = stop;
            self.end_line()?;
        }
        if self.indent > parent {
            return self.folded_plain(span, stop, parent);
        }
        self.builder.scalar(Kind::Plain, span);
        Some(())
    }

    /// A plain scalar that runs on past `first`, its first line, as kubectl folds long messages.
    fn folded_plain(&mut self, first: Span, mut stop: usize, parent: isize) -> Option<()> {
        let (mut value, mut end) = (String::with_capacity(2 * (first.end - first.start)), first.end);
        value.push_str(first.of(self.text));
        while self.indent > parent {
            let between = self.bytes.get(stop..self.at)?;
            ensure(!between.contains(&b'#'))?;
            super::scalars::fold(&mut value, between.iter().filter(|&&byte| byte == b'\n').count());
            stop = self.plain_stop(self.at)?;
            let line = self.trimmed(self.at, stop);
            value.push_str(line.of(self.text));
            (end, self.at) = (line.end, stop);
            self.end_line()?;
        }
        self.builder.cooked(Kind::Plain, Span::new(first.start, end), value);
        Some(())
    }
}
