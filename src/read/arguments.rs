//! The arguments of a call from JavaScript, checked by the decoder that checks manifests.

use super::decode::{Decoder, Field, Layout, Unknown};
use super::syntax::builder::{Builder, Sink};
use super::syntax::tree::Node;
use super::syntax::{Fault, flattened};
use crate::diagnostic::{Ref, Report, Severity};
use crate::options::Options;
use crate::source::{Flattened, Site, Span};
use crate::text::Index;

const LAYOUT: Layout = Layout {
    refusal: "",
    homes: &[
        "karmada.failover",
        "karmada.allowNoExecute",
        "karmada.evictOnNoExecute",
        "karmada.allowPreferNoSchedule",
        "kubernetes.comparisonOperators",
    ],
};

struct Reader<'r> {
    report: Report,
    options: &'r Options,
    decode: &'r mut dyn FnMut(&mut Decoder),
}

impl Sink for Reader<'_> {
    fn begin(&mut self) {}

    fn restart(&mut self) {}

    fn item(&mut self, _: Node, _: Node) -> bool {
        false
    }

    fn document(&mut self, root: Node) {
        let (report, texts, options) = (&mut self.report, &mut Index::default(), self.options);
        (self.decode)(&mut Decoder {
            report,
            texts,
            options,
            source: 0,
            root,
            is_document: false,
            kind: "",
            layout: &LAYOUT,
            refused: false,
        });
    }

    fn fault(&mut self, fault: &Fault, _: Span) {
        self.report.error(fault.code, Site::default(), format_args!("{}", fault.message));
    }
}

/// Runs `decode` on the map of arguments. The error is the first fault that it meets.
pub(crate) fn read(
    arguments: &Flattened,
    options: &Options,
    decode: &mut dyn FnMut(&mut Decoder),
) -> Result<(), String> {
    let mut reader = Reader { report: Report::default(), options, decode };
    flattened::read(&mut Builder::new(&arguments.strings, false, &mut reader), arguments);
    match reader.report.finish(&[]).into_iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(fault) => Err(fault.path.map_or(fault.message.clone(), |path| format!("{path}: {}", fault.message))),
        None => Ok(()),
    }
}

impl<'d> Decoder<'d> {
    pub(crate) fn argument(&self, name: &'static str) -> Field<'d> {
        Field::of(self.root, name, self.root.get(name))
    }

    /// `self.options`, with what the argument `options` changes.
    pub(crate) fn options_argument(&mut self) -> Options {
        let [now, karmada, kubernetes, _] =
            &self.fields(&self.argument("options"), &["now", "karmada", "kubernetes", "platform"], Unknown::Refused);
        let switches = ["failover", "allowNoExecute", "evictOnNoExecute", "allowPreferNoSchedule"];
        let [failover, allow_no_execute, evict, allow_prefer] = &self.fields(karmada, &switches, Unknown::Refused);
        let [comparisons] = &self.fields(kubernetes, &["comparisonOperators"], Unknown::Refused);
        let mut options = *self.options;
        options.now = self.instant(now).unwrap_or(options.now);
        for (field, switch) in [
            (failover, &mut options.failover),
            (allow_no_execute, &mut options.allow_no_execute),
            (evict, &mut options.evict_on_no_execute),
            (allow_prefer, &mut options.allow_prefer_no_schedule),
            (comparisons, &mut options.comparison_operators),
        ] {
            *switch = self.boolean(field).unwrap_or(*switch);
        }
        options
    }

    /// A `Ref`, or a bare name, which stands for any kind.
    pub(crate) fn ref_argument(&mut self, name: &'static str) -> Ref {
        let field = self.argument(name);
        if self.require(&field).node.scalar().is_some() {
            return Ref { name: self.text(&field).unwrap_or_default(), ..Ref::default() };
        }
        let [kind, name, namespace] =
            &self.fields(&field, &["kind", "name", "namespace"], Unknown::Suspected(Severity::Error));
        let (kind, name) = (self.require(kind), self.require(name));
        Ref {
            kind: self.text(kind).unwrap_or_default(),
            name: self.text(name).unwrap_or_default(),
            namespace: self.filled_text(namespace),
        }
    }
}
