//! Maps and lists in brackets, which takes in all of JSON. After each value, the cursor is just past it.

use super::super::scan;
use super::super::tree::Kind;
use super::pairs::Past;
use super::reader::{Fast, ensure, is_blank};

impl Fast<'_, '_> {
    #[inline(always)]
    pub(super) fn flow_value(&mut self) -> Option<()> {
        match self.peek() {
            b'"' | b'\'' => self.quoted(),
            b'{' => self.flow_map(),
            b'[' => self.flow_list(),
            _ => self.flow_unquoted(),
        }
    }

    fn flow_map(&mut self) -> Option<()> {
        self.builder.open_map(self.at)?;
        self.at += 1;
        while self.next_token() != b'}' {
            let past = self.common_pairs();
            if let Past::Separator = past {
                self.flow_key()?;
            }
            if !matches!(past, Past::Value) {
                self.next_token();
                self.flow_value()?;
            }
            self.separator(b'}')?;
        }
        self.at += 1;
        self.builder.close_map(self.at)
    }

    /// A key and its colon.
    fn flow_key(&mut self) -> Option<()> {
        if matches!(self.peek(), b'"' | b'\'') {
            self.quoted()?;
        } else {
            self.flow_plain()?;
            ensure(self.peek() == b':')?;
        }
        ensure(self.next_token() == b':')?;
        self.at += 1;
        Some(())
    }

    fn flow_list(&mut self) -> Option<()> {
        self.builder.open(Kind::List, self.at).ok()?;
        let streaming = self.builder.is_streaming();
        self.at += 1;
        while self.next_token() != b']' {
            if streaming {
                self.flow_item()?
            } else {
                self.flow_value()?
            }
            self.separator(b']')?;
        }
        self.at += 1;
        self.builder.close(self.at).ok()
    }

    #[inline(always)]
    fn separator(&mut self, closing: u8) -> Option<()> {
        let token = self.next_token();
        self.at += usize::from(token == b',');
        ensure(token == b',' || token == closing)
    }

    /// Moves past blanks and comments, and returns the byte that follows them.
    #[inline(always)]
    fn next_token(&mut self) -> u8 {
        loop {
            match self.peek() {
                b'\n' | b' ' | b'\r' | b'\t' => self.at = scan::past_spaces(self.bytes, self.at + 1),
                b'#' => self.at = scan::line_end(self.bytes, self.at),
                token => return token,
            }
        }
    }

    fn flow_unquoted(&mut self) -> Option<()> {
        match self.peek() {
            b'*' => self.alias(),
            b'&' => self.anchored(&Self::flow_value),
            _ => self.flow_plain(),
        }
    }

    /// One that runs on to another line leaves the cursor at no separator, so its caller gives up.
    fn flow_plain(&mut self) -> Option<()> {
        let start = self.at;
        ensure(self.starts_plain() && !(self.peek() == b'-' && b"[{".contains(&self.byte(start + 1))))?;
        loop {
            match self.peek() {
                b',' | b'[' | b']' | b'{' | b'}' | b'\n' | b'\r' | 0 => break,
                b':' if is_blank(self.byte(self.at + 1)) => break,
                b'#' if self.at_line_end() => break,
                b':' if b",[]{}".contains(&self.byte(self.at + 1)) => return None,
                b'-' if self.at > start && self.byte(self.at - 1) == b' ' => return None,
                b'\t' => return None,
                _ => self.at += 1,
            }
        }
        if self.byte(start) == b'<' {
            self.builder.expect_merge();
        }
        self.builder.scalar(Kind::Plain, self.trimmed(start, self.at));
        Some(())
    }
}
