//! Text or objects to the model, with positions. Imports the model; knows nothing of the rules.
//!
//! `paste` cuts a text into documents, `syntax` reads each into a tree, `loader` works out what each object is, and
//! `decode` turns it into the model.

#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) mod arguments;
mod culprit;
pub(crate) mod decode;
mod inventory;
mod kinds;
mod loader;
mod paste;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) mod projection;
pub(crate) mod subtree;
pub(crate) mod syntax;
pub(crate) mod value;

pub(crate) use inventory::{Document, Inventory};
pub(crate) use loader::Loader;

use self::paste::Piece;
use self::syntax::builder::Builder;
use self::syntax::yaml::Readers;
use self::syntax::{Fault, describe, flattened, scan, yaml};
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Report};
use crate::limits;
use crate::options::Options;
use crate::source::{Content, Site, Source, Span, UNDECODABLE};

pub(crate) const WHAT_TO_PASTE: &str =
    "use the output of `kubectl get clusters -o yaml` or `kubectl get nodes -o yaml`";

/// Which kinds to read. The others are passed over unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Clusters, nodes and policies.
    Taints,
    /// Those and workloads.
    Workloads,
    /// The same, each as a whole `Document`, repeats included.
    Documents,
}

/// Every usable object in `sources`. What is wrong with the others goes into `report`.
pub(crate) fn read(sources: &[Source], options: &Options, scope: Scope, report: &mut Report) -> Inventory {
    read_with(sources, Loader::new(options, scope, report), Readers::Both)
}

pub(crate) fn read_with<'l>(sources: &'l [Source], mut loader: Loader<'l>, readers: Readers) -> Inventory {
    for (number, source) in sources.iter().enumerate() {
        loader.enter(number, source.as_text());
        match &source.content {
            Content::Text(text) => read_text(&mut Builder::new(text, true, &mut loader), text, readers),
            Content::Objects(objects) => {
                flattened::read(&mut Builder::new(&objects.strings, false, &mut loader), objects)
            }
            Content::Oversized => {
                let message =
                    format_args!("this source is larger than the limit of {} MiB", limits::SOURCE_BYTES >> 20);
                loader.report.error(
                    Code::LimitExceeded,
                    Site { source: Some(number), span: Some(Span::at(0)) },
                    message,
                );
            }
        }
    }
    loader.finish()
}

pub(crate) fn read_text(builder: &mut Builder, text: &str, readers: Readers) {
    for piece in paste::cut(text) {
        match piece {
            Piece::Document(span) => read_document(builder, text, span, readers),
            Piece::Elision(span) => {
                builder.sink.fault(&Fault::new(Code::SyntaxError, span, format_args!("{}", culprit::ELIDED)), span)
            }
            Piece::ServerError(span) => {
                let message =
                    format_args!("kubectl failed with {}; put that right, and {WHAT_TO_PASTE}", Quoted(span.of(text)));
                builder.sink.fault(&Fault::new(Code::ServerError, span, message), span);
            }
        }
    }
}

fn read_document(builder: &mut Builder, text: &str, mut span: Span, readers: Readers) {
    let readers =
        match check_characters(text, span).and_then(|lone_returns| check_table(text, span).map(|()| lone_returns)) {
            Ok(lone_returns) => {
                if lone_returns {
                    Readers::GeneralOnly
                } else {
                    readers
                }
            }
            Err(fault) => return builder.sink.fault(&fault, span),
        };
    if describe::is_description(span.of(text)) {
        return describe::read(builder, span);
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
            Some(_) => "a control character, as binary files do",
        };
        return Err(Fault::new(Code::InvalidText, Span::new(at, at + 1), format_args!("this document holds {what}")));
    }
}

fn check_table(text: &str, span: Span) -> Result<(), Box<Fault>> {
    let document = span.of(text).trim_ascii_start();
    if ["NAME ", "NAME\t", "NAMESPACE ", "CLUSTER "].iter().any(|column| document.starts_with(column)) {
        let header = Span::within(text, document.split('\n').next().unwrap_or_default().trim_ascii_end());
        return Err(Fault::new(Code::TableInput, header, format_args!("{}; {WHAT_TO_PASTE}", kinds::TABLE_LACKS)));
    }
    Ok(())
}
