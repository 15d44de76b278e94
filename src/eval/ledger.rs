//! One cluster's or node's taints while the rules work on them.
//!
//! Taints that are the same share a slot, so adding or removing one searches nothing.

use super::Action;

/// A taint as one rule lists it, by its place in `Rules::listings`.
pub(super) type Listing = usize;

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// Its place among the taints that were there before.
    pub carried: Option<usize>,
    /// What first removed the taint that was there before.
    pub removed_by: Option<Listing>,
    /// What added the taint that is there now, and its place in `Ledger::appended`.
    pub added_by: Option<(Listing, usize)>,
    /// The last rule to act.
    pub last: Option<(Listing, Action)>,
    /// Two rules whose undefined order decides what the slot holds.
    pub doubt: Option<[Listing; 2]>,
}

#[derive(Default)]
pub(super) struct Ledger {
    slots: Vec<Slot>,
    touched: Vec<usize>,
    appended: Vec<usize>,
}

impl Ledger {
    pub fn new(slots: usize) -> Self {
        Self { slots: vec![Slot::default(); slots], ..Self::default() }
    }

    pub fn clear(&mut self) {
        for slot in self.touched.drain(..) {
            if let Some(slot) = self.slots.get_mut(slot) {
                *slot = Slot::default();
            }
        }
        self.appended.clear();
    }

    #[inline]
    pub fn slot(&mut self, number: usize) -> Option<&mut Slot> {
        let slot = self.slots.get_mut(number)?;
        if slot.carried.is_none() && slot.last.is_none() {
            self.touched.push(number);
        }
        Some(slot)
    }

    /// A taint that is already there keeps its value and its time.
    #[inline]
    pub fn act(&mut self, number: usize, listing: Listing, action: Action) {
        let next = self.appended.len();
        let Some(slot) = self.slot(number) else { return };
        slot.last = Some((listing, action));
        if action == Action::Remove {
            slot.added_by = None;
            slot.removed_by = slot.removed_by.or(slot.carried.map(|_| listing));
        } else if slot.added_by.is_none() && (slot.carried.is_none() || slot.removed_by.is_some()) {
            slot.added_by = Some((listing, next));
            self.appended.push(number);
        }
    }

    #[inline(always)]
    pub fn is_touched(&self, number: usize) -> bool {
        matches!(self.slots.get(number), Some(slot) if slot.carried.is_some() || slot.last.is_some())
    }

    pub fn get(&self, number: usize) -> Option<&Slot> {
        self.slots.get(number)
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut Slot> {
        self.slots.get_mut(number)
    }

    pub fn touched(&self) -> impl Iterator<Item = &Slot> {
        self.touched.iter().filter_map(|&number| self.slots.get(number))
    }

    /// The taints that were added and are still there, in the order of their adding.
    pub fn added(&self) -> impl Iterator<Item = (Listing, &Slot)> {
        self.appended.iter().enumerate().filter_map(|(place, &number)| {
            let slot = self.slots.get(number)?;
            slot.added_by.filter(|(_, when)| *when == place).map(|(listing, _)| (listing, slot))
        })
    }
}
