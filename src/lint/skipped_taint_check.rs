//! A binding is allowed on a cluster whose taints it does not tolerate, because it has that cluster already.

use crate::diagnostic::phrase::{Listed, printed};
use crate::diagnostic::{Code, Report};
use crate::model::Workload;

pub(crate) fn check(bindings: &[&Workload], report: &mut Report) {
    if !bindings.is_empty() {
        let names: Vec<_> = bindings.iter().map(|binding| printed(&binding.id)).collect();
        let message = format_args!(
            "Karmada skips the taint check for a cluster that a binding already has, so replicas can still grow there \
             for {}",
            Listed(&names)
        );
        report.inform(Code::TaintCheckSkipped, message);
    }
}
