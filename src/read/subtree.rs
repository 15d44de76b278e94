//! Decodes one value that is no manifest: the JSON in an annotation, or the arguments of a call.

use super::decode::{Decoder, Layout};
use super::syntax::Fault;
use super::syntax::builder::{Builder, Sink};
use super::syntax::tree::Node;
use super::syntax::yaml::Readers;
use crate::diagnostic::{Report, Severity};
use crate::index::Index;
use crate::options::Options;
use crate::source::{Site, Span};

pub(super) const NO_LAYOUT: Layout = Layout::new("", &[]);

struct Reader<'r> {
    report: Report,
    options: &'r Options,
    layout: &'static Layout,
    decode: &'r mut dyn FnMut(&mut Decoder),
}

impl Sink for Reader<'_> {
    fn begin(&mut self) {}

    fn restart(&mut self) {}

    fn item(&mut self, _: Node, _: Node) -> bool {
        false
    }

    fn document(&mut self, root: Node) {
        let Self { report, options, layout, decode } = self;
        let texts = &mut Index::default();
        decode(&mut Decoder {
            report,
            texts,
            options,
            source: 0,
            root,
            is_document: false,
            kind: "",
            layout,
            requoted: Vec::new(),
            refused: false,
        });
    }

    fn fault(&mut self, fault: &Fault, _: Span) {
        self.report.error(fault.code, Site::default(), format_args!("{}", fault.message));
    }
}

/// Runs `decode` on each document that `build` makes of `text`. The error is the first fault that either meets.
pub(super) fn read(
    text: &str,
    (options, layout): (&Options, &'static Layout),
    build: &dyn Fn(&mut Builder),
    decode: &mut dyn FnMut(&mut Decoder),
) -> Result<(), String> {
    let mut reader = Reader { report: Report::default(), options, layout, decode };
    build(&mut Builder::new(text, false, &mut reader));
    match reader.report.finish(&[]).into_iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(fault) => Err(fault.path.map_or(fault.message.clone(), |path| format!("{path}: {}", fault.message))),
        None => Ok(()),
    }
}

/// `read` for YAML or JSON.
pub(crate) fn of_text(text: &str, options: &Options, decode: &mut dyn FnMut(&mut Decoder)) -> Result<(), String> {
    read(text, (options, &NO_LAYOUT), &|builder| super::read_text(builder, text, Readers::Both), decode)
}
