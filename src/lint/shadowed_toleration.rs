//! A taint takes the first toleration that matches it, so a short one hides a longer one after it.

use super::Shape;
use crate::diagnostic::Code;
use crate::model::{Effect, Taint, Toleration, TolerationOperator};

pub(super) fn check(shape: &mut Shape) {
    let (layout, judge) = (shape.layout, shape.layout.ground.judge);
    let tolerations = &layout.tolerations.list;
    for (place, later) in tolerations.iter().enumerate().take(super::MOST_TOLERATIONS) {
        // The taint that it is written for. No real taint has the stand-in, so only a wildcard hides a wildcard.
        let value = if *later.operator() == TolerationOperator::Exists { "*" } else { later.value() };
        let meant = Taint::new(later.key.as_deref().unwrap_or("*"), value, Effect::NoExecute);
        let present = layout.ground.taint_lists.iter().copied().flatten().filter(|taint| taint.is_same(&meant));
        let hider = [&meant].into_iter().chain(present).filter(|taint| judge.matches(later, taint)).find_map(|taint| {
            let first = judge.taken(tolerations, taint).filter(|&first| first < place)?;
            tolerations.get(first).filter(|earlier| is_shorter(earlier, later)).map(|earlier| (first, earlier))
        });
        if let Some((first, earlier)) = hider {
            let message =
                format_args!("`{earlier}` comes first and matches too, so it hides the longer `{later}`; swap the two");
            let at = if place < layout.demand.tolerations.len() { place } else { first };
            shape
                .warn(Code::ShadowedToleration, at, message)
                .consequence("a taint takes its first match, not its best");
        }
    }
}

fn is_shorter(a: &Toleration, b: &Toleration) -> bool {
    a.toleration_seconds.is_some_and(|a| b.toleration_seconds.is_none_or(|b| a < b))
}
