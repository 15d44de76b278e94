//! Collects findings by byte offset, and works out lines and columns once, at the end.

use std::fmt::Arguments;

use serde_json::Value;

use super::phrase::{DidYouMean, Quoted};
use super::{Code, Diagnostic, Fix, Key, Ref, Severity, TextEdit};
use crate::collections::HashMap;
use crate::limits::LISTED_DIAGNOSTICS;
use crate::position::{Origin, Positions, Site, Span};

/// A diagnostic that is still being written.
#[derive(Clone)]
pub(crate) struct Finding {
    diagnostic: Diagnostic,
    site: Site,
    edits: Vec<(Span, String)>,
    /// A word at or soon after the site, and what it was meant to be.
    respelling: Option<[String; 2]>,
}

impl Finding {
    pub fn about(&mut self, object: &Ref) -> &mut Self {
        self.diagnostic.object = Some(object.clone());
        self
    }

    pub fn path(&mut self, path: Arguments) -> &mut Self {
        self.diagnostic.path = Some(std::fmt::format(path)).filter(|path| !path.is_empty());
        self
    }

    pub fn consequence(&mut self, consequence: &'static str) -> &mut Self {
        self.diagnostic.consequence = Some(consequence);
        self
    }

    pub fn witness(&mut self, cluster: Option<Value>) -> &mut Self {
        self.diagnostic.witness = cluster;
        self
    }

    /// Offers a fix, which `edit` fills. Where there is no text to edit, it is dropped.
    pub fn fix(&mut self, title: Arguments) -> &mut Self {
        self.edits.clear();
        self.diagnostic.fix = Some(Fix { title: std::fmt::format(title), edits: Vec::new() });
        self
    }

    pub fn edit(&mut self, span: Span, text: &str) -> &mut Self {
        self.edits.push((span, text.to_owned()));
        self
    }

    /// The commonest fix: other text in place of the range.
    pub fn replace_with(&mut self, text: &str) -> &mut Self {
        match self.site.span {
            Some(span) => self.fix(format_args!("write {text}")).edit(span, text),
            None => self,
        }
    }

    /// Narrows the range to `word`, which is written in it or soon after it, and offers `meant` in its place.
    pub fn respell(&mut self, word: &str, meant: &str) -> &mut Self {
        self.respelling = Some([word.into(), meant.into()]);
        self
    }

    /// Comments are passed over. A word that is written with escapes is not found, and gets no fix.
    fn find_word(&mut self, text: &str) -> Option<()> {
        /// More than a toleration or a selector takes up.
        const REACH: usize = 600;
        let ([word, meant], site) = (self.respelling.take()?, self.site.span?);
        let near = Span::new(site.start, text.floor_char_boundary(site.end + REACH)).of(text);
        let lines = near.split('\n').filter_map(|line| line.split('#').next());
        let mut words = lines.flat_map(|line| line.split([' ', '\r', ',', '"', '\'', '[', ']', '{', '}']));
        let found = words.find(|found| found.strip_suffix(':').unwrap_or(found) == word)?;
        let start = Span::within(text, found).start;
        self.site.span = Some(Span::new(start, start + word.len()));
        self.replace_with(&meant);
        Some(())
    }
}

/// A point to which a report can go back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    listed: usize,
    counts: [usize; 3],
}

#[derive(Clone, Default)]
pub(crate) struct Report {
    findings: Vec<Finding>,
    /// By severity, listed or not.
    counts: [usize; 3],
    /// Takes the details of findings past the cap, so that callers need not know of it.
    unlisted: Option<Finding>,
    /// For each object, the codes whose warnings are not wanted.
    silenced: HashMap<Key, Vec<String>>,
    /// Every finding is listed.
    is_uncapped: bool,
}

impl Report {
    pub fn uncapped() -> Self {
        Self { is_uncapped: true, ..Self::default() }
    }

    pub fn has_room(&self, severity: Severity) -> bool {
        self.is_uncapped || self.count(severity) < LISTED_DIAGNOSTICS
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.counts.get(severity as usize).copied().unwrap_or_default()
    }

    pub fn add(&mut self, severity: Severity, code: Code, site: Site, message: Arguments) -> &mut Finding {
        let listed = self.has_room(severity);
        if let Some(count) = self.counts.get_mut(severity as usize) {
            *count += 1;
        }
        let message = if listed { std::fmt::format(message) } else { String::new() };
        let finding = Finding { diagnostic: blank(severity, code, message), site, edits: Vec::new(), respelling: None };
        if listed { self.findings.push_mut(finding) } else { self.unlisted.insert(finding) }
    }

    /// For what may hold of many values in a row, and is said of the first.
    pub fn add_unless_last(&mut self, severity: Severity, code: Code, site: Site, message: Arguments) {
        let text = std::fmt::format(message);
        if !self.findings.last().is_some_and(|last| last.site.source == site.source && last.diagnostic.message == text)
        {
            self.add(severity, code, site, message);
        }
    }

    pub fn error(&mut self, code: Code, site: Site, message: Arguments) -> &mut Finding {
        self.add(Severity::Error, code, site, message)
    }

    pub fn warn(&mut self, code: Code, site: Site, message: Arguments) -> &mut Finding {
        self.add(Severity::Warning, code, site, message)
    }

