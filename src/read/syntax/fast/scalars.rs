//! Plain, quoted and block scalars.

use super::super::scan;
use super::super::tree::Kind;
use super::reader::{Fast, ensure, is_blank};
use crate::position::Span;

/// Which bytes can start a plain scalar, whatever follows.
const STARTS_PLAIN: u128 = {
    let mut allowed = u128::MAX << (b' ' + 1);
    let mut indicators: &[u8] = b"-?:,[]{}#&*!|>'\"%@`";
    while let [indicator, rest @ ..] = indicators {
        allowed &= !(1 << *indicator);
        indicators = rest;
    }
    allowed
};

/// One line break folds into a space, and more into one line break fewer.
pub(super) fn fold(value: &mut String, breaks: usize) {
    if breaks == 1 { value.push(' ') } else { push_breaks(value, breaks.saturating_sub(1)) }
}

fn push_breaks(value: &mut String, count: usize) {
    for _ in 0..count {
        value.push('\n');
    }
}

impl Fast<'_, '_> {
    #[inline(always)]
    pub(super) fn starts_plain(&self) -> bool {
        match self.peek() {
            b'a'..=b'z' | 0x80.. => true,
            b'-' => !is_blank(self.byte(self.at + 1)),
            // Three dots may end the document.
            b'.' => self.bytes.get(self.at..self.at + 3) != Some(b"..."),
            byte => (if byte < 64 { STARTS_PLAIN as u64 } else { (STARTS_PLAIN >> 64) as u64 }) >> (byte % 64) & 1 == 1,
        }
    }

    /// Where a plain scalar's line stops: at the colon of a key, at a comment, or at the end of the line.
    #[inline(always)]
    pub(super) fn plain_stop(&self, mut at: usize) -> Option<usize> {
        loop {
            at = scan::either_or_control(self.bytes, at, b':', b'#');
            match self.byte(at) {
                b':' if !is_blank(self.byte(at + 1)) => at += 1,
                b'#' if self.byte(at - 1) != b' ' => at += 1,
                b'\t' => return None,
                _ => return Some(at),
            }
        }
    }

    #[inline(always)]
    pub(super) fn trimmed(&self, start: usize, mut end: usize) -> Span {
        while end > start && self.byte(end - 1) == b' ' {
            end -= 1;
        }
        Span::new(start, end)
    }

    #[inline(always)]
    pub(super) fn quoted(&mut self) -> Option<()> {
        let (quote, start) = (self.peek(), self.at + 1);
        let end = scan::either_or_control(self.bytes, start, quote, b'\\');
        if self.byte(end) != b'"' {
            return self.any_quoted();
        }
        self.builder.scalar(Kind::Quoted, Span::new(start, end));
        self.at = end + 1;
        Some(())
    }

    fn any_quoted(&mut self) -> Option<()> {
        let (end, verbatim) = self.closing_quote()?;
        let span = Span::new(self.at + 1, end);
        if verbatim {
            self.builder.scalar(Kind::Quoted, span);
        } else {
            self.builder.cooked(Kind::Quoted, span, unquote(span.of(self.text), self.peek())?);
        }
        self.at = end + 1;
        Some(())
    }

    /// Where the quote at the cursor closes, and whether the text between is the value as it stands.
    pub(super) fn closing_quote(&self) -> Option<(usize, bool)> {
        let quote = self.peek();
        let (mut at, mut verbatim) = (self.at + 1, true);
        loop {
            at = scan::either_or_control(self.bytes, at, quote, if quote == b'"' { b'\\' } else { quote });
            match self.byte(at) {
                0 => return None,
                b'\\' => at += 2,
                b'\'' if self.byte(at + 1) == b'\'' => at += 2,
                b'"' | b'\'' => return Some((at, verbatim)),
                _ => at += 1,
            }
            verbatim = false;
        }
    }

