use std::cmp::Reverse;

use serde::Serialize;

use super::apps::Apps;
use super::cases::Cases;
use super::failure_domains::{Domain, FailureDomain, failure_domains, merge_alike};
use super::incidents::can_drain;
use super::remedies::{Clinic, Ward};
use super::what_if::{warn_of_gaps, world_with_apps, worst_first};
use crate::collections::HashMap;
use crate::diagnostic::phrase::{Listed, Quoted};
use crate::diagnostic::{Code, Diagnostic, Key, Ref, Report};
use crate::eval::World;
use crate::limits::OUTCOMES_IN_ALL;
use crate::model::Workload;
use crate::options::Options;
use crate::outage::{
    AppOutcome, Drain, DrainedNode, Forecast, Headroom, Incident, Manifests, Outcome, Reach, Suggestion, Targets,
};
use crate::position::Site;
use crate::read::Source;
use crate::text::Text;

/// What `what_if_each` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WhatIfEach {
    /// One for each target, zone, region or label value, drains that do not finish first, and then those that take most apps down.
    pub outages: Vec<Outage>,
    /// The apps that suffer with no incident at all. An outage lists one only if it makes that worse.
    pub suffering_already: Vec<AppOutcome>,
    /// How many apps there are.
    pub apps: usize,
    /// How many of them serve nothing even with no outage, and so have nothing to lose.
    pub not_running: usize,
    /// Whether the input shows the room of every node, so that an outage with no `headroom` lacks none.
    pub room_checked: bool,
    pub suggestions: Vec<Suggestion>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The loss of one failure domain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outage {
    /// Of the target, zone or region, or the label's value.
    pub name: Text,
    pub targets: Vec<Text>,
    /// Other nodes that no app can tell from this one, and whose loss was therefore not played. They are merged only
    /// where the apps with no pods, times the nodes, are over `OUTCOMES_IN_ALL`. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Text>>", optional))]
    pub alike: Vec<Text>,
    /// If they are drained, how that ends for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<DrainedNode>>", optional))]
    pub drain: Vec<DrainedNode>,
    /// Those that do not surely survive, or are reduced or unsettled, worst first. With remedies, also those that hold up a drain.
    pub apps: Vec<AppOutcome>,
    /// Absent unless pods are left Pending for want of room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headroom: Option<Headroom>,
    /// How many others move.
    pub moved: usize,
    /// How many of those have something `unchecked`.
    pub moved_unchecked: usize,
}

