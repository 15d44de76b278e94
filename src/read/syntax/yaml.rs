//! YAML and JSON: the fast reader first, and the general parser for whatever that is unsure of.

use super::builder::Builder;
use super::{fast, general, scan};
use crate::position::Span;

/// Which readers to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readers {
    Both,
    /// For text with lone carriage returns, and as the oracle of the fast reader's tests.
    GeneralOnly,
}

/// Reads the first document in `span`. JSON values may follow one another, so it returns where the rest starts.
pub(crate) fn read(builder: &mut Builder, span: Span, readers: Readers) -> usize {
    let budget = builder.alias_budget;
    if readers == Readers::Both {
        builder.begin(span.start);
        builder.take_literally();
        if let Some(end) = fast::read(builder, span) {
            builder.finish();
            return end;
        }
        builder.sink.restart();
        builder.alias_budget = budget;
    }
    builder.begin(span.start);
    match general::read(builder, span, general::Part::Document) {
        Ok(read) => {
            builder.finish();
            read.end
        }
        Err(fault) => {
            let end = next_json_value(builder.text(), span);
            builder.sink.fault(&fault, Span::new(span.start, end));
            end
        }
    }
}

/// After a broken JSON object, the next line that opens one in the same column.
fn next_json_value(text: &str, span: Span) -> usize {
    let bytes = text.as_bytes().get(..span.end).unwrap_or_default();
    let column = scan::past_spaces(bytes, span.start) - span.start;
    let opens =
        |line: usize| scan::past_spaces(bytes, line) == line + column && bytes.get(line + column) == Some(&b'{');
    if !opens(span.start) {
        return span.end;
    }
    let mut line = scan::line_end(bytes, span.start) + 1;
    while line < span.end && !opens(line) {
        line = scan::line_end(bytes, line) + 1;
    }
    line.min(span.end)
}
