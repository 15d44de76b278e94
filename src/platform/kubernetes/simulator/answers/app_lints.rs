//! What is wrong with the apps of an input before any incident.

use super::super::super::names::{NODE, POD};
use super::super::super::resources::Budget;
use super::super::snapshot::{Built, Scope, Snapshot};
use super::budget_lints::lint_budgets;
use super::finding::Finding;
use super::stand_ins::StandIns;
use crate::collections::HashSet;
use crate::diagnostic::phrase::Counted;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::Workload;

/// Where there are clusters beside the nodes, a manifest may be meant for those, so it need not fit.
pub fn lint_apps(world: &World, workloads: &[Workload], report: &mut Report) {
    let has_budgets = world.resources.iter().any(|own| own.details.get::<Budget>().is_some());
    let is_located = |own: &Workload| *own.id.kind == *POD && !own.running_on.is_empty();
    let may_lack_pods = !workloads.iter().any(is_located)
        || workloads.iter().any(|own| own.metadata.uid.is_empty() && own.metadata.owner.is_none() && !is_located(own));
    let places = may_lack_pods && !world.targets.is_empty() && world.targets.iter().all(|own| *own.kind == *NODE);
    if !has_budgets && !places {
        return;
    }
    let mut snapshot =
        Built::new(world, workloads, Scope::Owners, &HashSet::default(), &mut Report::default()).snapshot;
    lint_budgets(world, &snapshot, report);
    if places {
        let stand_ins = StandIns::place(&mut snapshot);
        warn_of_unplaced(&snapshot, &stand_ins, report);
    }
}

/// For the apps whose pods are not in the input, once all of them share the nodes.
pub fn warn_of_unplaced(snapshot: &Snapshot, stand_ins: &StandIns, report: &mut Report) {
    for (id, owner) in snapshot.owners.iter() {
        let pending = stand_ins.unplaced.get(&id).map_or(&[][..], |own| &own.pending);
        let Some((spec, nearest, _)) = pending.first() else { continue };
        let (app, count) = (&owner.source.id, Counted(pending.iter().map(|own| own.2).sum(), "pod"));
        let why = Finding::Unplaced(*spec, nearest.clone()).describe(snapshot).summary;
        let consequence = if owner.pods.is_empty() { "it does not run" } else { "it runs short of replicas" };
        let finding = report.warn(Code::AppDoesNotFit, owner.source.site, format_args!("{app} has {count} {why}"));
        finding.about(app).consequence(consequence);
    }
}
