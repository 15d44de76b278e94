//! The commonest entries of a JSON object, each read in one step: `"key": "value",`.

use super::super::scan::{self, STRIDE, Window};
use super::super::tree::{Cell, Kind};
use super::reader::Fast;

/// A longer value is left to `flow`, so that the next key still lies in the window.
const LONGEST_VALUE: usize = 5 * STRIDE;

/// What the cursor is just past, after a run of common pairs.
pub(super) enum Past {
    /// A comma or bracket, so an entry of another form is next.
    Separator,
    Colon,
    Value,
}

impl Fast<'_, '_> {
    /// Reads entries of the map at the cursor while they are common. It calls nothing, so all stays in registers.
    pub(super) fn common_pairs(&mut self) -> Past {
        let (bytes, mut at) = (self.bytes, self.at);
        let (mut count, mut cursor) = (0, self.builder.cursor());
        let mut room = self.builder.spare();
        let past = loop {
            let (Some(ahead), [key, value, rest @ ..]) = (scan::chunk_at(bytes, at), room) else {
                break Past::Separator;
            };
            let window = Window(ahead);
            let quote = 1 + window.quoted_stops(1).trailing_zeros() as usize;
            if window.byte(0) != b'"' || window.byte(quote) != b'"' || window.byte(quote + 1) != b':' {
                break Past::Separator;
            }
            *key = Cell::scalar(Kind::Quoted, at + 1, at + quote);
            let start = if window.byte(quote + 2) == b' ' { quote + 3 } else { quote + 2 };
            let Some(end) = string_end(window, start) else {
                (count, cursor, at) = (count + 1, at + quote, at + start);
                break Past::Colon;
            };
            *value = Cell::scalar(Kind::Quoted, at + start + 1, at + end);
            (count, cursor, room) = (count + 2, at + end, rest);
            let next = match window.byte(end + 2) {
                b'\n' | b' ' => end + 3 + window.filled(end + 3).trailing_zeros() as usize,
                _ => end + 2,
            };
            if window.byte(end + 1) != b',' || window.byte(next) != b'"' {
                at += end + 1;
                break Past::Value;
            }
            at += next;
        };
        self.builder.keep(count, cursor);
        self.at = at;
        past
    }
}

/// The closing quote of a string at `start` that has no escapes.
#[inline(always)]
fn string_end(window: Window, start: usize) -> Option<usize> {
    let mut from = start + 1;
    while window.byte(start) == b'"' && from <= LONGEST_VALUE {
        let stops = window.quoted_stops(from);
        if stops != 0 {
            let end = from + stops.trailing_zeros() as usize;
            return if window.byte(end) == b'"' { Some(end) } else { None };
        }
        from += STRIDE;
    }
    None
}
