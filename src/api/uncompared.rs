//! The parts of a change whose effect the input does not show.

use serde::Serialize;

use super::apps::left_out;
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::{Diagnostic, Key, Ref, Severity};
use crate::eval::World;
use crate::model::Workload;
use crate::outage::AppOutcome;
use crate::position::Origin;
use crate::read::Source;

/// A part of a change that was not compared, and so may be harm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Uncompared {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub app: Option<Ref>,
    /// A phrase whose subject is the app, or with no app, a clause.
    pub summary: String,
}

impl Uncompared {
    pub(super) fn of(app: &Ref, summary: impl Into<String>) -> Self {
        Self { app: Some(app.clone()), summary: summary.into() }
    }

    pub(super) fn general(summary: impl Into<String>) -> Self {
        Self { app: None, summary: summary.into() }
    }
}

/// An object with an error is left out. That hides nothing if it had the error before, and its file is as it was.
pub(super) fn of_errors([before, after]: [&[Source]; 2], [old, new]: [&[Diagnostic]; 2]) -> Vec<Uncompared> {
    let (known, mut found): (HashSet<_>, _) = (old.iter().map(|own| (&own.message, &own.object)).collect(), Vec::new());
    let mut untouched = HashMap::default();
    for Diagnostic { message, object, file, .. } in new.iter().filter(|own| own.severity == Severity::Error) {
        let is_untouched = || {
            let mut own = after.iter().filter(|source| source.file == *file);
            own.all(|source| before.iter().any(|was| was.as_text() == source.as_text()))
        };
        if !known.contains(&(message, object)) || !*untouched.entry(file).or_insert_with(is_untouched) {
            found.push(match object {
                Some(object) => Uncompared::of(object, "has an error"),
                None => Uncompared::general("a part of the input has an error, and is left out"),
            });
        }
    }
    found.dedup();
    found
}

/// The objects that seem to make pods in ways that are not understood, and that are added or changed.
pub(super) fn of_left_out(worlds: [&World; 2], apps: &[IndexMap<Key, AppOutcome>; 2]) -> Vec<Uncompared> {
    let earlier: HashMap<_, _> = worlds[0].resources.iter().map(|own| (own.id.key(), own.metadata.digest)).collect();
    let later = left_out(worlds[1], std::iter::empty());
    // Those that another platform places are apps there. Those that own pods are known only by their old ones.
    let is_placed = |key: &Key| apps[1].get(key).is_some_and(|app| app.policy.is_some());
    let changed = later.into_iter().filter(|own| {
        let key = own.id.key();
        earlier.get(&key) != Some(&own.metadata.digest) && !is_placed(&key)
    });
    changed.map(|own| Uncompared::of(&own.id, "looks as if it makes pods, but its kind is not understood")).collect()
}

/// The workloads that are added or changed, where there is nothing to place them on.
pub(super) fn without_targets(after: &World, [old, new]: [&[Workload]; 2]) -> Vec<Uncompared> {
    if !after.targets.is_empty() {
        return Vec::new();
    }
    let digests =
        |all: &[Workload]| -> HashMap<_, _> { all.iter().map(|own| (own.id.key(), own.metadata.digest)).collect() };
    let (earlier, later) = (digests(old), digests(new));
    let changed = new.iter().filter(|own| earlier.get(&own.id.key()) != Some(&own.metadata.digest));
    let deleted = old.iter().filter(|own| !later.contains_key(&own.id.key()));
    let tops = changed.chain(deleted).filter(|own| own.metadata.owner.is_none());
    tops.map(|own| Uncompared::of(&own.id, "changes, and the input has no cluster or node to try that on")).collect()
}
