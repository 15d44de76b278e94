//! Whole objects out of what a fleet is given.

use super::Fleet;
use crate::diagnostic::{Code, Report, Severity};
use crate::error::Error;
use crate::options::Options;
use crate::read::{self, Document, Scope};
use crate::source::Source;

/// What is known of an object before it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    None,
    /// A server took it, and may have other switches and newer fields.
    Admitted,
    /// It was deleted, so only its name matters.
    Gone,
}

pub(super) fn read(sources: &[Source], options: &Options, report: &mut Report) -> Vec<Document> {
    let inventory = read::read(sources, options, Scope::Documents, report);
    for bare in &inventory.machines {
        report.error(
            Code::MissingField,
            bare.site,
            format_args!("a fleet takes whole objects, with a kind and a name"),
        );
    }
    inventory.documents
}

impl Fleet {
    pub(super) fn read_one(&self, object: Source, trust: Trust) -> Result<Document, Error> {
        let (sources, mut report, mut options) = ([object], Report::default(), self.options);
        if trust != Trust::None {
            (options.allow_no_execute, options.comparison_operators) = (true, true);
        }
        let mut documents = read(&sources, &options, &mut report);
        let mut diagnostics = report.finish(&sources);
        diagnostics.retain(|found| {
            let is_excused = match trust {
                Trust::None => false,
                Trust::Admitted => matches!(found.code, Code::UnquotedString | Code::UnknownField),
                Trust::Gone => !documents.is_empty(),
            };
            found.severity == Severity::Error && !is_excused
        });
        match (diagnostics.first(), documents.pop()) {
            (None, Some(document)) if documents.is_empty() => Ok(document),
            (None, _) => {
                Err(Error::new("invalid", format_args!("expected one cluster, node, ClusterTaintPolicy or workload")))
            }
            (Some(first), _) => {
                let place = first.path.as_deref().unwrap_or("the object");
                let error = Error::new("invalid", format_args!("{place}: {}", first.message));
                Err(Error { diagnostics, ..error })
            }
        }
    }
}
