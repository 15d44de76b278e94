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
    let mut found = None;
    for (place, candidate) in candidates.iter().enumerate() {
        if fits(candidate) && candidate.name == wanted.name {
            if candidate.namespace.as_deref().is_none_or(|namespace| namespace == "default") {
                return Some(place);
            }
            found = found.or(Some(place));
        }
    }
    if found.is_none() {
        let meant = spelling::nearest(&wanted.name, candidates.iter().filter(|id| fits(id)).map(|id| &*id.name));
        let noun = if wanted.kind.is_empty() { noun } else { &wanted.kind };
        let message = format_args!("the input has no {noun} named {}{}", Quoted(&wanted.name), DidYouMean(meant));
        report.error(Code::NotFound, Site::default(), message);
    }
    found
}
