//! The state of decoding, and how it reports.

use std::any::Any;
use std::fmt::Arguments;

use super::super::syntax::tree::Node;
use super::{Field, Interner, Layout, Remembered};
use crate::diagnostic::{Code, Finding, Ref, Report, Severity};
use crate::options::Options;
use crate::position::Site;
use crate::text::Text;

const ANY_KIND: Layout = Layout::new("this document is left out", &[]);

/// What lasts from one object to the next.
pub(crate) struct Session<'s> {
    pub report: &'s mut Report,
    pub texts: Interner,
    pub remembered: Remembered,
    pub options: &'s Options,
    pub source: usize,
    /// The annotations to keep.
    pub annotations: &'s [&'static str],
    /// Only what taints depend on is wanted.
    pub taints_only: bool,
}

impl Session<'_> {
    /// For a value of no known kind.
    pub fn decoder<'d>(&'d mut self, root: Node<'d>) -> Decoder<'d> {
        Decoder {
            report: self.report,
            texts: &mut self.texts,
            remembered: &mut self.remembered,
            options: self.options,
            source: self.source,
            annotations: self.annotations,
            taints_only: self.taints_only,
            root,
            is_document: false,
            kind: "",
            namespaced: true,
            layout: &ANY_KIND,
            requoted: Vec::new(),
            faults: Vec::new(),
            refused: false,
        }
    }
}

/// Decodes one object.
pub(crate) struct Decoder<'d> {
    pub report: &'d mut Report,
    pub texts: &'d mut Interner,
    pub remembered: &'d mut Remembered,
    pub options: &'d Options,
    pub source: usize,
    pub annotations: &'d [&'static str],
    /// Only what taints depend on is wanted, and JavaScript may have sent no more of a target.
    pub taints_only: bool,
    pub root: Node<'d>,
    /// Whether `root` is a whole document, and not an item of a list.
    pub is_document: bool,
    pub kind: &'static str,
    pub namespaced: bool,
    pub layout: &'static Layout,
    /// By their place in `root`, the strings that booleans and numbers were read as.
    pub requoted: Vec<Option<&'d str>>,
    /// The places in `root` at which there are findings.
    pub faults: Vec<usize>,
    /// An error keeps the object out of the result.
    pub refused: bool,
}

impl<'d> Decoder<'d> {
    pub fn recall<T: Any>(&self, parts: &[Node]) -> Option<&T> {
        self.remembered.recall(parts)
    }

    /// An object with a finding leaves nothing to recall.
    pub fn remember<T: Any + Clone>(&mut self, parts: &[Node], value: &T) -> Option<()> {
        self.remembered.remember(if self.faults.is_empty() { parts } else { &[] }, value)
    }

    pub fn root(&self) -> Field<'d> {
        Field::given(self.root)
    }

    /// An object of the kind in hand.
    pub fn id(&mut self, name: Text, namespace: Option<Text>) -> Ref {
        Ref { kind: self.texts.share(self.kind_name()), name, namespace: namespace.filter(|_| self.namespaced) }
    }

    fn kind_name(&self) -> &'d str {
        if self.kind.is_empty() { self.root.text_at("kind") } else { self.kind }
    }

    pub fn site(&self, field: &Field) -> Site {
        Site { source: Some(self.source), span: field.node.span() }
    }

    /// Reports at a value. One that is a map or list, or is left out, is marked by its key.
    pub fn report(&mut self, severity: Severity, code: Code, node: Node, message: Arguments) -> &mut Finding {
        let refuses = severity == Severity::Error;
        self.refused |= refuses && code != Code::UnquotedString;
        self.faults.push(node.place_in(self.root));
        if !self.report.has_room(severity) {
            return self.report.add(severity, code, Site::default(), message);
        }
        let by_key = node.scalar().is_none() || (node.is_null() && node.text().is_empty());
        let span = node.key_from(self.root).filter(|_| by_key).unwrap_or(node).span();
        let kind = self.kind_name();
        let finding = self.report.add(severity, code, Site { source: Some(self.source), span }, message);
        describe(finding, kind, self.namespaced, self.root).path(format_args!("{}", node.path_from(self.root)));
        if refuses { finding.consequence(self.layout.refusal) } else { finding }
    }

    pub fn error(&mut self, code: Code, field: &Field, message: Arguments) -> &mut Finding {
        self.report(Severity::Error, code, field.node, message)
    }

    pub fn warn(&mut self, code: Code, field: &Field, message: Arguments) -> &mut Finding {
        self.report(Severity::Warning, code, field.node, message)
    }
}

fn describe<'f>(finding: &'f mut Finding, kind: &str, namespaced: bool, root: Node) -> &'f mut Finding {
    let (name, namespace) = (root.text_at("metadata.name"), root.text_at("metadata.namespace"));
    if name.is_empty() {
        return finding;
    }
    finding.about(&Ref { namespace: Text::filled(namespace).filter(|_| namespaced), ..Ref::new(kind, name) })
}
