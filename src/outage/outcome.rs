//! The answer for one app.

use std::collections::BTreeMap;

use serde::Serialize;

use super::object_change::ObjectChange;
use crate::diagnostic::Ref;
use crate::eval::{Unchecked, UncheckedType};
use crate::model::Taint;
use crate::text::Text;

/// What becomes of an app, worst first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// It served, and now nothing of it does.
    Down,
    /// Fewer replicas serve.
    Reduced,
    /// A replacement can land where it is evicted again.
    Unsettled,
    /// As many serve as before, elsewhere.
    Moves,
    #[default]
    Unaffected,
}

/// What an incident does to one app.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AppOutcome {
    /// The top owner of some pods, a bare pod, or what is propagated to clusters.
    pub app: Ref,
    /// The policy that claims it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<Ref>,
    pub outcome: Outcome,
    pub before: AppState,
    /// Once all has settled.
    pub after: AppState,
    pub lowest: Lowest,
    /// Whether some of it serves at every moment. It is not known where that depends on something in `unchecked`. An
    /// app that served nothing before survives, and so does a Job that can go on after a gap.
    #[cfg_attr(test, ts(optional = false))]
    pub survives: Option<bool>,
    /// It is a DaemonSet or a static pod that is lost only with its nodes, and serves on the others. That is no harm.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub goes_with_node: bool,
    /// Pods, or a binding's clusters.
    pub evicted: usize,
    /// From the incident to the last eviction, at the earliest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_seconds: Option<i64>,
    /// The targets that it is evicted from, or no longer serves on.
    pub from: Vec<Text>,
    /// The targets that gain replicas. Unless it is `exact`, these are one way that it can go.
    pub to: Vec<Text>,
    /// Why it is evicted or stays, and why it cannot come back.
    pub reasons: Vec<OutcomeReason>,
    /// False where scores, capacity or a random tie choose the split.
    pub exact: bool,
    /// What could change its outcome, and was not checked.
    pub unchecked: Vec<Unchecked>,
    /// If they were asked for and it needs any, the smallest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedies: Option<Vec<AppRemedy>>,
    /// If no remedy lets it survive: what would have to change, as a phrase.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// In the end, some of its replicas have no target.
    #[serde(skip)]
    pub(crate) has_pending: bool,
}

/// Changes that were seen to help an app, and to harm no other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AppRemedy {
    /// A phrase in the imperative.
    pub summary: String,
    pub changes: Vec<ObjectChange>,
    /// Of the same incident, played again once the changes have been rolled out.
    pub result: RemedyResult,
}

/// What becomes of an app with a remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RemedyResult {
    pub outcome: Outcome,
    pub lowest: Lowest,
    pub survives: Option<bool>,
}

/// The worst moment of an app.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Lowest {
    /// The fewest replicas that serve at any moment from the incident on.
    pub serving: u64,
    /// For at least how long. Noticing a failure and starting a replica come on top. Absent if it does not recover.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<i64>,
}

/// What a platform finds of an app between the incident and the end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passage {
    pub lowest: u64,
    /// Until more than that serve, if they ever do.
    pub seconds: i64,
    /// Something unchecked decides whether it survives.
    pub is_in_doubt: bool,
    pub is_unsettled: bool,
    /// It is a Job, which takes no harm from a gap.
    pub can_pause: bool,
}

impl AppOutcome {
    /// Sets the verdicts from the other fields.
    pub(crate) fn conclude(mut self, passage: Passage) -> Self {
        let (before, after) = (self.before.serving, self.after.serving);
        self.outcome = match (before, after) {
            _ if passage.is_unsettled => Outcome::Unsettled,
            (1.., 0) => Outcome::Down,
            _ if after < before => Outcome::Reduced,
            _ if !self.to.is_empty() => Outcome::Moves,
            _ => Outcome::Unaffected,
        };
        let serving = passage.lowest.min(before).min(after);
        let seconds = if serving == before { Some(0) } else { (after > serving).then_some(passage.seconds) };
        self.lowest = Lowest { serving, seconds };
        let survives = before == 0 || serving > 0 || (passage.can_pause && after > 0 && !passage.is_unsettled);
        self.survives = (!passage.is_in_doubt).then_some(survives);
        self
    }

