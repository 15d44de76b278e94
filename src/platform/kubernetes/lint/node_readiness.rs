//! Two cases in which Kubernetes' node controller does more than one snapshot can show.

use super::super::names::NODE;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(in super::super) fn check(world: &World, report: &mut Report) {
    let nodes = || world.of(NODE).map(|(node, _)| node);
    let silent: Vec<_> = nodes()
        .filter(|node| node.ready().is_none() && !node.unknown.conditions)
        .map(|node| node.name.clone())
        .collect();
    if !silent.is_empty() {
        let message = format_args!(
            "no Ready condition is reported by {}; 60 seconds after a node registers, that counts as Unknown",
            Listed(&silent)
        );
        report.inform(Code::ReadyNotReported, message);
    }
    if nodes().any(|node| node.ready().is_some())
        && nodes().all(|node| node.ready().map_or(!node.unknown.conditions, |status| status != "True"))
    {
        let message = format_args!(
            "every node given is unready. If they are the whole cluster, Kubernetes withholds their NoExecute taints \
             and evicts nothing"
        );
        report.inform(Code::AllNodesUnready, message);
    }
}
