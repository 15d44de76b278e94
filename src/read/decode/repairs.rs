//! Faults in the shape of a document, and the edits that mend them.

use super::super::syntax::plain::{self, Scalar};
use super::super::syntax::tree::{Kind, Node};
use super::{Decoder, Field};
use crate::collections::HashSet;
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Finding, Severity};
use crate::position::Span;

/// `word` as it must be written in place of `old`.
pub(crate) fn as_written(word: &str, old: Node) -> String {
    let quote = if old.kind() == Kind::Plain && plain::resolve(word) == Scalar::String { "" } else { "\"" };
    format!("{quote}{word}{quote}")
}

pub(super) fn noun(node: Node) -> &'static str {
    match node.scalar() {
        None if node.kind() == Kind::Map => "a map",
        None => "a list",
        Some(Scalar::Null) => "nothing",
        Some(Scalar::Bool(_)) => "a boolean",
        Some(Scalar::Integer(_) | Scalar::Number) => "a number",
        Some(Scalar::String) => "a string",
    }
}

/// What lies between the start of a line and `offset`.
fn line_before(text: &str, offset: usize) -> &str {
    Span::new(0, offset).of(text).rsplit('\n').next().unwrap_or_default().trim_start_matches('\u{feff}')
}

impl Decoder<'_> {
    /// Whether the field holds a `kind`. If it holds something else, that is reported.
    #[inline(always)]
    pub(super) fn expect(&mut self, field: &Field, kind: Kind) -> bool {
        let fits = field.node.kind() == kind;
        if field.is_given() && !fits {
            self.wrong_type(field, if kind == Kind::Map { "a map" } else { "a list" });
        }
        field.is_given() && fits
    }

    pub(super) fn wrong_type(&mut self, field: &Field, wanted: &str) {
        let (node, listed) = (field.node, self.report.has_room(Severity::Error));
        let finding = self.error(
            Code::WrongType,
            field,
            format_args!("expected {wanted} in {}, found {}", field.name, noun(node)),
        );
        if listed && wanted == "a list" {
            wrap_in_list(finding, node);
        }
    }

    /// Keys that a merge key brought in are there to be overridden.
    pub(super) fn doubled_keys(&mut self, map: Node) {
        let mut seen = HashSet::default();
        let is_object = map.is(self.root) && map.entries().filter(|(key, _)| key.text() == "kind").count() > 1;
        for (key, _) in map.entries().filter(|(key, _)| !key.is_merged()) {
            if seen.insert(key.text()) {
                continue;
            }
            if is_object && !map.is_bracketed() && self.missing_separator(key) {
                seen = HashSet::default();
                seen.insert(key.text());
            } else {
                let message = format_args!("{} appears twice", Quoted(key.text()));
                self.report(Severity::Warning, Code::DuplicateKey, key, message)
                    .consequence("this one replaces the other");
            }
        }
    }

    fn missing_separator(&mut self, key: Node) -> bool {
        if !self.report.has_room(Severity::Warning) {
            return false;
        }
        let (Some(text), Some(span), true) = (key.source_text(), key.span(), self.is_document) else { return false };
        let indent = line_before(text, span.start);
        let line_end = if Span::new(0, span.start - indent.len()).of(text).ends_with("\r\n") { "\r\n" } else { "\n" };
        let message = format_args!("a second object starts here, with no `---` before it");
        self.report(Severity::Warning, Code::MissingSeparator, key, message)
            .consequence("it overwrites the object above")
            .fix(format_args!("insert ---"))
            .edit(Span::at(span.start), &format!("---{line_end}{indent}"));
        true
    }
}

fn wrap_in_list(finding: &mut Finding, node: Node) {
    let (Some(text), Some(extent)) = (node.source_text(), node.extent()) else { return };
    let written = extent.of(text);
    if node.is_bracketed() || node.kind() == Kind::Quoted {
        finding.fix(format_args!("make it a list")).edit(Span::at(extent.start), "[").edit(Span::at(extent.end), "]");
    } else if node.kind() == Kind::Plain && !written.contains(['"', '\\', '\n', ',', ':']) {
        finding.replace_with(&format!("[\"{written}\"]"));
    } else if node.kind() == Kind::Map
        && line_before(text, extent.start).trim_ascii().is_empty()
        && !written.contains(['|', '>', '*'])
    {
        finding.fix(format_args!("make it a list")).edit(Span::at(extent.start), "- ");
        for line in written.split('\n').skip(1).filter(|line| !line.trim_ascii().is_empty()) {
            finding.edit(Span::at(Span::within(text, line).start), "  ");
        }
    }
}