    /// Its pods could be on any node that allows them, so which nodes those are tells nothing.
    pub(crate) fn is_unlocated(&self) -> bool {
        self.unchecked.iter().any(|own| own.unchecked_type == UncheckedType::Location)
    }

    /// Not surviving is the lowest, and surviving the highest.
    pub(crate) fn survival(&self) -> u8 {
        self.survives.map_or(1, |survives| if survives { 2 } else { 0 })
    }

    /// Of two outcomes of one app, the worse has the lower.
    pub(crate) fn severity(&self) -> impl Ord + use<> {
        (self.after.serving.min(1), self.survival(), self.after.serving, self.outcome, self.lowest.serving)
    }

    /// Whether it is down, reduced or unsettled, or does not surely survive.
    pub fn suffers(&self) -> bool {
        !self.goes_with_node && (self.outcome < Outcome::Moves || self.survives != Some(true))
    }

    /// Whether it served, and nothing of it does afterwards. An unsettled app can be lost too.
    pub fn is_lost(&self) -> bool {
        self.before.serving > 0 && self.after.serving == 0 && !self.goes_with_node
    }
}

/// How much of an app serves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct AppState {
    /// Replicas on targets that are up. A resource without replicas counts one for each cluster.
    pub serving: u64,
    /// A binding's clusters with their replicas, serving or not. A resource without replicas has 0. In an
    /// outage of `what_if_each`, an app that is duplicated on over 32 clusters lists only those in `from` and `to`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Record<string, number>", optional))]
    pub clusters: Option<BTreeMap<Text, u64>>,
}

/// One step towards an app's outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct OutcomeReason {
    #[serde(rename = "type")]
    pub reason_type: ReasonType,
    /// A phrase of one line, whose subject is the app.
    pub summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taint: Option<Taint>,
    /// Such as the volume that ties it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Ref>,
}

impl OutcomeReason {
    pub(crate) fn new(reason_type: ReasonType, summary: String) -> Self {
        Self { reason_type, summary, taint: None, object: None }
    }
}

/// The kinds of reason. An app lists them in the order of events, so the last one tells most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonType {
    /// Nothing of it served before the incident.
    NotRunning,
    Evicted,
    /// A pod of a higher priority takes its place.
    Preempted,
    /// It stays on a target that is down or tainted.
    NotEvicted,
    /// An evicted pod is stuck Terminating.
    Terminating,
    /// Its owner, if it has one, makes no replacement.
    NotReplaced,
    /// No target passes the filters.
    NoFeasibleTarget,
    /// A volume ties it to where it was.
    Volume,
    /// The feasible targets lack the resources.
    NoRoom,
    /// Spread constraints, affinity, anti-affinity or host ports keep a replica out.
    Spread,
    /// It is placed, and does not serve there, or is not known to.
    NotReady,
    /// A replacement can land where it is evicted again.
    EvictionLoop,
    Rescheduled,
}

/// A change that would give a better outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Suggestion {
    pub summary: String,
    /// A manifest to apply.
    pub yaml: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outcome_follows_from_what_serves() {
        let outcome = |before, after, evicted, is_unsettled| {
            let [before, after] = [before, after].map(|serving| AppState { serving, clusters: None });
            let to = vec!["b".into(); usize::min(evicted, after.serving as usize).min(1)];
            AppOutcome { before, after, evicted, to, ..AppOutcome::default() }
                .conclude(Passage { is_unsettled, ..Passage::default() })
                .outcome
        };
        assert_eq!(outcome(2, 0, 0, false), Outcome::Down);
        assert_eq!(outcome(2, 1, 1, false), Outcome::Reduced);
        assert_eq!(outcome(2, 0, 1, true), Outcome::Unsettled);
        assert_eq!(outcome(2, 2, 1, false), Outcome::Moves);
        let state = AppState { serving: 1, clusters: None };
        let nowhere = AppOutcome { before: state.clone(), after: state, evicted: 1, ..AppOutcome::default() };
        assert_eq!(nowhere.conclude(Passage::default()).outcome, Outcome::Unaffected);
        assert_eq!(outcome(0, 0, 1, false), Outcome::Unaffected);
        assert_eq!([outcome(2, 2, 0, false), outcome(0, 0, 0, false)], [Outcome::Unaffected; 2]);
    }
}
