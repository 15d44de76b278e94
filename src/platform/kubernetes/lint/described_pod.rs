//! `kubectl describe pod` leaves out the pod's affinity.

use super::super::pod::PodDetails;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::model::Workload;

pub(in super::super) fn check(workloads: &[Workload], report: &mut Report) {
    let is_described = |pod: &&Workload| pod.details.get::<PodDetails>().is_some_and(|details| details.is_described);
    let pods: Vec<_> = workloads.iter().filter(is_described).map(|pod| pod.id.name.clone()).collect();
    if !pods.is_empty() {
        let message =
            format_args!("`kubectl describe` shows no node affinity, so none is assumed for {}", Listed(&pods));
        report.inform(Code::PlacementAssumed, message);
    }
}
