//! Finds the object that a caller named.

use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Ref, Report, spelling};
use crate::position::Site;

/// The place of the first candidate that `wanted` names. An empty kind or an absent namespace matches any, but
/// as with kubectl, the default namespace comes first.
pub(super) fn find(wanted: &Ref, noun: &str, candidates: &[Ref], report: &mut Report) -> Option<usize> {
    let fits = |candidate: &Ref| {
        (wanted.kind.is_empty() || wanted.kind.eq_ignore_ascii_case(&candidate.kind))
            && wanted
                .namespace
                .as_deref()
                .is_none_or(|namespace| namespace == candidate.namespace.as_deref().unwrap_or("default"))
    };
    let named = || candidates.iter().enumerate().filter(|(_, id)| fits(id) && id.name == wanted.name);
    let found = named().find(|(_, id)| &*id.namespace_or_default() == "default").or_else(|| named().next());
    if let Some((_, id)) = found {
        if let Some((_, other)) = named().find(|(_, other)| other.namespace_or_default() != id.namespace_or_default()) {
            let message = format_args!("this is about {id}, but there is also {other}; give the namespace to choose");
            report.warn(Code::AmbiguousName, Site::default(), message);
        }
    } else {
        let meant = spelling::nearest(&wanted.name, candidates.iter().filter(|id| fits(id)).map(|id| &*id.name));
        let noun = if wanted.kind.is_empty() { noun } else { &wanted.kind };
        let within = wanted.namespace.as_deref().map(|own| format!(" in {}", Quoted(own))).unwrap_or_default();
        let message =
            format_args!("the input has no {noun} named {}{within}{}", Quoted(&wanted.name), DidYouMean(meant));
        report.error(Code::NotFound, Site::default(), message);
    }
    found.map(|(place, _)| place)
}
