//! A workload is evicted, and no other cluster or node allows it.

use super::Alike;
use crate::diagnostic::Code;
use crate::diagnostic::phrase::After;

pub(crate) fn check(Alike { feasibility, first, others, report }: &mut Alike) {
    for workload in [*first].iter().chain(*others).filter(|workload| !workload.is_daemon) {
        for (name, _, due) in feasibility.evictions(workload).filter(|(_, target, _)| feasibility.is_stranded(*target))
        {
            let (id, after, kind) = (&workload.id, After(due.after_seconds), &workload.constraints.target_kind);
            let message =
                format_args!("{id} is evicted from {name} {after} by {}, and no other {kind} allows it", due.taint);
            report.warn(Code::StrandedWorkload, workload.site, message).about(id).consequence("it has nowhere to go");
        }
    }
}
