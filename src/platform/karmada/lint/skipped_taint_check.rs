//! A binding is allowed on a cluster whose taints it does not tolerate, because it has that cluster already.

use super::super::names::CLUSTER;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::model::Workload;
use crate::text::Text;

pub(in super::super) fn check(exempted: &[&Workload], report: &mut Report) {
    let bindings = exempted.iter().filter(|workload| *workload.constraints.target_kind == *CLUSTER);
    let names: Vec<_> = bindings.map(|binding| Text::of(&binding.id)).collect();
    if !names.is_empty() {
        let message = format_args!(
            "Karmada skips the taint check for a cluster that a binding already has, so replicas can still grow there \
             for {}",
            Listed(&names)
        );
        report.inform(Code::TaintCheckSkipped, message);
    }
}
