//! `kubectl describe pod` leaves out the pod's affinity.

use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::model::Workload;

pub(super) fn check(workloads: &[Workload], report: &mut Report) {
    let pods: Vec<_> = workloads.iter().filter(|pod| pod.is_described).map(|pod| pod.id.name.clone()).collect();
    if !pods.is_empty() {
        let message =
            format_args!("`kubectl describe` shows no node affinity, so none is assumed for {}", Listed(&pods));
        report.inform(Code::PlacementAssumed, message);
    }
}
