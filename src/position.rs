//! Places in what users give us.

/// What positions are worked out from.
pub(crate) trait Origin {
    fn file(&self) -> Option<&str>;
    fn as_text(&self) -> Option<&str>;
}

impl Origin for std::convert::Infallible {
    fn file(&self) -> Option<&str> {
        match *self {}
    }

    fn as_text(&self) -> Option<&str> {
        match *self {}
    }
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

/// A line and a UTF-16 column, from 1.
pub(crate) type Position = (usize, usize);

/// The positions of some spans, found in one pass over the text.
pub(crate) struct Positions(Vec<(usize, Position)>);

impl Positions {
    /// A byte order mark takes no column, as in an editor.
    pub fn new(text: &str, spans: impl Iterator<Item = Span>) -> Self {
        let mut offsets: Vec<usize> = spans.flat_map(|span| [span.start, span.end]).collect();
        offsets.sort_unstable();
        let (mut reached, mut line, mut column) = (if text.starts_with('\u{feff}') { 3 } else { 0 }, 1, 1);
        let locate = |offset: usize| {
            for byte in text.as_bytes().get(reached..offset).unwrap_or_default() {
                match byte {
                    b'\n' => (line, column) = (line + 1, 1),
                    0x80..0xc0 => {}
                    0xf0.. => column += 2,
                    _ => column += 1,
                }
            }
            reached = reached.max(offset);
            (offset, (line, column))
        };
        Self(offsets.into_iter().map(locate).collect())
    }

    /// The start and the end of one of the spans.
    pub fn of(&self, span: Span) -> (Position, Position) {
        let at = |wanted| self.0.get(self.0.partition_point(|(offset, _)| *offset < wanted)).map_or((1, 1), |at| at.1);
        (at(span.start), at(span.end))
    }
}

#[cfg(test)]
mod tests {
    use super::{Positions, Span};

    #[test]
    fn columns_count_utf_16_units() {
        let (text, span) = ("\u{feff}é😀x\ny", Span::new(9, 12));
        assert_eq!(Positions::new(text, [span].into_iter()).of(span), ((1, 4), (2, 2)));
    }
}
