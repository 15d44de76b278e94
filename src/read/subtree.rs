//! Reads what is no manifest: the JSON in an annotation, a patch or a snapshot.

use serde_json::Value;

use super::decode::{Decoder, Interner, Session};
use super::mask::Mask;
use super::syntax::Fault;
use super::syntax::builder::Sink;
use super::syntax::tree::Node;
use super::syntax::yaml::Readers;
use super::{Catalog, Schema, Source, json, text};
use crate::diagnostic::{Report, Severity};
use crate::options::Options;
use crate::position::{Site, Span};
use crate::time::Instant;

struct Reader<'r> {
    session: Session<'r>,
    decode: &'r mut dyn FnMut(&mut Decoder),
}

impl Sink for Reader<'_> {
    fn begin(&mut self) {}

    fn restart(&mut self) {}

    fn item(&mut self, _: Node, _: Node) -> bool {
        false
    }

    fn document(&mut self, root: Node) {
        (self.decode)(&mut self.session.decoder(root));
    }

    fn fault(&mut self, fault: &Fault, _: Span) {
        self.session.report.error(fault.code, Site::default(), format_args!("{}", fault.message));
    }
}

/// Runs `decode` on each document of `source`. The error is the first fault that it or the readers meet.
fn read(
    source: &Source,
    catalog: &Catalog,
    options: &Options,
    decode: &mut dyn FnMut(&mut Decoder),
) -> Result<(), String> {
    let mut report = Report::default();
    let session = Session {
        report: &mut report,
        texts: Interner::default(),
        remembered: Default::default(),
        options,
        source: 0,
        annotations: &[],
        taints_only: false,
    };
    text::read_source(source, catalog, Readers::Both, &mut Reader { session, decode });
    match report.finish_unplaced().into_iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(fault) => Err(fault.path.map_or(fault.message.clone(), |path| format!("{path}: {}", fault.message))),
        None => Ok(()),
    }
}

/// For YAML or JSON inside a string.
pub(crate) fn of_text(text: &str, options: &Options, decode: &mut dyn FnMut(&mut Decoder)) -> Result<(), String> {
    read(&Source::text(text), &Catalog::default(), options, decode)
}

/// JSON inside a string, with only the fields of `schema`. For text that cannot be read, it gives other such text.
pub(crate) fn masked_json(text: &str, schema: &Schema) -> String {
    let mut mask = Mask::default();
    schema.paths().iter().for_each(|path| mask.add(path));
    let values = values(&Source::text(text), &Catalog::default()).unwrap_or_default();
    let Some(mut value) = values.into_iter().next().filter(Value::is_object) else { return "{".into() };
    mask.retain(&mut value);
    value.to_string()
}

/// Each document of `source`. The catalog has the kinds whose `kubectl describe` output is read.
pub(crate) fn values(source: &Source, catalog: &Catalog) -> Result<Vec<Value>, String> {
    let mut values = Vec::new();
    read(source, catalog, &Options::at(Instant::default()), &mut |decoder| values.push(json::value_of(decoder)))?;
    Ok(values)
}

/// The one document of `source`.
pub(crate) fn value(source: &Source) -> Result<Value, String> {
    let [value] = values(source, &Catalog::default())?.try_into().map_err(|_| "expected one object")?;
    Ok(value)
}
