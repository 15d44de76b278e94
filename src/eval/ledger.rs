//! One target's taints while rules add and remove them in turn.
//!
//! Each rule lists its taints once. Taints that are the same share a slot, so adding or removing one searches nothing.

use super::{Cause, Change, Reconciled};
use crate::collections::HashMap;
use crate::model::{Action, Taint, Target};
use crate::text::Text;
use crate::time::Instant;

/// A taint as one rule lists it. They are numbered in the order of their listing.
#[derive(Clone)]
struct Listing {
    taint: Taint,
    by: Cause,
    slot: usize,
    /// Listings with the same turn may run in either order.
    turn: usize,
    /// Whether a later listing has the same slot and turn.
    contested: bool,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Its place among the taints that were there before.
    carried: Option<usize>,
    /// The listing that first removed the taint that was there before.
    removed_by: Option<usize>,
    /// The listing that added the taint that is there now, and its place in `Ledger::appended`.
    added_by: Option<(usize, usize)>,
    /// The last listing to act.
    last: Option<(usize, Action)>,
    /// Two listings whose undefined order decides what the slot holds.
    doubt: Option<[usize; 2]>,
}

impl Slot {
    fn is_touched(&self) -> bool {
        self.carried.is_some() || self.last.is_some()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    listings: Vec<Listing>,
    /// For each key, the latest listing of each effect.
    latest: HashMap<Text, Vec<usize>>,
    slots: Vec<Slot>,
    touched: Vec<usize>,
    appended: Vec<usize>,
}

impl Ledger {
    /// The number that the next listing gets.
    pub fn len(&self) -> usize {
        self.listings.len()
    }

    pub fn list(&mut self, taint: Taint, by: Cause, turn: usize) {
        let (number, mut slot) = (self.len(), self.slots.len());
        let earlier = self.latest_of(&taint);
        match earlier.and_then(|earlier| self.listings.get_mut(earlier)) {
            Some(earlier) => (slot, earlier.contested) = (earlier.slot, earlier.turn == turn),
            None => self.slots.push(Slot::default()),
        }
        let latest = self.latest.entry(taint.key.clone()).or_default();
        latest.retain(|&other| Some(other) != earlier);
        latest.push(number);
        self.listings.push(Listing { taint, by, slot, turn, contested: false });
    }

    fn latest_of(&self, taint: &Taint) -> Option<usize> {
        let has_effect =
            |number: &usize| self.listings.get(*number).is_some_and(|own| own.taint.effect == taint.effect);
        self.latest.get(&taint.key)?.iter().copied().find(has_effect)
    }

    fn slot_of(&self, taint: &Taint) -> Option<usize> {
        Some(self.listings.get(self.latest_of(taint)?)?.slot)
    }

    /// Starts again from the taints that the target carries.
    pub fn open(&mut self, target: &Target) {
        for number in self.touched.drain(..) {
            self.slots.get_mut(number).into_iter().for_each(|slot| *slot = Slot::default());
        }
        self.appended.clear();
        for (place, taint) in target.taints.iter().enumerate() {
            let Some(number) = self.slot_of(taint) else { continue };
            self.slots.get_mut(number).into_iter().for_each(|slot| slot.carried = Some(place));
            self.touched.push(number);
        }
    }

    /// Most of what rules do is to remove a taint that is not there, which matters only to a rule of the same turn.
    #[inline(always)]
    pub fn act(&mut self, number: usize, action: Action) {
        let Some(listing) = self.listings.get(number) else { return };
        if action == Action::Add || listing.contested || self.slots.get(listing.slot).is_some_and(Slot::is_touched) {
            self.record(number, action);
        }
    }

    /// A taint that is already there keeps its value and its time.
    #[inline(never)]
    fn record(&mut self, number: usize, action: Action) -> Option<()> {
        let listing = self.listings.get(number)?;
        let slot = self.slots.get_mut(listing.slot)?;
        if !slot.is_touched() {
            self.touched.push(listing.slot);
        }
        slot.doubt = doubt(&self.listings, slot, number, action);
        slot.last = Some((number, action));
        if action == Action::Remove {
            slot.added_by = None;
            slot.removed_by = slot.removed_by.or(slot.carried.map(|_| number));
        } else if slot.added_by.is_none() && (slot.carried.is_none() || slot.removed_by.is_some()) {
            slot.added_by = Some((number, self.appended.len()));
            self.appended.push(listing.slot);
        }
        Some(())
    }

