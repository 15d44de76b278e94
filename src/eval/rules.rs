//! One run of the controllers over one cluster or node.

use std::ops::Range;

use serde::Serialize;

use super::built_in::{self, BuiltIn};
use super::ledger::Ledger;
use super::sieve::Sieve;
use crate::index::Index;
use crate::model::{Effect, Machine, Platform, Policy, Taint};
use crate::options::Options;
use crate::order::sort;
use crate::text::Text;

/// What a rule does to a taint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Add,
    Remove,
}

/// The policy or built-in rule behind a change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// A ClusterTaintPolicy.
    Policy { name: Text },
    /// A rule of Karmada or Kubernetes itself, such as `cluster-not-ready` or `node-disk-pressure`.
    BuiltIn { name: Text },
    /// In a fleet's events, a write that set the taints itself: the `caller`'s, or an `observed` one.
    Write { name: Text },
}

/// One difference between the taints before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Change {
    pub action: Action,
    pub taint: Taint,
    pub by: Cause,
}

/// One taint of one policy, by their places.
pub(crate) type PolicyTaint = (usize, usize);

#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub taints: Vec<Taint>,
    pub changes: Vec<Change>,
    /// The taint that made the Cluster API refuse the policies' update.
    pub voided_by: Option<PolicyTaint>,
    /// Pairs of policies whose undefined order decided a taint.
    pub doubts: Vec<[PolicyTaint; 2]>,
}

/// A taint as one rule lists it.
struct Listing {
    taint: Taint,
    by: Cause,
    slot: usize,
    of_policy: Option<PolicyTaint>,
    /// Listings with the same turn may run in either order.
    turn: usize,
    admissible: bool,
    /// Whether a later listing has the same slot and turn.
    contested: bool,
}

/// The policies in running order and the built-in rules, ready to run on any number of clusters and nodes.
pub(crate) struct Rules {
    policies: Vec<Policy>,
    pub options: Options,
    listings: Vec<Listing>,
    /// The listings of each policy.
    ranges: Vec<Range<usize>>,
    built_in: Vec<(Platform, &'static BuiltIn, usize)>,
    /// Numbers each key that a rule lists. A slot is a key and one of the three effects.
    keys: Index,
    ledger: Ledger,
    sieve: Sieve,
    actions: Vec<(usize, Action)>,
}

impl Rules {
    /// Policies go oldest first. Those without a timestamp go last, and ties keep the order given.
    pub fn new(mut policies: Vec<Policy>, options: &Options) -> Self {
        sort(&mut policies, |a, b| a.age().cmp(&b.age()));
        let (listings, ranges, built_in, keys, ledger, sieve, actions) = Default::default();
        let mut rules =
            Self { policies: Vec::new(), options: *options, listings, ranges, built_in, keys, ledger, sieve, actions };
        let mut turn = (None, 0);
        for (number, policy) in policies.iter().enumerate() {
            let first = rules.listings.len();
            if turn.0 != Some(policy.age()) {
                turn = (Some(policy.age()), first);
            }
            for (place, taint) in policy.taints.iter().enumerate() {
                rules.list(
                    taint.clone(),
                    Cause::Policy { name: policy.id.name.clone() },
                    Some((number, place)),
                    turn.1,
                );
            }
            rules.ranges.push(first..rules.listings.len());
        }
        for platform in built_in::PLATFORMS {
            for rule in built_in::of(platform) {
                let listing = rules.listings.len();
                rules.built_in.push((platform, rule, listing));
                rules.list(
                    Taint::new(rule.key, "", rule.effect.clone()),
                    Cause::BuiltIn { name: rule.name.into() },
                    None,
                    listing,
                );
            }
        }
        let mut latest = vec![usize::MAX; rules.keys.len() * Effect::WORDS.len()];
        for number in 0..rules.listings.len() {
            let Some(last) = rules.listings.get(number).and_then(|listing| latest.get_mut(listing.slot)) else { break };
            if let Some((earlier, [listing, ..])) = rules.listings.split_at_mut_checked(number)
                && let Some(earlier) = earlier.get_mut(std::mem::replace(last, number))
            {
                earlier.contested = earlier.turn == listing.turn;
            }
        }
        Self {
            sieve: Sieve::new(&policies),
            policies,
            ledger: Ledger::new(rules.keys.len() * Effect::WORDS.len()),
            ..rules
        }
    }

    fn list(&mut self, taint: Taint, by: Cause, of_policy: Option<PolicyTaint>, turn: usize) {
        let key = match taint.effect {
            Effect::Other(_) => self.keys.number(&taint.identity()).0,
            _ => self.keys.number_text(&taint.key),
        };
        let (slot, admissible) = (slot_of(key, &taint.effect), self.admits(&taint));
        self.listings.push(Listing { taint, by, slot, of_policy, turn, admissible, contested: false });
    }

    /// Whether the Cluster API takes the taint.
    pub fn admits(&self, taint: &Taint) -> bool {
        taint.first_fault().is_none()
            && (taint.effect != Effect::PreferNoSchedule || self.options.allow_prefer_no_schedule)
    }

    pub fn policies(&self) -> &[Policy] {
        &self.policies
    }

    pub fn policy_taint(&self, (policy, taint): PolicyTaint) -> Option<(&Policy, &Taint)> {
        self.policies.get(policy).and_then(|policy| Some((policy, policy.taints.get(taint)?)))
    }

