//! What a change does to apps, now and in an outage.

use serde::Serialize;

use super::what_if::{Apps, FailureDomain, failure_domains};
use crate::collections::{HashSet, IndexMap};
use crate::diagnostic::phrase::{After, Listed};
use crate::diagnostic::{Key, Ref, Report};
use crate::eval::World;
use crate::model::Workload;
use crate::outage::{Aftermath, AppOutcome, Reach};
use crate::text::Text;

/// One way in which a change affects an app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AppDiff {
    #[serde(rename = "type")]
    pub diff_type: AppDiffType,
    pub app: Ref,
    /// A phrase whose subject is the app.
    pub summary: String,
    /// The clusters, nodes or zones whose loss it is about.
    pub domains: Vec<Text>,
}

/// The kinds of difference for an app, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AppDiffType {
    /// No policy claims it now.
    PolicyLost,
    /// The loss of one cluster, node or zone now takes it down.
    NoLongerSurvives,
    Deleted,
    /// Another policy claims it, or one does at last.
    PolicyChanged,
    /// It is evicted at another time, or not at all: now, or when a target is lost.
    EvictionChanged,
    /// Its replicas are on other clusters, or there are more or fewer.
    ReplicasChanged,
    NowSurvives,
    Added,
}

/// How one app fares on one side.
struct Prospects {
    calm: AppOutcome,
    /// The targets and zones whose loss takes it down.
    fatal: Vec<Text>,
    /// The longest that an eviction takes after the loss of one target.
    failover_seconds: Option<i64>,
    /// Whether the loss of any target touches it.
    is_exposed: bool,
}

fn prospects(world: &World, workloads: &[Workload]) -> IndexMap<Key, Prospects> {
    let mut all = Apps::new(world, workloads, &mut Report::default());
    let calm = all.follow(&mut Aftermath::new(world), Reach::Every, Report::default()).apps;
    let fresh = |calm: AppOutcome| {
        (calm.app.key(), Prospects { calm, fatal: Vec::new(), failover_seconds: None, is_exposed: false })
    };
    let mut apps: IndexMap<_, _> = calm.into_iter().map(fresh).collect();
    for by in [FailureDomain::Target, FailureDomain::Zone].iter().take(if apps.is_empty() { 0 } else { 2 }) {
        for (name, places) in failure_domains(world, by).0 {
            let mut aftermath = all.rehearsal.down(&places);
            for outcome in all.follow(&mut aftermath, Reach::Affected, Report::default()).apps {
                let Some(own) = apps.get_mut(&outcome.app.key()) else { continue };
                let is_zone = *by == FailureDomain::Zone;
                if outcome.is_lost() && !own.calm.is_lost() {
                    own.fatal.push(if is_zone { format!("zone {name}").into() } else { name.clone() });
                }
                if !is_zone {
                    (own.failover_seconds, own.is_exposed) = (own.failover_seconds.max(outcome.after_seconds), true);
                }
            }
        }
    }
    apps
}

/// `borrowed` has, for each side, the objects that it took from the other. Such an app counts as added or deleted,
/// unless that side was given no app at all. It also gives the number of apps.
pub(super) fn compare(
    worlds: [&World; 2],
    workloads: [&[Workload]; 2],
    borrowed: &[HashSet<Key>; 2],
) -> (Vec<AppDiff>, usize) {
    let [mut before, mut after] =
        [(worlds[0], workloads[0]), (worlds[1], workloads[1])].map(|(world, own)| prospects(world, own));
    for (apps, borrowed) in [&mut before, &mut after].into_iter().zip(borrowed) {
        if apps.keys().any(|key| !borrowed.contains(key)) {
            apps.retain(|key, _| !borrowed.contains(key));
        }
    }
    let mut diffs = Vec::new();
    for (key, new) in &after {
        let mut tell = |diff_type, summary, domains| {
            diffs.push(AppDiff { diff_type, app: new.calm.app.clone(), summary, domains })
        };
        match before.get(key) {
            Some(old) => compare_app(old, new, &mut tell),
            None if new.fatal.is_empty() => tell(AppDiffType::Added, "is added".into(), Vec::new()),
            None => {
                let summary = format!("is added, and does not survive the loss of {}", Listed(&new.fatal));
                tell(AppDiffType::Added, summary, new.fatal.clone());
            }
        }
    }
    for (_, old) in before.iter().filter(|(key, _)| !after.contains_key(*key)) {
        let app = old.calm.app.clone();
        diffs.push(AppDiff { diff_type: AppDiffType::Deleted, app, summary: "is deleted".into(), domains: Vec::new() });
    }
    diffs.sort_by_cached_key(|diff| diff.diff_type as i64);
    (diffs, before.len().max(after.len()))
}

fn compare_app(old: &Prospects, new: &Prospects, tell: &mut dyn FnMut(AppDiffType, String, Vec<Text>)) {
    match (&old.calm.policy, &new.calm.policy) {
        (Some(was), None) => {
            return tell(AppDiffType::PolicyLost, format!("loses {was}, and no other policy claims it"), Vec::new());
        }
        (None, Some(is)) => tell(AppDiffType::PolicyChanged, format!("is now claimed by {is}"), Vec::new()),
        (Some(was), Some(is)) if was.key() != is.key() => {
            tell(AppDiffType::PolicyChanged, format!("is claimed by {is}, and no longer by {was}"), Vec::new());
        }
        _ => {}
    }
    let only = |these: &Prospects, those: &Prospects| -> Vec<Text> {
        let others: HashSet<_> = those.fatal.iter().collect();
        these.fatal.iter().filter(|domain| !others.contains(domain)).cloned().collect()
    };
    let (worse, better) = (only(new, old), only(old, new));
    if !worse.is_empty() {
        tell(AppDiffType::NoLongerSurvives, format!("no longer survives the loss of {}", Listed(&worse)), worse);
    } else if !better.is_empty() && new.calm.after.serving > 0 {
        tell(AppDiffType::NowSurvives, format!("now survives the loss of {}", Listed(&better)), better);
    }
    let when = |seconds: Option<i64>| seconds.map_or("never".into(), |seconds| After(seconds).to_string());
    let timing = |was, is| (was != is).then(|| format!("is evicted {} (before: {})", when(is), when(was)));
    let in_outage = timing(old.failover_seconds, new.failover_seconds).filter(|_| old.is_exposed && new.is_exposed);
    let now = timing(old.calm.after_seconds, new.calm.after_seconds);
    if let Some(summary) = now.or(in_outage.map(|summary| format!("when a target is lost, {summary}"))) {
        tell(AppDiffType::EvictionChanged, summary, Vec::new());
    }
    if old.calm.after != new.calm.after && old.calm.after_seconds == new.calm.after_seconds {
        let summary = format!("serves {} (before: {})", split(&new.calm), split(&old.calm));
        tell(AppDiffType::ReplicasChanged, summary, Vec::new());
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
