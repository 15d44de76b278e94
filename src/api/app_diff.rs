//! What a change does to apps, now and in an outage.

use super::app_change::{AppChange, AppDiff, AppDiffType};
use super::cases::{Cases, warn_of};
use super::prospects::Survey;
use crate::collections::{HashSet, IndexMap};
use crate::diagnostic::{Code, Key, Report};
use crate::eval::World;
use crate::limits::OUTCOMES_IN_ALL;
use crate::model::Workload;
use crate::outage::AppOutcome;
use crate::position::Site;

/// The objects that one side took from the other. Such an app counts as added or deleted, unless the side was given no
/// app at all, and may just have left them out.
#[derive(Default)]
pub(super) struct Borrowed {
    pub keys: HashSet<Key>,
    /// The side shows all that there is, even if that is no app.
    pub is_whole: bool,
}

pub(super) struct AppDiffs {
    pub diffs: Vec<AppDiff>,
    /// How each app stands on each side.
    pub calm: [IndexMap<Key, AppOutcome>; 2],
    pub outages: usize,
}

/// Where switches are not known, a difference in either case counts.
pub(super) fn compare(
    [before, after]: [&World; 2],
    workloads @ [old, new]: [&[Workload]; 2],
    borrowed: &[Borrowed; 2],
    report: &mut Report,
) -> AppDiffs {
    let sides = [Cases::new(before, old, &mut Report::default()), Cases::new(after, new, report)];
    let mut found = compare_in(sides.each_ref().map(Cases::main), workloads, borrowed, report);
    let Some((_, open)) = sides.iter().rev().find_map(|side| side.other.as_ref()) else { return found };
    let worlds = sides.each_ref().map(|side| side.other.as_ref().map_or(side.main(), |(world, _)| world));
    let mut others = compare_in(worlds, workloads, borrowed, &mut Report::default()).diffs;
    let key = |diff: &AppDiff| (diff.app.key(), diff.summary.clone());
    let mut only_other: HashSet<_> = others.iter().map(key).collect();
    let ([first, second], mut differs) = (open.phrases, false);
    let mut qualify =
        |diff: &mut AppDiff, phrase| (diff.summary, differs) = (format!("{}, {phrase}", diff.summary), true);
    found.diffs.iter_mut().filter(|diff| !only_other.remove(&key(diff))).for_each(|diff| qualify(diff, first));
    others.retain(|diff| only_other.contains(&key(diff)));
    others.iter_mut().for_each(|diff| qualify(diff, second));
    found.diffs.append(&mut others);
    differs.then(|| warn_of(open, report));
    found
}

fn compare_in(
    worlds: [&World; 2],
    workloads: [&[Workload]; 2],
    borrowed: &[Borrowed; 2],
    report: &mut Report,
) -> AppDiffs {
    let mut sides = [Survey::new(worlds[0], workloads[0]), Survey::new(worlds[1], workloads[1])];
    if sides.iter().any(|side| side.outages == 0 && !side.apps.is_empty()) {
        sides.iter_mut().for_each(Survey::forget_outages);
        if worlds.iter().all(|world| !world.targets.is_empty()) {
            let message = format_args!(
                "the loss of each cluster, node and zone touches apps over {OUTCOMES_IN_ALL} times; \
                 compare one namespace at a time, or add the pods that run"
            );
            report.warn(Code::LimitExceeded, Site::default(), message).consequence("no outage was compared");
        }
    }
    for (Survey { apps, .. }, borrowed) in sides.iter_mut().zip(borrowed) {
        if borrowed.is_whole || apps.keys().any(|key| !borrowed.keys.contains(key)) {
            apps.retain(|key, _| !borrowed.keys.contains(key));
        }
    }
    let ([before, after], mut diffs) = (&sides, Vec::new());
    for (key, new) in &after.apps {
        let change = AppChange { new, diffs: &mut diffs };
        match before.apps.get(key) {
            Some(old) => change.since(old),
            None => change.added(),
        }
    }
    let deleted = before.apps.iter().filter(|(key, _)| !after.apps.contains_key(*key));
    diffs.extend(deleted.map(|(_, old)| AppDiff::new(AppDiffType::Deleted, &old.calm.app, "is deleted".into())));
    let outages = before.outages.max(after.outages);
    AppDiffs {
        diffs,
        outages,
        calm: sides.map(|side| side.apps.into_iter().map(|(key, own)| (key, own.calm)).collect()),
    }
}