    /// The listings whose taints were added and are still there, in the order of their adding.
    pub fn added(&self) -> impl Iterator<Item = usize> {
        self.appended.iter().enumerate().filter_map(|(place, &slot)| {
            self.slots.get(slot)?.added_by.filter(|(_, when)| *when == place).map(|(listing, _)| listing)
        })
    }

    /// The pairs of listings whose undefined order decided a taint.
    pub fn doubts(&self) -> impl Iterator<Item = [usize; 2]> {
        self.touched.iter().filter_map(|&slot| self.slots.get(slot)?.doubt)
    }

    /// A taint that was removed and added again with its value is no change, though it has a new time.
    pub fn close(&self, target: &Target, time_added: Option<Instant>) -> Reconciled {
        let mut run = Reconciled::default();
        let listed = |number: usize| self.listings.get(number);
        for taint in &target.taints {
            let slot = self.slot_of(taint).and_then(|number| self.slots.get(number));
            let again = slot.and_then(|slot| listed(slot.added_by?.0));
            match slot.and_then(|slot| listed(slot.removed_by?)) {
                None => run.taints.push(taint.clone()),
                Some(_) if again.is_some_and(|again| again.taint.value == taint.value) => {}
                Some(remover) => {
                    run.changes.push(Change { action: Action::Remove, taint: taint.clone(), by: remover.by.clone() });
                }
            }
        }
        for adder in self.added().filter_map(listed) {
            let taint = Taint { time_added: time_added.or(adder.taint.time_added), ..adder.taint.clone() };
            let before = self.slots.get(adder.slot).and_then(|slot| target.taints.get(slot.carried?));
            if before.is_none_or(|before| before.value != taint.value) {
                run.changes.push(Change { action: Action::Add, taint: taint.clone(), by: adder.by.clone() });
            }
            run.taints.push(taint);
        }
        run
    }
}

/// The slot's doubt once that listing has acted. A later turn settles a doubt, unless it leaves a doubtful value.
fn doubt(listings: &[Listing], slot: &Slot, number: usize, action: Action) -> Option<[usize; 2]> {
    let (listing, (last, last_action)) = (listings.get(number)?, slot.last?);
    let tied = |other: usize| listings.get(other).is_some_and(|other| other.turn == listing.turn);
    let other_value = |other: usize| listings.get(other).is_some_and(|other| other.taint.value != listing.taint.value);
    if !tied(last) {
        return slot.doubt.filter(|pair| action == Action::Add && pair.iter().copied().any(other_value));
    }
    let adder = slot.added_by.map(|(adder, _)| adder);
    let rival = adder.filter(|&adder| action == Action::Add && tied(adder) && other_value(adder));
    slot.doubt.or((last_action != action).then_some(last).or(rival).map(|opponent| [opponent, number]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Effect;

    /// Lists `k` with each value in each turn, and has each act on a target that carries `k=old`.
    fn run(rules: &[(&str, usize, Action)]) -> (Vec<String>, usize, usize) {
        let mut ledger = Ledger::default();
        for &(value, turn, _) in rules {
            ledger.list(Taint::new("k", value, Effect::NoSchedule), Cause::Policy { name: value.into() }, turn);
        }
        let target = Target { taints: vec![Taint::new("k", "old", Effect::NoSchedule)], ..Target::default() };
        ledger.open(&target);
        rules.iter().enumerate().for_each(|(number, rule)| ledger.act(number, rule.2));
        let run = ledger.close(&target, None);
        (run.taints.iter().map(|taint| taint.value().into()).collect(), run.changes.len(), ledger.doubts().count())
    }

    #[test]
    fn a_taint_that_is_there_keeps_its_value() {
        assert_eq!(run(&[("new", 0, Action::Add)]), (vec!["old".into()], 0, 0));
    }

    #[test]
    fn removing_and_adding_again_is_a_change_only_with_another_value() {
        assert_eq!(run(&[("", 0, Action::Remove), ("old", 1, Action::Add)]), (vec!["old".into()], 0, 0));
        assert_eq!(run(&[("", 0, Action::Remove), ("new", 1, Action::Add)]), (vec!["new".into()], 2, 0));
    }

    #[test]
    fn a_tie_is_in_doubt_until_a_later_turn_settles_it() {
        let tie = [("", 0, Action::Add), ("", 0, Action::Remove)];
        assert_eq!(run(&tie).2, 1);
        assert_eq!(run(&[tie[0], tie[1], ("", 1, Action::Remove)]).2, 0);
    }
}
