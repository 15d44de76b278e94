//! The ways in which one app differs between two sides, and whether each is harm.

use serde::Serialize;

use super::prospects::{Loss, Prospects, Risk};
use crate::diagnostic::Ref;
use crate::diagnostic::phrase::{After, Listed};
use crate::outage::{AppOutcome, Outcome};
use crate::text::Text;

/// One way in which a change affects an app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AppDiff {
    #[serde(rename = "type")]
    pub diff_type: AppDiffType,
    pub verdict: ChangeVerdict,
    pub app: Ref,
    /// A phrase whose subject is the app.
    pub summary: String,
    /// The clusters, nodes or zones whose loss or drain it is about.
    pub domains: Vec<Text>,
}

/// What a change amounts to, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChangeVerdict {
    Worse,
    /// The input does not show what it does.
    NotCompared,
    Better,
    Neutral,
    /// Nothing differs.
    Same,
}

/// The kinds of difference for an app, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AppDiffType {
    /// The change itself leaves nothing of it serving.
    Down,
    /// No cluster or node allows it now.
    Stranded,
    /// No policy claims it now.
    PolicyLost,
    /// The loss of one cluster, node or zone now interrupts it or may, or takes it down where it used to recover.
    NoLongerSurvives,
    /// It used to move off a lost cluster, node or zone, and now comes back with fewer replicas, or never settles.
    NoLongerRecovers,
    /// It now keeps a node from being drained.
    BlocksDrain,
    /// It no longer keeps its replicas apart, or no longer prefers to.
    SpreadDropped,
    /// No budget keeps one of its replicas running through a drain now.
    BudgetDropped,
    Deleted,
    /// Another policy claims it, or one does at last.
    PolicyChanged,
    /// It is evicted at another time, or not at all: now, or when a target is lost.
    EvictionChanged,
    /// Its replicas are on other clusters, or there are more or fewer.
    ReplicasChanged,
    NowSurvives,
    /// A loss that used to take it down now only interrupts it, or may.
    NowRecovers,
    /// It used to keep a node from being drained.
    AllowsDrain,
    Added,
}

impl AppDiff {
    /// With the verdict that its type has as a rule.
    pub(super) fn new(diff_type: AppDiffType, app: &Ref, summary: String) -> Self {
        let verdict = match diff_type {
            _ if diff_type < AppDiffType::Deleted => ChangeVerdict::Worse,
            AppDiffType::NowSurvives | AppDiffType::NowRecovers | AppDiffType::AllowsDrain => ChangeVerdict::Better,
            _ => ChangeVerdict::Neutral,
        };
        Self { diff_type, verdict, app: app.clone(), summary, domains: Vec::new() }
    }
}

/// Such as `is evicted at once (before: after 5 minutes)`.
pub(super) fn retimed([was, is]: [Option<i64>; 2]) -> String {
    let when = |seconds: Option<i64>| seconds.map_or("never".into(), |seconds| After(seconds).to_string());
    format!("is evicted {} (before: {})", when(is), when(was))
}

/// Adds the differences of one app to a list.
pub(super) struct AppChange<'c> {
    pub new: &'c Prospects,
    pub diffs: &'c mut Vec<AppDiff>,
}

