//! The PodDisruptionBudgets that will block a drain however healthy their pods are, or that protect nothing.

use super::super::super::names::{HPA, SCALED_OBJECT};
use super::super::super::owner::Owner;
use super::super::super::resources::IntOrPercent;
use super::super::ids::{BudgetId, OwnerId};
use super::super::snapshot::{BudgetInfo, Snapshot};
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::phrase::Counted;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::{Resource, Unread};
use crate::position::Site;
use crate::text::Text;

pub fn lint_budgets(world: &World, snapshot: &Snapshot, report: &mut Report) {
    let (mut covered, mut overlaps) = (HashMap::<BudgetId, Vec<OwnerId>>::default(), HashSet::default());
    for (id, owner) in snapshot.owners.iter() {
        let mut specs: Vec<_> = owner.pods.iter().map(|pod| snapshot.pods[*pod].spec).chain([owner.template]).collect();
        specs.dedup();
        for spec in specs {
            let budgets: Vec<_> = snapshot.budgets_of(&snapshot.specs[spec]).collect();
            budgets.iter().for_each(|budget| covered.entry(*budget).or_default().push(id));
            if let [first, .., last] = *budgets
                && overlaps.insert(last)
            {
                let [first, last] = [first, last].map(|own| snapshot.budgets[own].object);
                let message = format_args!("{} and {} both cover the pods of {}", first.id, last.id, owner.id);
                let finding = report.warn(Code::BudgetsOverlap, last.site, message);
                finding
                    .about(&last.id)
                    .consequence("the API server evicts no pod that has two budgets, so drains fail");
            }
        }
    }
    let namespaces = |is_it: fn(&Resource) -> bool| -> HashSet<Text> {
        world.resources.iter().filter(|own| is_it(own)).map(|own| own.id.namespace_or_default()).collect()
    };
    let autoscaled =
        namespaces(|own| matches!(&*own.id.kind, HPA | SCALED_OBJECT) && own.details.get::<Unread>().is_some());
    let opaque = namespaces(|own| own.details.get::<Unread>().is_some_and(|own| own.looks_like_workload));
    let inhabited: HashSet<&Text> = snapshot.specs.values().map(|spec| &spec.namespace).collect();
    for (id, budget) in snapshot.budgets.iter() {
        let (Resource { id: name, site, .. }, owners) =
            (budget.object, covered.get(&id).map_or(&[][..], Vec::as_slice));
        let namespace = name.namespace_or_default();
        let is_whole = inhabited.contains(&namespace) && !opaque.contains(&namespace);
        if budget.spec.selector.is_none() || (owners.is_empty() && is_whole) {
            let how = if budget.spec.selector.is_none() { "has no selector" } else { "selects no pod in the input" };
            let finding = report.warn(Code::SelectsNothing, *site, format_args!("{name} {how}"));
            finding.about(name).consequence("it holds back no eviction");
        } else if !budget.spec.has_variable {
            lint_numbers(snapshot, budget, owners, autoscaled.contains(&namespace), report);
        }
    }
}

/// For a drain. A budget that selects nothing in a dump is harmless, but beside manifests it shows a gap.
pub fn warn_of_missing_budgets(snapshot: &Snapshot, report: &mut Report) {
    let has_manifests = snapshot.owners.values().any(|owner| owner.stand_ins > 0);
    if snapshot.budgets.is_empty() && !snapshot.apps.is_empty() {
        let message =
            format_args!("the input has no PodDisruptionBudget; add `kubectl get pdb -A -o yaml`, if there is any");
        report.warn(Code::NoBudgets, Site::default(), message).consequence("no budget holds this drain back");
    }
    for budget in snapshot.budgets.values().filter(|own| has_manifests && own.owners.is_empty()).take(1) {
        let Resource { id, site, .. } = budget.object;
        let finding = report.warn(Code::SelectsNothing, *site, format_args!("{id} selects no pod that is known"));
        finding.about(id).consequence("the pods that it is meant for could block this drain");
    }
}

fn lint_numbers(
    snapshot: &Snapshot,
    budget: &BudgetInfo,
    owners: &[OwnerId],
    is_autoscaled: bool,
    report: &mut Report,
) {
    use IntOrPercent::{Int, Percent};
    let (Resource { id, site, .. }, spec) = (budget.object, budget.spec);
    let owners = || owners.iter().map(|owner| &snapshot.owners[*owner]);
    let unscaled = owners().find(|own| matches!(own.kind, Owner::Job | Owner::DaemonSet | Owner::Kubelet));
    let is_counted = owners().all(|own| {
        matches!(own.kind, Owner::ReplicaSet | Owner::StatefulSet)
            && (own.controller.replicas.is_some() || !is_autoscaled)
    });
    let (replicas, app) = (budget.replicas(), owners().next().map(|own| &snapshot.apps[own.app].id));
    let found = snapshot.selectors.uses[budget.selector].serving;
    let (code, fault) = match ((spec.min_available, spec.max_unavailable), unscaled, app) {
        ((None, None) | (Some(Percent(100)), _) | (_, Some(Int(0) | Percent(0))), ..) => {
            (Code::BudgetBlocks, "and so never allows an eviction".into())
        }
        ((None | Some(Percent(_)), _), Some(owner), _) => (
            Code::BudgetWithoutScale,
            format!("which needs a scale, and {} has none; write a whole minAvailable", owner.id),
        ),
        ((Some(Int(least)), _), ..)
            if owners().all(|own| own.kind == Owner::Unknown) && (1..=least).contains(&found) =>
        {
            (Code::BudgetBlocks, format!("and so allows no eviction while it covers only {found}"))
        }
        (.., Some(app)) if is_counted && replicas > 0 && budget.disruptions_allowed(replicas) == 0 => {
            let is_alone = owners().all(|own| snapshot.apps[own.app].id == *app);
            let who = if is_alone { format!("{app} has") } else { "the apps that it covers have".into() };
            (Code::BudgetBlocks, format!("and so allows no eviction while {who} {}", Counted(replicas, "replica")))
        }
        _ => return,
    };
    let finding = report.warn(code, *site, format_args!("{id} has {spec}, {fault}"));
    finding.about(id).consequence("a drain hangs on each pod that it covers");
}
