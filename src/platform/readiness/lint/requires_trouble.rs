//! A rule's conditions describe health, and this one lists the trouble, as a ClusterTaintPolicy would.

use super::super::rule::Rule;
use crate::diagnostic::{Code, Report};
use crate::model::READY;

/// The conditions of every node, as a healthy one has them.
const HEALTH: [(&str, &str); 5] = [
    (READY, "True"),
    ("MemoryPressure", "False"),
    ("DiskPressure", "False"),
    ("PIDPressure", "False"),
    ("NetworkUnavailable", "False"),
];

pub(in super::super) fn check(rule: &Rule, report: &mut Report) {
    for (place, wanted) in rule.conditions.iter().enumerate().filter(|_| !rule.is_any_of || rule.conditions.len() == 1)
    {
        let required = &*wanted.required_status;
        if let Some((name, healthy)) =
            HEALTH.iter().find(|(name, healthy)| **name == *wanted.condition_type && *healthy != required)
        {
            let message = format_args!(
                "a healthy node has {name} {healthy}, and the rule taints each node until it is {required}"
            );
            let finding = report.warn(Code::TaintsHealthyCluster, wanted.site, message).about(&rule.id());
            finding.path(format_args!("spec.conditions[{place}]")).consequence("healthy nodes are tainted");
        }
    }
}
