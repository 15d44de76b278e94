//! Whether a change helps one app, and whether it harms another.

use crate::collections::HashMap;
use crate::diagnostic::{Key, Ref};
use crate::outage::{AppOutcome, DrainedNode, LeftPod, Outcome, ReasonType};

/// The answer for one incident, with or without some changes.
pub(super) struct Standing<'a> {
    pub apps: HashMap<Key, &'a AppOutcome>,
    /// How the apps stand that the incident does not touch.
    pub calm: &'a HashMap<Key, AppOutcome>,
    pub drain: &'a [DrainedNode],
}

/// The pods of an app that keep a node from being drained.
pub(super) fn left_of<'d>(drain: &'d [DrainedNode], app: &Ref) -> Vec<&'d LeftPod> {
    drain.iter().flat_map(|node| &node.left).filter(|pod| pod.app == *app).collect()
}

impl<'a> Standing<'a> {
    pub fn new(apps: &'a [AppOutcome], calm: &'a HashMap<Key, AppOutcome>, drain: &'a [DrainedNode]) -> Self {
        Self { apps: apps.iter().map(|own| (own.app.key(), own)).collect(), calm, drain }
    }

    pub fn of(&self, app: &Key) -> Option<&'a AppOutcome> {
        self.apps.get(app).copied().or(self.calm.get(app))
    }

    fn drained(&self) -> usize {
        self.drain.iter().filter(|node| node.is_surely_drained()).count()
    }

    /// The app's new outcome, if all its replicas run to begin with and it is better off than `before`.
    pub fn improves(&self, before: &Self, app: &Key) -> Option<&'a AppOutcome> {
        let (old, new) = (before.of(app)?, self.of(app)?);
        let is_short = |own: &AppOutcome| own.has_pending || own.outcome < Outcome::Moves;
        let survives = |own: &AppOutcome| own.survives == Some(true) && own.before.serving > 0;
        let [was_left, is_left] = [before, self].map(|own| !left_of(own.drain, &old.app).is_empty());
        let is_running = new.before.serving >= old.before.serving
            && new.reasons.iter().all(|own| own.reason_type != ReasonType::NotRunning);
        let is_briefer =
            old.lowest.serving == 0 && old.lowest.seconds.zip(new.lowest.seconds).is_some_and(|(old, new)| new < old);
        let is_mended = (is_short(old) && !is_short(new)) || (is_briefer && !is_short(new));
        let is_better = was_left || (survives(new) && !survives(old)) || (is_mended && survives(new) >= survives(old));
        (is_running && is_better && !is_left && !new.is_lost()).then_some(new)
    }

    /// What is worse than `before`, apart from the apps that were changed, as a phrase.
    pub fn harm(&self, before: &Self, is_changed: &dyn Fn(&Key) -> bool) -> Option<String> {
        let others = self.apps.iter().filter(|(key, _)| !is_changed(key));
        let gain =
            |(key, new): (&Key, &&AppOutcome)| Some(new.after.serving as i64 - before.of(key)?.after.serving as i64);
        // Which of some rivals is left a pod short is chance, so for those it counts how many pods serve in all.
        let is_zero_sum = others.filter_map(gain).sum::<i64>() >= 0;
        let is_worse = |(key, new): &(&Key, &&AppOutcome)| {
            let is_worse_than = |old: &AppOutcome| {
                let is_chance = is_zero_sum && !new.exact && new.survival() >= old.survival() && !new.is_lost();
                new.before.serving < old.before.serving
                    || (new.suffers() && new.severity() < old.severity() && !is_chance)
            };
            !is_changed(key) && before.of(key).is_some_and(is_worse_than)
        };
        let victim = self.apps.iter().filter(is_worse).min_by_key(|(key, _)| *key);
        let held_up = || (self.drained() < before.drained()).then(|| "the drain would get less far".into());
        victim.map(|(_, own)| format!("{} would fare worse", own.app)).or_else(held_up)
    }
}
