//! Whole objects out of what a fleet is given.

use super::Fleet;
use crate::diagnostic::{Code, Report, Severity};
use crate::error::Error;
use crate::options::Options;
use crate::platform::CATALOG;
use crate::read::json::Paths;
use crate::read::syntax::yaml::Readers;
use crate::read::{Document, Inventory, Loader, SILENCE, Scope, Source};

/// What is known of an object before it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    None,
    /// A server took it, and may have other switches and newer fields.
    Admitted,
    /// It was deleted, so only its name matters.
    Gone,
}

/// Its `documents`, and as `resources` the objects of kinds that no platform decodes.
pub(super) fn read(sources: &[Source], options: &Options, report: &mut Report) -> Inventory {
    let inventory = Loader::new(&CATALOG, options, Scope::Documents, report).load(sources, Readers::Both);
    for bare in &inventory.targets {
        report.error(
            Code::MissingField,
            bare.site,
            format_args!("a fleet takes whole objects, with a kind and a name"),
        );
    }
    inventory
}

impl Fleet {
    pub(super) fn read_one(&self, object: Source, trust: Trust) -> Result<Document, Error> {
        let (sources, mut report) = ([object], Report::default());
        let options = if trust == Trust::None { self.options } else { self.options.admitting_all() };
        let mut documents = read(&sources, &options, &mut report).documents;
        let mut diagnostics = report.finish(&sources);
        diagnostics.retain(|found| {
            let is_excused = match trust {
                Trust::None => false,
                Trust::Admitted => {
                    matches!(found.code, Code::UnquotedString | Code::UnknownField | Code::PolicyRefused)
                }
                Trust::Gone => !documents.is_empty(),
            };
            found.severity == Severity::Error && !is_excused
        });
        let only = documents.pop().filter(|_| documents.is_empty() && diagnostics.is_empty());
        only.ok_or_else(|| Error::invalid(diagnostics))
    }

    /// Drops the warnings that the stored objects ask to be spared.
    pub(crate) fn silence_warnings(&self, report: &mut Report) {
        for record in self.store.all().into_iter().filter(|record| record.object.as_target().is_none()) {
            if let Some(codes) =
                record.manifest.at("metadata.annotations").get(SILENCE).and_then(|codes| codes.as_str())
            {
                report.silence(&record.object.id(), codes);
            }
        }
    }
}