/// Each cluster or node, zone, region or value of a label down in turn, which finds the single points of failure.
/// `progress` is told how many outages are done, and of how many.
pub fn what_if_each(
    sources: &[Source],
    by: &FailureDomain,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> WhatIfEach {
    each(sources, (by, None), options, progress)
}

/// Like [`what_if_each`], but each domain is drained. It finds the nodes that cannot be drained today.
pub fn drain_each(
    sources: &[Source],
    by: &FailureDomain,
    drain: Drain,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> WhatIfEach {
    each(sources, (by, Some(drain)), options, progress)
}

/// The domains, and how they are drained if they do not go down.
type Question<'q> = (&'q FailureDomain, Option<Drain>);

fn each(
    sources: &[Source],
    question: Question,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> WhatIfEach {
    let mut report = Report::default();
    let (world, workloads, manifests) = world_with_apps(sources, options, true, &mut report);
    let result =
        what_if_each_in(&world, (&workloads, options.remedies.then_some(&manifests)), question, progress, &mut report);
    WhatIfEach { diagnostics: report.finish(sources), ..result }
}

/// With the manifests, it finds remedies too.
pub(super) fn what_if_each_in(
    world: &World,
    (workloads, manifests): (&[Workload], Option<&Manifests>),
    (by, drain): Question,
    progress: &mut dyn FnMut(usize, usize),
    report: &mut Report,
) -> WhatIfEach {
    let cases = Cases::new(world, workloads, report);
    let (mut all, (mut domains, outside)) = (Apps::new(&cases, workloads, report), failure_domains(world, by));
    let calm = all.lose(&[], None, Reach::Every, std::mem::take(report));
    let (mut result, mut baseline) = (WhatIfEach { apps: calm.apps.len(), ..WhatIfEach::default() }, calm.apps);
    result.room_checked = calm.knows_room;
    *report = calm.report;
    warn_of_gaps(world, &baseline, report);
    warn_of_outsiders(by, &outside, domains.is_empty(), report);
    drain.is_some().then(|| keep_nodes(world, &mut domains, report));
    if baseline.iter().filter(|app| app.is_unlocated()).count().saturating_mul(domains.len()) > OUTCOMES_IN_ALL {
        domains = merge_alike(domains, &all.interchangeable());
    }
    result.not_running = baseline.iter().filter(|app| app.before.serving == 0).count();
    let every = baseline.iter().filter(|_| manifests.is_some());
    let calm: &HashMap<Key, _> = &every.map(|own| (own.app.key(), own.clone())).collect();
    baseline.retain(AppOutcome::suffers);
    worst_first(&mut baseline);
    let already: HashMap<&Ref, &AppOutcome> = baseline.iter().map(|app| (&app.app, app)).collect();
    let is_news = |app: &AppOutcome| already.get(&app.app).is_none_or(|calm| app.severity() < calm.severity());
    let (count, mut outcomes) = (domains.len(), 0);
    for (done, Domain { name, places, alike }) in domains.into_iter().enumerate() {
        if outcomes > OUTCOMES_IN_ALL {
            let message = format_args!(
                "only {done} of {count} outages were tried, as they touch apps over {OUTCOMES_IN_ALL} times; \
                 ask by zone, or give fewer apps"
            );
            report.error(Code::LimitExceeded, Site::default(), message);
            break;
        }
        progress(done, count);
        let Forecast { mut apps, drain, headroom, suggestions, report: told, .. } =
            all.lose(&places, drain, Reach::Affected, Report::default());
        report.absorb_first_of_each(told);
        outcomes += apps.len();
        for suggestion in suggestions {
            if result.suggestions.iter().all(|known| known.yaml != suggestion.yaml) {
                result.suggestions.push(suggestion);
            }
        }
        let moved = || apps.iter().filter(|app| app.outcome == Outcome::Moves && !app.suffers());
        let (moved, moved_unchecked) = (moved().count(), moved().filter(|app| !app.unchecked.is_empty()).count());
        apps.retain(|app| app.suffers() && is_news(app));
        for blocker in drain.iter().flat_map(|node| &node.left).filter_map(|pod| calm.get(&pod.app.key())) {
            apps.extend(apps.iter().all(|own| own.app != blocker.app).then(|| blocker.clone()));
        }
        apps.shrink_to_fit();
        worst_first(&mut apps);
        let targets = places.iter().filter_map(|place| Some(world.targets.get(*place)?.name.clone())).collect();
        result.outages.push(Outage { name, targets, alike, drain, apps, headroom, moved, moved_unchecked });
    }
    progress(count, count);
    result.outages.sort_by_cached_key(|Outage { apps, drain, .. }| {
        let is_stuck = drain.iter().any(|node| !node.is_surely_drained());
        let count = |test: fn(&&AppOutcome) -> bool| apps.iter().filter(test).count();
        Reverse((is_stuck, count(|app| app.is_lost()), count(|app| app.survives != Some(true)), apps.len()))
    });
    if let Some(manifests) = manifests {
        let mut wards = vec![Ward { incidents: Vec::new(), apps: &mut baseline, drain: &[] }];
        wards.extend(result.outages.iter_mut().filter(|own| !own.apps.is_empty()).map(|own| own.as_ward(drain)));
        Clinic { world, workloads, manifests, suggestions: &result.suggestions, calm }.treat(&mut wards);
    }
    WhatIfEach { suffering_already: baseline, ..result }
}

impl Outage {
    fn as_ward(&mut self, drain: Option<Drain>) -> Ward<'_> {
        let mut names = self.targets.clone();
        names.sort_unstable();
        let targets = Targets { names, selector: None };
        let incident =
            if let Some(drain) = drain { Incident::Drain { targets, drain } } else { Incident::Down { targets } };
        Ward { incidents: vec![incident], apps: &mut self.apps, drain: &self.drain }
    }
}

fn keep_nodes(world: &World, domains: &mut Vec<Domain>, report: &mut Report) {
    let had_any = !domains.is_empty();
    domains.retain_mut(|Domain { places, .. }| {
        places.retain(|place| world.targets.get(*place).is_some_and(can_drain));
        !places.is_empty()
    });
    if had_any && domains.is_empty() {
        report.error(Code::NotFound, Site::default(), format_args!("there is no node to drain"));
    }
}

fn warn_of_outsiders(by: &FailureDomain, outside: &[Text], is_all: bool, report: &mut Report) {
    let what = match by {
        _ if outside.is_empty() => return,
        FailureDomain::Label(key) => &format!("the label {}", Quoted(key)),
        FailureDomain::Region => "a region",
        _ => "a zone",
    };
    if is_all {
        report.error(Code::NotFound, Site::default(), format_args!("no cluster or node has {what}"));
    } else {
        let message = format_args!("for want of {what}, no outage takes down {}", Listed(outside));
        report.warn(Code::NotFound, Site::default(), message);
    }
}
