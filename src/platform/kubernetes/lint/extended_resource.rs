//! A pod asks for a resource such as a GPU, and only an admission plugin would let it onto the nodes that have one.

use super::super::admission::{extended_resource_tolerations, is_live};
use super::super::pod::PodSpec;
use crate::diagnostic::Code;
use crate::lint::Alike;

pub(in super::super) fn check(Alike { feasibility, first, others, report }: &mut Alike) {
    for workload in [*first].iter().chain(*others) {
        let added = extended_resource_tolerations(PodSpec::of(workload));
        if added.is_empty() || is_live(workload) {
            continue;
        }
        let wanted = feasibility.verdicts.iter().enumerate().filter(|(_, verdict)| verdict.wanted_by.is_some());
        let mut blocking = wanted.flat_map(|(place, _)| feasibility.blocking(place));
        if let Some(taint) = blocking.find(|taint| feasibility.scheduler().taken(&added, taint).is_some()) {
            let message = format_args!(
                "{} asks for {}, so it tolerates {taint} where the admission plugin ExtendedResourceToleration is on, \
                 as on GKE and EKS; the options have it off",
                workload.id, taint.key
            );
            report.inform(Code::PlacementAssumed, message).about(&workload.id);
            return;
        }
    }
}
