//! The two worlds of a comparison: what each side takes from the other, and what the change starts from.

use super::app_diff::Borrowed;
use super::input::{add_stand_ins, world_of};
use super::uncompared::Uncompared;
use crate::collections::{HashMap, HashSet, IndexSet};
use crate::diagnostic::{Code, Diagnostic, Key, Ref, Report};
use crate::eval::{Cause, Reconciled, World};
use crate::model::{Action, Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::platform::CATALOG;
use crate::position::Site;
use crate::read::Inventory;
use crate::text::Text;

/// Before, and after.
pub(super) struct Sides {
    pub worlds: [World; 2],
    pub workloads: [Vec<Workload>; 2],
    pub borrowed: [Borrowed; 2],
    /// The targets and resources are known to be the same on both.
    pub has_one_setting: bool,
    pub uncompared: Vec<Uncompared>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Sides {
    pub fn new(mut old: Inventory, mut new: Inventory, options: &Options) -> Self {
        let has_one_setting = old.has_setting_of(&new);
        let (borrowed, kept) = borrow(&mut old, &mut new, options.whole);
        let is_stand_in = add_stand_ins([&mut old, &mut new]);
        let (mut report, mut uncompared) = (Report::default(), Vec::new());
        for kind in kept {
            let message =
                format_args!("there is no {kind} after the change, so those from before it are taken to stay");
            report.warn(Code::NoWorkloads, Site::default(), message).consequence("deleting them was not compared");
            uncompared.push(Uncompared::general(message.to_string()));
        }
        apply_over(&old.resources, &mut new.resources);
        let mut before = world_of(old.targets, old.resources, options);
        carry_taints(&mut before, &mut new.targets);
        let worlds = [before, world_of(new.targets, new.resources, options)].map(|own| World { is_stand_in, ..own });
        let (workloads, diagnostics) = ([old.workloads, new.workloads], report.finish_unplaced());
        Self { worlds, workloads, borrowed, has_one_setting, uncompared, diagnostics }
    }
}

/// A side is an excerpt if it lacks a kind of target that the other has, or has no workload. It then takes the kinds that it lacks. The
/// kinds that are returned were taken by a later side with targets of its own, whose author may have deleted them.
fn borrow(old: &mut Inventory, new: &mut Inventory, is_whole: bool) -> ([Borrowed; 2], IndexSet<Text>) {
    let ([had_targets, has_targets], is_bare) =
        ([&old, &new].map(|side| !side.targets.is_empty()), old.workloads.is_empty() && old.resources.is_empty());
    let old_lacks = fill(&mut old.targets, &new.targets, |target| Some(&target.kind));
    let new_lacks = fill(&mut new.targets, &old.targets, |target| Some(&target.kind));
    let old_takes = !is_whole && (old_lacks || old.workloads.is_empty());
    let new_takes = !is_whole && (new_lacks || new.workloads.is_empty());
    let lengths = [&old, &new].map(|side| (side.workloads.len(), side.resources.len()));
    // A side with no policy has none.
    let kind: fn(&Resource) -> Option<&Text> = |own| own.details.as_policy().is_none().then_some(&own.id.kind);
    if old_takes {
        fill(&mut old.workloads, &new.workloads, |workload| Some(&workload.id.kind));
    }
    if old_takes && has_targets && !had_targets {
        fill(&mut old.resources, &new.resources, kind);
    }
    if new_takes {
        fill(&mut new.workloads, &old.workloads, |workload| Some(&workload.id.kind));
        fill(&mut new.resources, &old.resources, kind);
    }
    let taken = |side: &Inventory, (workloads, resources): (usize, usize)| -> Vec<Ref> {
        let ids = side.workloads.iter().skip(workloads).map(|workload| &workload.id);
        ids.chain(side.resources.iter().skip(resources).map(|resource| &resource.id)).cloned().collect()
    };
    let [earlier, later] = [taken(old, lengths[0]), taken(new, lengths[1])];
    let kept =
        later.iter().map(|id| id.kind.clone()).filter(|kind| has_targets && CATALOG.get(kind).is_some()).collect();
    let was_whole = if had_targets { has_targets } else { is_bare };
    let borrowed = |ids: Vec<Ref>, is_whole| Borrowed { keys: ids.iter().map(Ref::key).collect(), is_whole };
    ([borrowed(earlier, was_whole), borrowed(later, false)], kept)
}

/// Adds the others of the kinds that it has none of, and says whether there were any.
fn fill<T: Clone>(own: &mut Vec<T>, others: &[T], kind: fn(&T) -> Option<&Text>) -> bool {
    let (kinds, length): (HashSet<_>, _) = (own.iter().filter_map(kind).cloned().collect(), own.len());
    own.extend(others.iter().filter(|object| kind(object).is_some_and(|kind| !kinds.contains(kind))).cloned());
    own.len() > length
}

/// An object keeps its age and its uid, and one that is deleted may linger.
fn apply_over(old: &[Resource], new: &mut Vec<Resource>) {
    let stored: HashMap<_, _> = old.iter().map(|resource| (resource.id.key(), resource)).collect();
    for resource in new.iter_mut() {
        let Some(was) = stored.get(&resource.id.key()) else { continue };
        resource.created = resource.created.or(was.created);
        if resource.metadata.uid.is_empty() {
            resource.metadata.uid.clone_from(&was.metadata.uid);
        }
    }
    let stays: HashSet<_> = new.iter().map(|resource| resource.id.key()).collect();
    new.extend(old.iter().filter(|resource| !stays.contains(&resource.id.key())).filter_map(Resource::in_deletion));
}

/// A target that is given the same taints on both sides starts the change with those that `before` leaves it.
fn carry_taints(before: &mut World, targets: &mut [Target]) {
    let (earlier, mut carried) = (by_key(before), HashSet::default());
    for target in targets {
        if let Some((_, run)) = earlier.get(&target.id().key()).filter(|(was, _)| was.taints == target.taints) {
            carried.extend(carry_over(target, run).then(|| target.id().key()));
        }
    }
    // Timers start on the taints that a target is given, which must be the same on both sides.
    for (target, run) in
        before.targets.iter_mut().zip(&before.runs).filter(|(own, _)| carried.contains(&own.id().key()))
    {
        carry_over(target, run);
    }
}

/// Gives a target what the policies did to it in a run, and says whether they did anything. The built-in rules are left
/// to run again, as they may hold a taint back that the target does not have yet.
fn carry_over(target: &mut Target, run: &Reconciled) -> bool {
    let is_built_in = |taint: &Taint, action| {
        run.changes
            .iter()
            .any(|own| own.action == action && own.taint.is_like(taint) && matches!(own.by, Cause::BuiltIn { .. }))
    };
    let has_changed = !run.annotations.is_empty() || run.taints != target.taints;
    if has_changed {
        let mut carried = run.applied_to(target);
        carried.taints.retain(|taint| !is_built_in(taint, Action::Add));
        let is_free = |taint: &&Taint| !carried.taints.iter().any(|other| other.is_same(taint));
        let stale: Vec<_> =
            target.taints.iter().filter(|own| is_built_in(own, Action::Remove)).filter(is_free).cloned().collect();
        carried.taints.extend(stale);
        *target = carried;
    }
    has_changed
}

pub(super) fn by_key(world: &World) -> HashMap<Key, (&Target, &Reconciled)> {
    world.all().map(|(target, run)| (target.id().key(), (target, run))).collect()
}
