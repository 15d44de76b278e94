//! A whole cluster that reports no `Ready` condition is tainted for that absence alone.

use super::super::names::{CLUSTER, NOT_READY};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(in super::super) fn check(world: &World, report: &mut Report) {
    let silent = world.of(CLUSTER).filter(|(cluster, _)| cluster.ready().is_none() && !cluster.unknown.conditions);
    let names: Vec<_> = silent.map(|(cluster, _)| cluster.name.clone()).collect();
    if !names.is_empty() {
        let message = format_args!(
            "no Ready condition is shown for {}, and {NOT_READY} rests on that; if there is a status, paste it too",
            Listed(&names)
        );
        report.inform(Code::PartMissing, message);
    }
}