    pub fn inform(&mut self, code: Code, message: Arguments) -> &mut Finding {
        self.add(Severity::Info, code, Site::default(), message)
    }

    /// A warning such as "no cluster is named `word`", with `meant` as its fix.
    pub fn slip(&mut self, code: Code, site: Site, lack: &str, [word, meant]: [&str; 2]) -> &mut Finding {
        self.warn(code, site, format_args!("no {lack} {}{}", Quoted(word), DidYouMean(Some(meant))))
            .respell(word, meant)
    }

    pub fn retract_note(&mut self, code: Code) {
        let before = self.findings.len();
        self.findings.retain(|found| (found.diagnostic.code, found.diagnostic.severity) != (code, Severity::Info));
        let [.., notes] = &mut self.counts;
        *notes -= before - self.findings.len();
    }

    /// Drops the object's warnings with any of `codes`, which lie between commas.
    pub fn silence(&mut self, object: &Ref, codes: &str) {
        self.silenced.entry(object.key()).or_default().extend(codes.split(',').map(|code| code.trim_ascii().into()));
    }

    pub fn is_silenced(&self, object: &Ref, code: Code) -> bool {
        self.silenced.get(&object.key()).is_some_and(|codes| codes.iter().any(|word| word == code.as_str()))
    }

    /// Takes over the findings of `other` whose codes this has none of yet.
    pub fn absorb_first_of_each(&mut self, other: Self) {
        for finding in other.findings {
            if self.findings.iter().all(|own| own.diagnostic.code != finding.diagnostic.code) {
                let Diagnostic { severity, code, .. } = finding.diagnostic;
                let slot = self.add(severity, code, finding.site, format_args!(""));
                *slot = finding;
            }
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { listed: self.findings.len(), counts: self.counts }
    }

    pub fn roll_back(&mut self, checkpoint: Checkpoint) {
        self.findings.truncate(checkpoint.listed);
        self.counts = checkpoint.counts;
    }

    /// For findings that are about no source.
    pub fn finish_unplaced(self) -> Vec<Diagnostic> {
        self.finish::<std::convert::Infallible>(&[])
    }

    /// The diagnostics, by source and then by place. Those of no source come last.
    pub fn finish<S: Origin>(mut self, sources: &[S]) -> Vec<Diagnostic> {
        let place = |site: Site| (site.source.unwrap_or(usize::MAX), site.span.map_or(0, |span| span.start));
        self.findings.sort_by_cached_key(|finding| place(finding.site));
        for group in self.findings.chunk_by_mut(|a, b| a.site.source == b.site.source) {
            let source = group.first().and_then(|finding| sources.get(finding.site.source?));
            locate(group, source);
        }
        let mut diagnostics = Vec::new();
        for Finding { diagnostic, .. } in std::mem::take(&mut self.findings) {
            let is_silenced =
                diagnostic.object.as_ref().is_some_and(|object| self.is_silenced(object, diagnostic.code));
            if !is_silenced || diagnostic.severity != Severity::Warning {
                diagnostics.push(diagnostic);
            }
        }
        let severities = [(Severity::Error, "errors"), (Severity::Warning, "warnings"), (Severity::Info, "notes")];
        for ((severity, noun), count) in severities.into_iter().zip(self.counts) {
            if let Some(rest @ 1..) = count.checked_sub(LISTED_DIAGNOSTICS).filter(|_| !self.is_uncapped) {
                let message = format!("only the first {LISTED_DIAGNOSTICS} {noun} are listed; there are {rest} more");
                diagnostics.push(blank(severity, Code::LimitExceeded, message));
            }
        }
        diagnostics
    }
}

fn blank(severity: Severity, code: Code, message: String) -> Diagnostic {
    Diagnostic {
        severity,
        code,
        message,
        consequence: None,
        file: None,
        line: None,
        column: None,
        end_line: None,
        end_column: None,
        object: None,
        path: None,
        fix: None,
        witness: None,
    }
}

/// Fills in the positions of one source's findings with a single pass over its text.
fn locate(findings: &mut [Finding], source: Option<&impl Origin>) {
    let spans = |finding: &Finding| -> Vec<Span> {
        finding.site.span.into_iter().chain(finding.edits.iter().map(|(span, _)| *span)).collect()
    };
    let text = source.and_then(Origin::as_text).unwrap_or_default();
    findings.iter_mut().for_each(|finding| _ = finding.find_word(text));
    let positions = Positions::new(text, findings.iter().flat_map(spans));
    for Finding { diagnostic, site, edits, .. } in findings {
        diagnostic.file = source.and_then(Origin::file).map(Into::into);
        let mut fix = diagnostic.fix.take();
        let Some(span) = site.span else { continue };
        let ((line, column), (end_line, end_column)) = positions.of(span);
        (diagnostic.line, diagnostic.column) = (Some(line), Some(column));
        (diagnostic.end_line, diagnostic.end_column) = (Some(end_line), Some(end_column));
        if let Some(fix) = &mut fix {
            for (span, text) in edits.drain(..) {
                let ((line, column), (end_line, end_column)) = positions.of(span);
                fix.edits.push(TextEdit::Replace { line, column, end_line, end_column, text });
            }
        }
        diagnostic.fix = fix;
    }
}
