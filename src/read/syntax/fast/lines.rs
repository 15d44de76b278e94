//! The commonest lines of a block map, each read in one step: `key: plain`, `key: "quoted"` and `key:`.

use super::super::scan::{self, STRIDE, WINDOW, Window};
use super::super::tree::{Cell, Kind};
use super::reader::{Fast, ensure, is_blank};

/// A longer line is left to `block`, so that the next one's indentation still lies in the window.
const LONGEST_LINE: usize = 6 * STRIDE;

/// What ended a run of common lines.
pub(super) enum Stop {
    /// The next content lies further left.
    Outdent,
    /// A key whose value, if any, is on later lines.
    Key,
    /// The line at the cursor is of another form.
    Other,
}

impl Fast<'_, '_> {
    /// Reads entries of the map at the cursor while they are common. It calls nothing, so all stays in registers.
    pub(super) fn common_lines(&mut self) -> Stop {
        let (bytes, indent, mut at) = (self.bytes, self.indent as usize, self.at);
        if indent >= STRIDE {
            return Stop::Other;
        }
        let (mut count, mut cursor) = (0, self.builder.cursor());
        let mut room = self.builder.spare();
        let stop = loop {
            let ahead = match scan::chunk_at(bytes, at) {
                None => scan::chunk_at(self.tail, at + WINDOW - bytes.len()),
                ahead => ahead,
            };
            let (Some(ahead), [key, value, rest @ ..]) = (ahead, room) else { break Stop::Other };
            let window = Window(ahead);
            let Some(Line { colon, kind, end, next }) = line(window) else { break Stop::Other };
            let (filled, quotes) = (window.filled(next), usize::from(kind == Kind::Quoted));
            *key = Cell::scalar(Kind::Plain, at, at + colon);
            *value = Cell::scalar(kind, at + colon + 2 + quotes, at + end - quotes);
            // Branching on this, and not counting the spaces, lets the processor start on the next line early.
            if filled << (STRIDE - 1 - indent) == 1 << (STRIDE - 1) && end > colon + 1 {
                if window.byte(next + indent) <= b'#' {
                    break Stop::Other;
                }
                (count, cursor, at, room) = (count + 2, at + end - quotes, at + next + indent, rest);
                continue;
            }
            let (spaces, has_value) = (filled.trailing_zeros() as usize, end > colon + 1);
            if window.byte(next + spaces) <= b'#' || (has_value && spaces > indent) {
                break Stop::Other;
            }
            (count, cursor) = if has_value { (count + 2, at + end - quotes) } else { (count + 1, at + colon) };
            (at, self.indent) = (at + next + spaces, spaces as isize);
            break if has_value { Stop::Outdent } else { Stop::Key };
        };
        self.builder.keep(count, cursor);
        self.at = at;
        stop
    }
}

/// Places in a window.
struct Line {
    colon: usize,
    kind: Kind,
    end: usize,
    next: usize,
}

#[inline(always)]
fn line(window: Window) -> Option<Line> {
    let stops = window.plain_stops(0);
    ensure(stops != 0 && is_letter(window.byte(0)))?;
    let colon = stops.trailing_zeros() as usize;
    ensure(window.byte(colon) == b':' && window.byte(colon.wrapping_sub(1)) != b' ')?;
    let first = window.byte(colon + 2);
    let (kind, end) = if window.byte(colon + 1) != b' ' {
        (Kind::Plain, colon + 1)
    } else if first == b'"' {
        let quote = colon + 3 + window.quoted_stops(colon + 3).trailing_zeros() as usize;
        ensure(window.byte(quote) == b'"')?;
        (Kind::Quoted, quote + 1)
    } else {
        ensure(is_letter(first) || first.wrapping_sub(b'0') < 10 || first >= 0x80)?;
        let end = plain_end(window, stops & (stops - 1))?;
        ensure(window.byte(end - 1) != b' ')?;
        (Kind::Plain, end)
    };
    if window.byte(end) == b'\n' {
        return Some(Line { colon, kind, end, next: end + 1 });
    }
    ensure(window.byte(end + 1) == b'\n' && window.byte(end) == b'\r')?;
    Some(Line { colon, kind, end, next: end + 2 })
}

#[inline(always)]
fn is_letter(byte: u8) -> bool {
    (byte | 0x20).wrapping_sub(b'a') < 26
}

/// The first of `stops`, or of those further on, that is not a colon inside a word.
#[inline(always)]
fn plain_end(window: Window, mut stops: u32) -> Option<usize> {
    let mut base = 0;
    loop {
        while stops == 0 {
            base += STRIDE;
            ensure(base < LONGEST_LINE)?;
            stops = window.plain_stops(base);
        }
        let stop = base + stops.trailing_zeros() as usize;
        if window.byte(stop) != b':' || is_blank(window.byte(stop + 1)) {
            return Some(stop);
        }
        stops &= stops - 1;
    }
}
