//! What is wrong with a placement as it is written, or is not evaluated.

use super::placement::PlacementDetails;
use super::tolerations::misconfiguration;
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Report};
use crate::model::Workload;
use crate::position::Site;

/// Each thing that makes it select nothing, with its field.
pub(super) fn misconfigurations(placement: &Workload) -> impl Iterator<Item = (&'static str, &'static str, Site)> {
    let tolerations = placement.constraints.tolerations.iter().zip(&placement.toleration_sites);
    let of_tolerations =
        tolerations.filter_map(|(toleration, site)| Some(("tolerations", misconfiguration(toleration)?, *site)));
    let predicate = PlacementDetails::of(placement).invalid_predicate;
    predicate.map(|site| ("predicates", "a predicate has an invalid selector", site)).into_iter().chain(of_tolerations)
}

pub(super) fn report(placement: &Workload, report: &mut Report) {
    for (field, fault, site) in misconfigurations(placement) {
        let finding = report.warn(Code::Misconfigured, site, format_args!("{fault}")).about(&placement.id);
        finding
            .path(format_args!("spec.{field}"))
            .consequence("the placement is admitted, and then selects no cluster at all");
    }
    for (expression, site) in &PlacementDetails::of(placement).expressions {
        let message = format_args!("the CEL expression {} is not evaluated", Quoted(expression));
        let finding = report.warn(Code::NotEvaluated, *site, message).about(&placement.id);
        finding.path(format_args!("spec.predicates")).consequence(
            "it is taken to hold, so the placement may select fewer clusters, or none if it does not compile",
        );
    }
}