    /// `|` or `>`, with or without `-` or `+`.
    pub(super) fn block_scalar(&mut self, parent: isize) -> Option<()> {
        let (folded, chomping) = (self.peek() == b'>', self.byte(self.at + 1));
        self.at += 1 + usize::from(matches!(chomping, b'-' | b'+'));
        self.skip_spaces();
        ensure(self.at_line_end())?;
        self.at = scan::line_end(self.bytes, self.at) + 1;
        let indent = scan::past_spaces(self.bytes, self.at) - self.at;
        ensure(indent as isize > parent && !is_blank(self.byte(self.at + indent)))?;
        let (mut value, mut breaks, mut last_folds) = (String::new(), 0, false);
        while self.at < self.bytes.len() {
            let end = scan::line_end(self.bytes, self.at);
            let line = Span::new(self.at, end).of(self.text);
            let line = line.strip_suffix('\r').unwrap_or(line);
            let spaces = scan::past_spaces(line.as_bytes(), 0);
            ensure(end < self.bytes.len())?;
            if spaces < indent && spaces < line.len() {
                break;
            }
            if let Some(content) = line.get(indent..).filter(|content| !content.is_empty()) {
                let folds = folded && !content.starts_with([' ', '\t']);
                if folds && last_folds {
                    fold(&mut value, breaks)
                } else {
                    push_breaks(&mut value, breaks)
                }
                value.push_str(content);
                (breaks, last_folds) = (0, folds);
            }
            (breaks, self.at) = (breaks + 1, end + 1);
        }
        push_breaks(&mut value, if chomping == b'+' { breaks } else { usize::from(chomping != b'-') });
        self.builder.block_scalar(value, self.at);
        self.next_content()
    }
}

/// The value of the text between two quotes.
fn unquote(mut rest: &str, quote: u8) -> Option<String> {
    let mut value = String::with_capacity(rest.len());
    let escape = if quote == b'"' { b'\\' } else { quote };
    loop {
        let (run, tail) = rest.split_at_checked(scan::either_or_control(rest.as_bytes(), 0, escape, escape))?;
        let blanks = tail.bytes().take_while(|&byte| byte == b' ' || byte == b'\t').count();
        let (mut at_break, after) = (matches!(tail.as_bytes().get(blanks), Some(b'\n' | b'\r')), tail.get(1..));
        value.push_str(if at_break { run.trim_ascii_end() } else { run });
        rest = match (tail.as_bytes(), after) {
            ([b'\\', b'\n' | b'\r', ..], Some(after)) => after,
            ([b'\\', ..], Some(after)) => unescape(after, &mut value)?,
            ([b'\'', ..], Some(after)) => {
                value.push('\'');
                after.get(1..)?
            }
            (_, Some(_)) => {
                value.push_str(if at_break { "" } else { tail.get(..blanks)? });
                tail.get(blanks..)?
            }
            (_, None) => return Some(value),
        };
        let escaped = matches!(tail.as_bytes(), [b'\\', b'\n' | b'\r', ..]);
        at_break |= escaped;
        if at_break {
            let content = rest.trim_ascii_start();
            let breaks = rest.bytes().take(rest.len() - content.len()).filter(|&byte| byte == b'\n').count();
            if escaped {
                push_breaks(&mut value, breaks.saturating_sub(1))
            } else {
                fold(&mut value, breaks)
            }
            rest = content;
        }
    }
}

/// Appends what the escape at the start of `text` stands for, and returns the text after it.
fn unescape<'a>(text: &'a str, value: &mut String) -> Option<&'a str> {
    let hex = |from: usize, length: usize| {
        text.as_bytes()
            .get(from..from + length)?
            .iter()
            .try_fold(0, |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)?))
    };
    let (code, length) = match *text.as_bytes().first()? {
        literal @ (b'"' | b'\\' | b'/' | b' ') => (literal.into(), 1),
        b'n' => (0x0a, 1),
        b't' => (0x09, 1),
        b'r' => (0x0d, 1),
        b'b' => (0x08, 1),
        b'f' => (0x0c, 1),
        b'x' => (hex(1, 2)?, 3),
        b'U' => (hex(1, 8)?, 9),
        b'u' => match hex(1, 4)? {
            high @ 0xd800..0xdc00 if text.get(5..7) == Some("\\u") => {
                let low = hex(7, 4).filter(|low| (0xdc00..0xe000).contains(low))?;
                (0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), 11)
            }
            code => (code, 5),
        },
        _ => return None,
    };
    value.push(char::from_u32(code)?);
    text.get(length..)
}
