//! Gathers what the platforms advise about the taints that matter to a result.

use crate::eval::{Advice, World};
use crate::model::{Taint, Target};
use crate::platform;

pub(super) fn about(world: &World, taint: &Taint, target: &Target) -> Option<Advice> {
    platform::acting_on(&target.kind).find_map(|platform| platform.advise(world, taint, Some(target)))
}

/// Advice that differs only in its targets is given once.
pub(super) fn add(all: &mut Vec<Advice>, mut new: Advice) {
    match all.iter_mut().find(|old| old.key == new.key && old.set_by == new.set_by) {
        Some(old) if old.targets.last() == new.targets.last() => {}
        Some(old) => {
            old.targets.append(&mut new.targets);
            old.conditions.append(&mut new.conditions);
        }
        None => all.push(new),
    }
}

/// About each taint in the world that is `wanted`.
pub(super) fn gather(world: &World, wanted: &dyn Fn(&Taint) -> bool) -> Vec<Advice> {
    let mut all = Vec::new();
    for (target, run) in world.all() {
        for advice in run.taints.iter().filter(|taint| wanted(taint)).filter_map(|taint| about(world, taint, target)) {
            add(&mut all, advice);
        }
    }
    all
}