    /// What a restart of the controllers would leave: the policies' one update, and then the built-in taints.
    pub fn run(&mut self, machine: &Machine) -> Run {
        self.open(machine);
        if machine.platform != Platform::Karmada || !self.options.failover {
            return self.close(machine);
        }
        let mut actions = std::mem::take(&mut self.actions);
        self.sieve.sift(&self.policies, machine, &mut actions);
        #[cfg(any(test, fuzzing))]
        crate::oracle::evaluators_agree(&self.policies, machine, &actions);
        for &(number, action) in &actions {
            let Some(&Range { mut start, end }) = self.ranges.get(number) else { continue };
            while start < end {
                self.act(start, action);
                start += 1;
            }
        }
        self.actions = actions;
        // One bad taint in the result voids the whole update, other policies' changes included.
        let mut added = self.ledger.added().filter_map(|(listing, _)| self.listings.get(listing));
        let voided_by = added.find(|listing| !listing.admissible).and_then(|listing| listing.of_policy);
        drop(added);
        if voided_by.is_some() {
            self.open(machine);
        }
        Run { voided_by, ..self.close(machine) }
    }

    /// What the built-in rules alone would leave.
    pub fn run_built_in(&mut self, machine: &Machine) -> Run {
        self.open(machine);
        self.close(machine)
    }

    fn open(&mut self, machine: &Machine) {
        self.ledger.clear();
        for (place, taint) in machine.taints.iter().enumerate() {
            if let Some(slot) =
                self.keys.get_text(&taint.key).and_then(|key| self.ledger.slot(slot_of(key, &taint.effect)))
            {
                slot.carried = Some(place);
            }
        }
    }

    /// Most of what rules do is to remove a taint that is not there, which matters only to a rule of the same turn.
    #[inline(always)]
    fn act(&mut self, number: usize, action: Action) {
        let Some(listing) = self.listings.get(number) else { return };
        if action == Action::Add || listing.contested || self.ledger.is_touched(listing.slot) {
            self.record(number, action);
        }
    }

    #[inline(never)]
    fn record(&mut self, number: usize, action: Action) {
        let Some(listing) = self.listings.get(number) else { return };
        if let Some(slot) = self.ledger.get_mut(listing.slot)
            && let Some((last, last_action)) = slot.last
        {
            let tied = |other: usize| self.listings.get(other).is_some_and(|other| other.turn == listing.turn);
            let other_value =
                |other: usize| self.listings.get(other).is_some_and(|other| other.taint.value != listing.taint.value);
            let rival = slot
                .added_by
                .map(|(adder, _)| adder)
                .filter(|&adder| action == Action::Add && tied(adder) && other_value(adder));
            if tied(last) {
                let opponent = (last_action != action).then_some(last).or(rival);
                slot.doubt = slot.doubt.or(opponent.map(|opponent| [opponent, number]));
            } else if action == Action::Remove || !slot.doubt.is_some_and(|pair| pair.into_iter().any(other_value)) {
                slot.doubt = None;
            }
        }
        self.ledger.act(listing.slot, number, action);
    }

    fn close(&mut self, machine: &Machine) -> Run {
        for place in 0..self.built_in.len() {
            let Some(&(_, rule, listing)) = self.built_in.get(place).filter(|row| row.0 == machine.platform) else {
                continue;
            };
            let Some(action) = rule.action(machine) else { continue };
            if action == Action::Add && rule.is_swapped_in(machine) {
                self.act(listing, Action::Remove);
            }
            self.act(listing, action);
        }
        self.outcome(machine)
    }

    /// A taint that was removed and added again with its value is no change, though it has a new time.
    fn outcome(&self, machine: &Machine) -> Run {
        let mut run = Run::default();
        let listed = |listing: usize| self.listings.get(listing);
        for taint in &machine.taints {
            let slot = self.keys.get_text(&taint.key).and_then(|key| self.ledger.get(slot_of(key, &taint.effect)));
            let again =
                slot.and_then(|slot| listed(slot.added_by?.0)).is_some_and(|again| again.taint.value == taint.value);
            match slot.and_then(|slot| listed(slot.removed_by?)) {
                None => run.taints.push(taint.clone()),
                Some(_) if again => {}
                Some(remover) => {
                    run.changes.push(Change { action: Action::Remove, taint: taint.clone(), by: remover.by.clone() })
                }
            }
        }
        for (listing, slot) in self.ledger.added() {
            let Some(adder) = listed(listing) else { continue };
            let taint = Taint { time_added: Some(self.options.now), ..adder.taint.clone() };
            if slot.carried.and_then(|place| machine.taints.get(place)).is_none_or(|before| before.value != taint.value)
            {
                run.changes.push(Change { action: Action::Add, taint: taint.clone(), by: adder.by.clone() });
            }
            run.taints.push(taint);
        }
        for [first, second] in self.ledger.touched().filter_map(|slot| slot.doubt) {
            if let [Some(first), Some(second)] = [first, second].map(|listing| listed(listing)?.of_policy) {
                run.doubts.push([first, second]);
            }
        }
        run
    }
}

fn slot_of(key: usize, effect: &Effect) -> usize {
    let effect = match effect {
        Effect::NoSchedule | Effect::Other(_) => 0,
        Effect::PreferNoSchedule => 1,
        Effect::NoExecute => 2,
    };
    key * Effect::WORDS.len() + effect
}
