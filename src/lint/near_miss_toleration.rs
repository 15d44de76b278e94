//! A taint keeps a workload off a target that it wants, and one of its tolerations was evidently meant for it.

use super::Shape;
use crate::diagnostic::Code;
use crate::eval::built_in;
use crate::eval::placing::Layout;
use crate::index::Index;
use crate::model::{Effect, Taint, Toleration};
use crate::toleration::TolerationKey;

pub(super) fn check(shape: &mut Shape) {
    let (layout, mut seen) = (shape.layout, Index::default());
    let mut lists = vec![false; layout.ground.taint_lists.len()];
    for (target, ((machine, list), standing)) in layout.ground.targets.iter().zip(&layout.standings).enumerate() {
        if standing.open
            || standing.wanted_by.is_none()
            || lists.get_mut(*list).is_some_and(|done| std::mem::replace(done, true))
        {
            continue;
        }
        for taint in layout.bearing(target).iter().flat_map(|bearing| &bearing.blocking) {
            if !seen.number(&taint.to_string()).1 {
                continue;
            }
            let miss = |(place, toleration)| Some((place, toleration, what_differs(layout, toleration, taint)?));
            if let Some((place, toleration, what)) = layout.demand.tolerations.iter().enumerate().find_map(miss) {
                let (key, name) = (&taint.key, &machine.name);
                let message = format_args!(
                    "`{toleration}` misses {taint} on {name}: {what}. `{{key: {key}, operator: Exists}}` tolerates it"
                );
                shape.warn(Code::NearMissToleration, place, message).consequence("the workload cannot be placed there");
            }
        }
    }
}

/// A toleration that matches some other taint is taken to be meant for that one.
fn what_differs(layout: &Layout, toleration: &Toleration, taint: &Taint) -> Option<&'static str> {
    let (key, judge) = (toleration.key.as_deref()?, layout.ground.judge);
    let control_plane = [TolerationKey::MASTER.0, TolerationKey::CONTROL_PLANE.0];
    if *taint.key != *key {
        let is_twin = control_plane.contains(&key) && control_plane.contains(&&*taint.key);
        return is_twin.then_some("master and control-plane are different keys");
    }
    let is_used = || layout.ground.taint_lists.iter().copied().flatten().any(|other| judge.matches(toleration, other));
    // Bearing an outage for a while is no wish to be placed in one.
    let is_grace = toleration.effect == Some(Effect::NoExecute) && taint.effect != Effect::NoExecute;
    if is_grace && (built_in::of(judge.platform).iter().any(|rule| rule.key == key) || is_used()) {
        None
    } else if judge.matches(&Toleration { effect: None, ..toleration.clone() }, taint) {
        Some("the key matches, but the effect does not")
    } else {
        (!is_used()).then_some("the key matches, but the value does not")
    }
}
