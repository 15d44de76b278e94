//! A taint takes the first toleration that matches it, so a short one hides a longer one after it.

use super::Alike;
use crate::diagnostic::Code;
use crate::model::{Effect, Taint, Toleration, TolerationOperator};

/// Comparing each toleration with all before it stops at this many.
const MOST_TOLERATIONS: usize = 1000;

pub(crate) fn check(alike: &mut Alike) {
    let (feasibility, scheduler) = (alike.feasibility, alike.feasibility.scheduler());
    let tolerations = &feasibility.tolerations.list;
    for (place, later) in tolerations.iter().enumerate().take(MOST_TOLERATIONS) {
        // The taint that it is written for. No real taint has the stand-in, so only a wildcard hides a wildcard.
        let value = if *later.operator() == TolerationOperator::Exists { "*" } else { later.value() };
        let meant = Taint::new(later.key.as_deref().unwrap_or("*"), value, Effect::NoExecute);
        let present = feasibility.candidates.every_taint().filter(|taint| taint.is_same(&meant));
        let hider =
            [&meant].into_iter().chain(present).filter(|taint| scheduler.matches(later, taint)).find_map(|taint| {
                let first = scheduler.taken(tolerations, taint).filter(|&first| first < place)?;
                tolerations.get(first).filter(|earlier| is_shorter(earlier, later)).map(|earlier| (first, earlier))
            });
        if let Some((first, earlier)) = hider {
            let message =
                format_args!("`{earlier}` comes first and matches too, so it hides the longer `{later}`; swap the two");
            // Admission may have dropped some of those that were written, and so moved the others.
            let written = &feasibility.constraints.tolerations;
            let find = |own: &Toleration| written.iter().position(|other| other == own);
            let at =
                if written.get(place) == Some(later) { place } else { find(later).or(find(earlier)).unwrap_or(first) };
            alike
                .warn(Code::ShadowedToleration, at, message)
                .consequence("a taint takes its first match, not its best");
        }
    }
}

fn is_shorter(a: &Toleration, b: &Toleration) -> bool {
    a.toleration_seconds.is_some_and(|a| b.toleration_seconds.is_none_or(|b| a < b))
}
