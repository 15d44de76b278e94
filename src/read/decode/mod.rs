//! A tree to the model, with what the API server would say about it. One decoder serves every syntax.

mod fields;
mod header;
pub(super) mod machine;
mod metadata;
pub(super) mod placement;
pub(super) mod pod;
pub(super) mod policy;
mod repairs;
mod selector;
pub(crate) mod taint;
mod toleration;
mod values;

use std::fmt::Arguments;

pub(crate) use fields::{Field, Unknown};

use super::syntax::tree::Node;
use crate::diagnostic::{Code, Finding, Ref, Report, Severity};
use crate::index::Index;
use crate::options::Options;
use crate::source::Site;
use crate::text::Text;

/// What the decoder knows of a kind besides its fields.
pub(crate) struct Layout {
    /// What follows from an error.
    pub refusal: &'static str,
    /// Where the fields belong that people put elsewhere. `.status` is at the top level.
    pub homes: &'static [&'static str],
    /// For each `row`, a bit for each length of key that may have a home.
    marks: [u16; 32],
}

impl Layout {
    pub const fn new(refusal: &'static str, homes: &'static [&'static str]) -> Self {
        let (mut marks, mut rest) = ([0; 32], homes);
        while let [home, more @ ..] = rest {
            let (mut word, mut unread) = (home.as_bytes(), home.as_bytes());
            while let [byte, after @ ..] = unread {
                (word, unread) = (if *byte == b'.' { after } else { word }, after);
            }
            // Anything that sounds like tolerations is shown their home.
            if matches!(word, [.., b'o', b'l', b'e', b'r', _, _, _, _, _, _]) {
                marks = [u16::MAX; 32];
            } else if let (_, [lengths, ..]) = marks.split_at_mut(row(word)) {
                *lengths |= 1 << (word.len() % 16);
            }
            rest = more;
        }
        Self { refusal, homes, marks }
    }

    /// False for nearly every key that has no home, and for none that has.
    #[inline(always)]
    fn may_house(&self, word: &[u8]) -> bool {
        matches!(self.marks.get(row(word)), Some(lengths) if lengths >> (word.len() % 16) & 1 == 1)
    }
}

/// The third letter tells `reason`, which every condition has, from `region`.
#[inline(always)]
const fn row(word: &[u8]) -> usize {
    if let [first, _, third, ..] = word { (*first as usize + *third as usize) % 32 } else { 0 }
}

/// Decodes one object.
pub(crate) struct Decoder<'d> {
    pub report: &'d mut Report,
    pub texts: &'d mut Index,
    pub options: &'d Options,
    pub source: usize,
    pub root: Node<'d>,
    /// Whether `root` is a whole document, and not an item of a list.
    pub is_document: bool,
    pub kind: &'static str,
    pub layout: &'static Layout,
    /// By their place in `root`, the strings that booleans and numbers were read as.
    pub requoted: Vec<Option<&'d str>>,
    /// An error keeps the object out of the result.
    pub refused: bool,
}

impl<'d> Decoder<'d> {
    pub fn root(&self) -> Field<'d> {
        Field::given(self.root)
    }

    fn share(&mut self, text: &str) -> Text {
        self.texts.share(text)
    }

    pub fn site(&self, field: &Field) -> Site {
        Site { source: Some(self.source), span: field.node.span() }
    }

    /// Reports at a value. One that is a map or list, or is left out, is marked by its key.
    #[inline(never)]
    pub fn report(&mut self, severity: Severity, code: Code, node: Node, message: Arguments) -> &mut Finding {
        let refuses = severity == Severity::Error;
        self.refused |= refuses && code != Code::UnquotedString;
        if !self.report.has_room(severity) {
            return self.report.add(severity, code, Site::default(), message);
        }
        let by_key = node.scalar().is_none() || (node.is_null() && node.text().is_empty());
        let span = node.key_from(self.root).filter(|_| by_key).unwrap_or(node).span();
        let finding = self.report.add(severity, code, Site { source: Some(self.source), span }, message);
        describe(finding, self.kind, self.root).path(format_args!("{}", node.path_from(self.root)));
        if refuses { finding.consequence(self.layout.refusal) } else { finding }
    }

    pub fn error(&mut self, code: Code, field: &Field, message: Arguments) -> &mut Finding {
        self.report(Severity::Error, code, field.node, message)
    }

    pub fn warn(&mut self, code: Code, field: &Field, message: Arguments) -> &mut Finding {
        self.report(Severity::Warning, code, field.node, message)
    }
}

fn describe<'f>(finding: &'f mut Finding, kind: &str, root: Node) -> &'f mut Finding {
    let (name, namespace) = (root.text_at("metadata.name"), root.text_at("metadata.namespace"));
    if name.is_empty() {
        return finding;
    }
    let namespaced = !namespace.is_empty() && !kind.starts_with("Cluster") && kind != "Node";
    finding.about(&Ref { namespace: namespaced.then(|| namespace.into()), ..Ref::new(kind, name) })
}
