//! Pieces of messages.

use std::fmt::{self, Display, Write};

use crate::text::Text;

const QUOTED_CHARACTERS: usize = 100;
const NAMED_ITEMS: usize = 5;

/// Users' text in backticks: cut short when long, with control characters spelt out.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char('`')?;
        let mut characters = self.0.chars();
        for character in characters.by_ref().take(QUOTED_CHARACTERS) {
            if character.is_control() {
                write!(out, "\\x{:02x}", u32::from(character))?;
            } else {
                out.write_char(character)?;
            }
        }
        out.write_str(if characters.next().is_some() { "…`" } else { "`" })
    }
}

/// `a, b, c`, with a count in place of the tail of a long list.
pub(crate) struct Listed<'a>(pub &'a [Text]);

impl Display for Listed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, item) in self.0.iter().take(NAMED_ITEMS).enumerate() {
            write!(out, "{}{item}", if place == 0 { "" } else { ", " })?;
        }
        match self.0.len().saturating_sub(NAMED_ITEMS) {
            0 => Ok(()),
            rest => write!(out, " and {rest} more"),
        }
    }
}

/// `A, B or C`.
pub(crate) struct Choices<'a>(pub &'a [&'a str]);

impl Display for Choices<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, choice) in self.0.iter().enumerate() {
            if place > 0 {
                out.write_str(if place + 1 == self.0.len() { " or " } else { ", " })?;
            }
            out.write_str(choice)?;
        }
        Ok(())
    }
}

/// `; did you mean `x`?`, or nothing.
pub(crate) struct DidYouMean<'a>(pub Option<&'a str>);

impl Display for DidYouMean<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |word| write!(out, "; did you mean {}?", Quoted(word)))
    }
}

/// `at once`, or `after 90s`.
pub(crate) struct After(pub i64);

impl Display for After {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { out.write_str("at once") } else { write!(out, "after {}s", self.0) }
    }
}

/// Such as `1 pod` or `2 pods`.
pub(crate) struct Counted<'a>(pub u64, pub &'a str);

impl fmt::Display for Counted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}
