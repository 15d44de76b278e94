//! One source to trees: cuts it into documents, and gives each to its reader.

use super::encoding::UNDECODABLE;
use super::messages::Listener;
use super::paste::{self, Piece};
use super::syntax::builder::{Builder, Flaw, Sink};
use super::syntax::yaml::Readers;
use super::syntax::{Fault, describe, flattened, scan, yaml};
use super::{Catalog, Content, Source, dots, fragment};
use crate::diagnostic::Code;
use crate::diagnostic::phrase::Quoted;
use crate::limits;
use crate::position::Span;

pub(super) const TABLE_LACKS: &str = "a table shows neither conditions nor taints";

/// A value of the model makes no tree.
pub(crate) fn read_source(source: &Source, catalog: &Catalog, readers: Readers, sink: &mut dyn Sink) {
    match &source.content {
        Content::Text(text) => read_text(text, catalog, readers, sink),
        Content::Objects(objects) => flattened::read(&mut Builder::new(&objects.strings, false, sink), objects),
        Content::Model(_) => {}
        Content::Oversized => {
            let message = format_args!(
                "this source is larger than the limit of {} MiB; fetch one namespace at a time, or fewer kinds",
                limits::SOURCE_BYTES >> 20
            );
            sink.fault(&Fault::new(Code::LimitExceeded, Span::at(0), message), Span::at(0));
        }
    }
}

/// Bare carriage returns, lines of dots and fragments are mended in a copy of the same length, so positions stay true.
fn read_text(text: &str, catalog: &Catalog, readers: Readers, sink: &mut dyn Sink) {
    let (pieces, mut gaps) = (paste::cut(text), Vec::new());
    if pieces.iter().any(|piece| matches!(piece, Piece::Flaw(Flaw::BareReturns, _))) {
        if let Some(at) = text.find("\r---") {
            sink.flaw(Flaw::BareReturns, Span::new(at + 1, at + 4));
        }
        let ends_line = |line: &str| line.replace('\r', "\n");
        let lines: Vec<String> = text.split("\r\n").map(ends_line).collect();
        return read_text(&lines.join("\r\n"), catalog, readers, sink);
    }
    for piece in &pieces {
        if let Piece::Flaw(flaw, span) = *piece {
            gaps.extend(matches!(flaw, Flaw::Dots | Flaw::QuietDots).then_some(span));
            sink.flaw(flaw, span);
        }
    }
    let text = if gaps.is_empty() { text } else { &dots::blanked(text, &gaps) };
    let mut copy = String::new();
    for piece in &pieces {
        if let Piece::Document(span) = *piece
            && let Some(mended) = fragment::mended(span.of(text))
        {
            copy.push_str(Span::new(copy.len(), span.start).of(text));
            copy.push_str(&mended);
        }
    }
    let text = if copy.is_empty() { text } else { &(copy.clone() + Span::new(copy.len(), text.len()).of(text)) };
    let builder = &mut Builder::new(text, true, sink);
    let mut listener = Listener::new(text, &catalog.message_readers);
    for piece in pieces {
        match piece {
            Piece::Document(span) => {
                for part in listener.sift(span, builder.sink) {
                    read_document(builder, text, part, catalog, readers, &gaps);
                }
            }
            Piece::Command(line) => builder.sink.command(line),
            Piece::Flaw(..) => {}
            Piece::Aside(span) => listener.skip(span, builder.sink),
            Piece::ServerError(span) if listener.knows(span) => {}
            Piece::ServerError(span) => {
                let (error, advice) = (Quoted(span.of(text)), catalog.what_to_paste(text));
                let message = format_args!("kubectl failed with {error}; put that right, and {advice}");
                builder.sink.fault(&Fault::new(Code::ServerError, span, message), span);
            }
        }
    }
    listener.pass(text.len(), builder.sink);
}

fn read_document(
    builder: &mut Builder,
    text: &str,
    mut span: Span,
    catalog: &Catalog,
    readers: Readers,
    gaps: &[Span],
) {
    let checked = check_characters(text, span).and_then(|found| check_table(text, span, catalog).map(|()| found));
    let readers = match checked {
        Ok(true) => Readers::GeneralOnly,
        Ok(false) => readers,
        Err(fault) => return builder.sink.fault(&fault, span),
    };
    if describe::is_description(span.of(text)) {
        span.start = describe::read(builder, span, gaps, &|out, object| catalog.describe(out, object));
    }
    builder.allow_aliases((span.end - span.start) / 4);
    while span.start < span.end {
        span.start = next_value(text, Span::new(yaml::read(builder, span, readers), span.end));
    }
}

/// Where the next JSON value starts. Output that ends without a line feed has the next prompt right behind it.
fn next_value(text: &str, rest: Span) -> usize {
    let mut content = rest.of(text);
    loop {
        content = content.trim_start_matches([' ', '\t', '\r', '\n', ',']);
        let line_end = || scan::line_end(content.as_bytes(), 0);
        let is_noise = |line: &str| line.starts_with('#') || paste::is_command(line);
        if content.is_empty() || content.starts_with('{') || !content.get(..line_end()).is_some_and(is_noise) {
            let start = rest.end - content.len();
            let indent = Span::new(rest.start, start).of(text).bytes().rev().take_while(|&byte| byte == b' ').count();
            return if content.is_empty() { rest.end } else { start - indent };
        }
        content = content.get(line_end()..).unwrap_or_default();
    }
}

/// Says whether the text has carriage returns with no line feed after them, which YAML takes for line ends.
fn check_characters(text: &str, span: Span) -> Result<bool, Box<Fault>> {
    let bytes = text.as_bytes().get(..span.end).unwrap_or_default();
    let (mut at, mut lone_returns) = (span.start, false);
    loop {
        at = scan::odd_control(bytes, at);
        let what = match bytes.get(at).copied().map(char::from) {
            None => return Ok(lone_returns),
            Some('\r') => {
                (at, lone_returns) = (at + 1, true);
                continue;
            }
            Some(UNDECODABLE) => "a lone surrogate, or bytes that are neither UTF-8 nor UTF-16",
            Some('\u{1b}') => "a terminal's colour codes; copy it again with colour off",
            Some('\0') => "a zero byte, as binary files and UTF-16 with no byte order mark do; save it as UTF-8",
            Some(_) => "a control character, as binary files do",
        };
        return Err(Fault::new(Code::InvalidText, Span::new(at, at + 1), format_args!("this document holds {what}")));
    }
}

fn check_table(text: &str, span: Span, catalog: &Catalog) -> Result<(), Box<Fault>> {
    let document = span.of(text).trim_ascii_start();
    if ["NAME ", "NAME\t", "NAMESPACE ", "CLUSTER "].iter().any(|column| document.starts_with(column)) {
        let header = Span::within(text, document.split('\n').next().unwrap_or_default().trim_ascii_end());
        let lack = if header.of(text).contains("TAINT") { "the columns of a table are not read" } else { TABLE_LACKS };
        let advice = catalog.what_to_paste(header.of(text));
        return Err(Fault::new(Code::TableInput, header, format_args!("{lack}; {advice}")));
    }
    Ok(())
}
