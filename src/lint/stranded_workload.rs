//! A workload is evicted, and no other cluster or node allows it.

use crate::diagnostic::phrase::After;
use crate::diagnostic::{Code, Report};
use crate::eval::placing::Layout;
use crate::model::Workload;

pub(super) fn check(layout: &Layout, workload: &Workload, report: &mut Report) {
    for (name, target, due) in layout.evictions(workload) {
        if layout.is_stranded(target) && !workload.is_daemon {
            let (id, after, kind) = (&workload.id, After(due.after_seconds), layout.demand.platform.target_kind());
            let message =
                format_args!("{id} is evicted from {name} {after} by {}, and no other {kind} allows it", due.taint);
            report.warn(Code::StrandedWorkload, workload.site, message).about(id).consequence("it has nowhere to go");
        }
    }
}
