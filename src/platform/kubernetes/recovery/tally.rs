//! What has happened to one app, and how that is put into words.

use super::cluster::Cluster;
use crate::collections::IndexMap;
use crate::diagnostic::Ref;
use crate::model::Taint;
use crate::outage::{AppOutcome, AppState, Outcome, OutcomeReason, Reach, ReasonType, Unchecked, UncheckedType};
use crate::text::Text;

/// A pod that is evicted by a taint that its node gets only in its turn.
pub(super) struct Turn {
    pub zone: usize,
    pub node: usize,
    pub interval: i64,
    pub seconds: i64,
}

#[derive(Default)]
pub(super) struct Tally {
    pub before: u64,
    pub after: u64,
    pub evicted: usize,
    pub seconds: Option<i64>,
    pub turns: Vec<Turn>,
    pub from: Vec<usize>,
    pub to: Vec<usize>,
    pub is_inexact: bool,
    pub is_unsettled: bool,
    /// It is down only if its one pod runs where that is assumed.
    pub may_be_spared: bool,
    /// Nobody reads its words, so the commonest are not worked out.
    pub is_quiet: bool,
    /// By the phrase that follows `has 2 pods`, each with its number of pods.
    reasons: IndexMap<Text, (OutcomeReason, usize)>,
    unchecked: Vec<Unchecked>,
}

impl Tally {
    pub fn new(reach: Reach) -> Self {
        Self { is_quiet: reach == Reach::Verdicts, ..Self::default() }
    }

    /// Counts one more pod of which the phrase is true.
    pub fn tell(&mut self, reason_type: ReasonType, phrase: &str) -> &mut OutcomeReason {
        self.tell_of_many(reason_type, phrase, 1)
    }

    pub fn tell_of_many(&mut self, reason_type: ReasonType, phrase: &str, pods: usize) -> &mut OutcomeReason {
        let fresh = || (OutcomeReason::new(reason_type, String::new()), 0);
        let known = self.reasons.get_key_value(phrase).map(|(known, _)| known.clone());
        let (reason, count) = self.reasons.entry(known.unwrap_or_else(|| phrase.into())).or_insert_with(fresh);
        *count = count.saturating_add(pods);
        reason
    }

    pub fn tell_of_taint(&mut self, reason_type: ReasonType, phrase: &str, taint: &Taint) {
        self.tell(reason_type, phrase).taint = Some(taint.untimed());
    }

    pub fn add_unchecked(&mut self, unchecked: &Unchecked) {
        if !self.unchecked.contains(unchecked) {
            self.unchecked.push(unchecked.clone());
        }
    }

    pub fn leave_unchecked(&mut self, unchecked_type: UncheckedType, summary: &str) {
        if !self.is_quiet && self.unchecked.iter().all(|known| known.summary != summary) {
            self.unchecked.push(Unchecked::new(unchecked_type, summary));
        }
    }

    /// Leaves something unchecked that also keeps the outcome from being exact.
    pub fn doubt(&mut self, unchecked_type: UncheckedType, summary: &str) {
        self.leave_unchecked(unchecked_type, summary);
        self.is_inexact = true;
    }

    /// The nodes of a zone are tainted in no known order, so at the earliest the app's own come first.
    fn last_eviction(&mut self) -> Option<i64> {
        self.turns.sort_by_cached_key(|turn| turn.node);
        self.turns.sort_by_cached_key(|turn| turn.zone);
        let in_zone = |turns: &[Turn]| {
            let earlier_nodes = turns.chunk_by(|a, b| a.node == b.node).skip(1).count() as i64;
            turns.iter().map(|turn| turn.seconds.saturating_add(earlier_nodes * turn.interval)).min()
        };
        self.turns.chunk_by(|a, b| a.zone == b.zone).map(in_zone).fold(self.seconds, Option::max)
    }

    pub fn finish(mut self, app: &Ref, cluster: &Cluster) -> AppOutcome {
        let after_seconds = self.last_eviction();
        let [from, to] = [self.from, self.to].map(|mut nodes| {
            nodes.sort_unstable();
            nodes.dedup();
            nodes.into_iter().filter_map(|node| Some(cluster.nodes.get(node)?.target.name.clone())).collect()
        });
        let mut reasons = Vec::new();
        if self.before == 0 {
            reasons.push(OutcomeReason::new(ReasonType::NotRunning, "had no pod serving before".into()));
        }
        for (phrase, (reason, count)) in self.reasons {
            let summary = format!("has {count} pod{} {phrase}", if count == 1 { "" } else { "s" });
            reasons.push(OutcomeReason { summary, ..reason });
        }
        // What went wrong tells more than what was replaced.
        reasons.sort_by_cached_key(|reason| match reason.reason_type {
            ReasonType::Rescheduled => ReasonType::Evicted as usize * 2 + 1,
            other => other as usize * 2,
        });
        let [before, after] = [self.before, self.after].map(|serving| AppState { serving, clusters: None });
        let mut outcome = AppOutcome {
            app: app.clone(),
            before,
            after,
            evicted: self.evicted,
            after_seconds,
            from,
            to,
            reasons,
            exact: !self.is_inexact,
            unchecked: self.unchecked,
            ..AppOutcome::default()
        }
        .conclude(self.is_unsettled);
        if self.may_be_spared && outcome.outcome == Outcome::Down {
            outcome.outcome = Outcome::Reduced;
        }
        outcome
    }
}
