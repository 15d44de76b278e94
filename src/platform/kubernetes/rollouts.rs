//! Which workloads a change to a template reaches.

use super::names::{NODE, POD};
use super::owner::named_after;
use super::pod::{Controller, PodDetails};
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Key, Ref};
use crate::model::Workload;

/// Tells whether a workload belongs to one of the `changed`, directly or through one owner.
fn below(mut changed: HashSet<Key>, workloads: &[Workload]) -> impl Fn(&Workload) -> bool + use<> {
    let templates = || workloads.iter().filter(|own| *own.id.kind != *POD);
    let given: HashSet<_> = templates().map(|own| own.id.key()).collect();
    let is_owned = |own: &&Workload| own.metadata.owner.as_ref().is_some_and(|id| changed.contains(&id.key()));
    let owned: Vec<_> = templates().filter(is_owned).map(|own| own.id.key()).collect();
    changed.extend(owned);
    move |own| {
        let is_changed = |id: &Ref| changed.contains(&id.key());
        own.metadata.owner.as_ref().is_some_and(|owner| {
            is_changed(owner) || (!given.contains(&owner.key()) && named_after(owner).any(|top| is_changed(&top)))
        })
    }
}

/// A changed app gets new pods. Where those land is not known, so its old ones are taken out, and the answer is then the
/// worst that its constraints allow.
pub(super) fn roll_out(changed: HashSet<Key>, workloads: &mut Vec<Workload>) {
    let is_below = below(changed, workloads);
    workloads.retain(|own| !is_below(own));
}

/// Whether two versions of a pod or a template make pods that are placed alike.
fn places_alike(old: &Workload, new: &Workload) -> bool {
    let [old, new] = [old, new].map(|own| {
        let (PodDetails { spec, phase, is_unready, is_mirror, has_foreign_owner, admitted, .. }, about) =
            (PodDetails::of(own), &own.metadata);
        let Controller { labels, selector, claim_templates, first_ordinal, .. } = Controller::of(own);
        (
            (&own.constraints, &own.running_on, spec, phase, is_unready, is_mirror, has_foreign_owner, admitted),
            (&about.labels, &about.owner, about.is_deleting, about.uid.is_empty()),
            (labels, selector, claim_templates, first_ordinal),
        )
    });
    old == new
}

/// Any pod can be in another's way, so there are none unless all the pods are as they were.
pub(super) fn unmoved(sides: [&[Workload]; 2]) -> HashSet<Key> {
    let [old, new] = sides.map(|side| side.iter().filter(|own| *own.constraints.target_kind == *NODE));
    let mut earlier: HashMap<_, _> = old.map(|own| (own.id.key(), own)).collect();
    let (mut changed, mut kept) = (Vec::new(), Vec::new());
    for is in new {
        match earlier.remove(&is.id.key()).filter(|was| places_alike(was, is)) {
            Some(was) if Controller::of(was).wanted() == Controller::of(is).wanted() => kept.push(is),
            // More or fewer replicas move none of those that run.
            Some(_) => {}
            None => changed.push(is),
        }
    }
    changed.extend(earlier.into_values());
    if changed.iter().any(|own| *own.id.kind == *POD) {
        return HashSet::default();
    }
    let keys = changed.iter().flat_map(|own| own.metadata.owner.iter().chain([&own.id]));
    let changed: HashSet<_> = keys.map(Ref::key).collect();
    let is_below = below(changed.clone(), sides[1]);
    kept.into_iter().filter(|own| !is_below(own)).map(|own| own.id.key()).filter(|key| !changed.contains(key)).collect()
}