impl AppChange<'_> {
    fn tell(&mut self, diff_type: AppDiffType, summary: String, domains: Vec<Text>) {
        self.diffs.push(AppDiff { domains, ..AppDiff::new(diff_type, &self.new.calm.app, summary) });
    }

    /// Gives the difference that was told last another verdict than its type has.
    fn judge(&mut self, verdict: ChangeVerdict) {
        self.diffs.last_mut().into_iter().for_each(|last| last.verdict = verdict);
    }

    /// The phrase with the last of the app's reasons, which tells most.
    fn explained(&self, phrase: &str) -> String {
        self.new.calm.reasons.last().map_or(phrase.into(), |reason| format!("{phrase}: it {}", reason.summary))
    }

    pub fn added(mut self) {
        let Prospects { calm, losses, .. } = self.new;
        let fatal: Vec<_> = losses.iter().filter(|own| own.1.risk > Risk::None).map(|own| own.0.clone()).collect();
        self.drains(None);
        if calm.has_pending && self.new.calm.is_unlocated() {
            let summary = self.explained("is added, and does not fit");
            self.tell(AppDiffType::Added, summary, Vec::new());
            self.judge(ChangeVerdict::Worse);
        } else if fatal.is_empty() {
            self.tell(AppDiffType::Added, "is added".into(), fatal);
        } else {
            let summary = format!("is added, and does not survive the loss of {}", Listed(&fatal));
            self.tell(AppDiffType::Added, summary, fatal);
        }
    }

    pub fn since(mut self, old: &Prospects) {
        let (was, is) = (&old.calm, &self.new.calm);
        if let (Some(policy), None) = (&was.policy, &is.policy) {
            self.tell(AppDiffType::PolicyLost, format!("loses {policy}, and no other policy claims it"), Vec::new());
            return;
        } else if was.after.serving > 0 && is.after.serving == 0 {
            let is_idle = is.before.serving == 0 && !is.has_pending && is.reasons.len() < 2 && is.policy.is_none();
            let summary = if is_idle { "is scaled to 0".into() } else { self.explained("is down") };
            self.tell(AppDiffType::Down, summary, Vec::new());
            return;
        }
        self.drains(Some(old));
        self.policy(was);
        if was.after.serving > 0 {
            self.survival(old);
            self.recovery(old);
        }
        self.timing(old);
        self.replicas(was);
    }

    fn policy(&mut self, was: &AppOutcome) {
        let summary = match (&was.policy, &self.new.calm.policy) {
            (None, Some(is)) => format!("is now claimed by {is}"),
            (Some(was), Some(is)) if was.key() != is.key() => format!("is claimed by {is}, and no longer by {was}"),
            _ => return,
        };
        self.tell(AppDiffType::PolicyChanged, summary, Vec::new());
    }

    fn drains(&mut self, old: Option<&Prospects>) {
        let new = self.new;
        let only = |these: &Prospects, others: Option<&Prospects>| -> Vec<Text> {
            let is_in = |others: &Prospects, node| {
                others.blocked.contains_key(node) || (these.calm.is_unlocated() && !others.blocked.is_empty())
            };
            these.blocked.keys().filter(|node| !others.is_some_and(|others| is_in(others, *node))).cloned().collect()
        };
        let (blocked, freed) = (only(new, old), old.map_or(Vec::new(), |old| only(old, Some(new))));
        if let Some(why) = blocked.first().and_then(|node| new.blocked.get(node)) {
            let summary = format!("now keeps {} from being drained: a pod {why}", Listed(&blocked));
            let has_moved = blocked.len() <= freed.len();
            self.tell(AppDiffType::BlocksDrain, summary, blocked);
            has_moved.then(|| self.judge(ChangeVerdict::Neutral));
        } else if !freed.is_empty() {
            self.tell(
                AppDiffType::AllowsDrain,
                format!("no longer keeps {} from being drained", Listed(&freed)),
                freed,
            );
        }
    }

    fn survival(&mut self, old: &Prospects) {
        let new = self.new;
        let riskier = |these: &Prospects, others: &Prospects| -> Vec<Text> {
            let [of_target, of_zone] = [false, true].map(|of_zone| others.worst_risk(of_zone));
            let is_riskier = |(domain, loss): &(&Text, &Loss)| {
                let worst = if loss.is_of_zone { of_zone } else { of_target };
                loss.risk > if these.calm.is_unlocated() { worst } else { others.risk(domain) }
            };
            these.losses.iter().filter(is_riskier).map(|(domain, _)| domain.clone()).collect()
        };
        let (worse, mut better) = (riskier(new, old), riskier(old, new));
        if old.calm.survives == Some(true) && new.calm.survives != Some(true) {
            let summary = self.explained("is interrupted by the change itself");
            self.tell(AppDiffType::NoLongerSurvives, summary, Vec::new());
        } else if !worse.is_empty() {
            let was_interrupted = worse.iter().all(|domain| old.risk(domain) == Risk::Gap);
            let ending = if was_interrupted { ", even after a gap" } else { "" };
            let summary = format!("no longer survives the loss of {}{ending}", Listed(&worse));
            // It has moved from one single point of failure to another.
            let has_moved = worse.len() <= better.len()
                && [false, true].into_iter().all(|of_zone| new.worst_risk(of_zone) <= old.worst_risk(of_zone));
            self.tell(AppDiffType::NoLongerSurvives, summary, worse);
            has_moved.then(|| self.judge(ChangeVerdict::Neutral));
        } else if better.iter().any(|domain| new.risk(domain) == Risk::None) {
            better.retain(|domain| new.risk(domain) == Risk::None);
            self.tell(AppDiffType::NowSurvives, format!("now survives the loss of {}", Listed(&better)), better);
        } else if !better.is_empty() {
            let summary = format!("now recovers from the loss of {}, after a gap", Listed(&better));
            self.tell(AppDiffType::NowRecovers, summary, better);
        }
    }

    /// With more replicas, it may lose some and still serve as many as it did. A spread that saves it from a gap, and
    /// keeps a replacement out of the other zones for that, is no harm.
    fn recovery(&mut self, old: &Prospects) {
        let is_reduced = |(domain, is): &(&Text, &Loss)| {
            old.losses.get(*domain).is_some_and(|was| {
                was.outcome == Outcome::Moves
                    && is.risk >= was.risk
                    && (is.outcome == Outcome::Unsettled
                        || (is.outcome == Outcome::Reduced && is.serving < was.serving))
            })
        };
        let reduced: Vec<Text> = self.new.losses.iter().filter(is_reduced).map(|own| own.0.clone()).collect();
        if !reduced.is_empty() {
            let summary = format!("no longer recovers in full from the loss of {}", Listed(&reduced));
            self.tell(AppDiffType::NoLongerRecovers, summary, reduced);
        }
    }

    fn timing(&mut self, old: &Prospects) {
        let (new, now) = (self.new, [old.calm.after_seconds, self.new.calm.after_seconds]);
        let times = |domain| Some([old.losses.get(domain)?.after_seconds, new.losses.get(domain)?.after_seconds]);
        let changed =
            || new.losses.keys().filter_map(|domain| Some((domain, times(domain).filter(|own| own[0] != own[1])?)));
        if now[0] != now[1] {
            self.tell(AppDiffType::EvictionChanged, retimed(now), Vec::new());
        } else if let Some((_, first)) = changed().next() {
            let domains = changed().filter(|(_, own)| *own == first).map(|(domain, _)| domain.clone()).collect();
            self.tell(AppDiffType::EvictionChanged, format!("when a target is lost, {}", retimed(first)), domains);
        }
    }

    /// Fewer are harm only if one is left, or if it is not by choice.
    fn replicas(&mut self, was: &AppOutcome) {
        let is = &self.new.calm;
        let is_short = is.has_pending && (!was.has_pending || is.after.serving < was.after.serving);
        let is_reduced = is.outcome == Outcome::Reduced && is.after.serving < was.after.serving;
        if !is_short && !is_reduced && (was.after == is.after || was.after_seconds != is.after_seconds) {
            return;
        }
        let clusters = |app: &AppOutcome| app.after.clusters.iter().flatten().count();
        let verdict = match (was.after.serving, is.after.serving) {
            _ if is_short || is_reduced => ChangeVerdict::Worse,
            (2.., 1) => ChangeVerdict::Worse,
            (old, new) if new < old && clusters(is) < clusters(was) => ChangeVerdict::Worse,
            (old @ ..=1, new) if new > old => ChangeVerdict::Better,
            _ => ChangeVerdict::Neutral,
        };
        let summary = format!("serves {} (before: {})", split(is), split(was));
        let summary = if is_short { self.explained(&summary) } else { summary };
        self.tell(AppDiffType::ReplicasChanged, summary, Vec::new());
        self.judge(verdict);
    }
}

/// Such as `6 on a, b`.
fn split(app: &AppOutcome) -> String {
    let share = |(name, replicas): (&Text, &u64)| {
        if *replicas == 0 { name.clone() } else { format!("{name} ×{replicas}").into() }
    };
    let clusters: Vec<Text> = app.after.clusters.iter().flatten().map(share).collect();
    format!("{}{}{}", app.after.serving, if clusters.is_empty() { "" } else { " on " }, Listed(&clusters))
}
