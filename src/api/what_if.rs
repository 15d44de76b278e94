use serde::Serialize;

use super::apps::{Apps, Progress, left_out};
use super::cases::Cases;
use super::evaluate::Target;
use super::input::{add_stand_ins, lint_spelling, lint_taints, read, warn_of_no_targets, world_of};
use super::remedies::{Clinic, Ward};
use crate::collections::HashMap;
use crate::diagnostic::{Code, Diagnostic, Ref, Report};
use crate::eval::{Cause, Change, Reconciled, World};
use crate::model::{self, Action, ConditionState, Resource, Taint, Workload};
use crate::options::Options;
use crate::outage::{
    AppOutcome, DrainCommand, DrainedNode, Forecast, Headroom, Incident, Manifests, Reach, Suggestion,
};
use crate::position::Site;
use crate::read::{Scope, Source};

/// What `what_if` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct WhatIf {
    /// Every app, worst first. There are none if an incident has an error.
    pub apps: Vec<AppOutcome>,
    /// The clusters and nodes whose taints change.
    pub targets: Vec<Target>,
    /// Those that the incidents happen to.
    pub struck: Vec<Struck>,
    /// Each node that is to be drained, in its turn. Absent when there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<DrainedNode>>", optional))]
    pub drain: Vec<DrainedNode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drain_command: Option<DrainCommand>,
    /// Absent unless pods are left Pending for want of room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headroom: Option<Headroom>,
    pub suggestions: Vec<Suggestion>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A cluster or node that an incident happens to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Struck {
    pub target: Ref,
    /// What its condition for being up then says.
    pub ready: ConditionState,
}

/// What some incidents, all at once, do to each app.
///
/// ```
/// use kubetaint::{Incident, Instant, Options, Outcome, Source, Targets, what_if};
///
/// let input = Source::text("
/// {kind: Node, metadata: {name: n1}, status: {conditions: [{type: Ready, status: 'True'}]}}
/// {kind: Node, metadata: {name: n2}, status: {conditions: [{type: Ready, status: 'True'}]}}
/// {kind: Pod, metadata: {name: debug}, spec: {nodeName: n1}}
/// ");
/// let down = Incident::Down { targets: Targets::named(&["n1"]) };
/// let result = what_if(&[input], &[down], &Options::at(Instant::default()));
/// assert_eq!((result.apps[0].outcome, result.apps[0].after_seconds), (Outcome::Down, Some(300)));
/// ```
pub fn what_if(sources: &[Source], incidents: &[Incident], options: &Options) -> WhatIf {
    what_if_with_progress(sources, incidents, options, &|_, _| {})
}

/// [`what_if`], with `progress` told how many nodes are drained, and of how many.
pub fn what_if_with_progress(
    sources: &[Source],
    incidents: &[Incident],
    options: &Options,
    progress: &dyn Fn(usize, usize),
) -> WhatIf {
    let mut report = Report::default();
    let (world, workloads, manifests) = &world_with_apps(sources, options, !incidents.is_empty(), &mut report);
    let mut result = {
        let cases = Cases::new(world, workloads, &mut report);
        play_out(cases.main(), &mut Apps::new(&cases, workloads, &mut report), incidents, progress, &mut report)
    };
    if options.remedies {
        let clinic =
            Clinic { world, workloads, manifests, suggestions: &result.suggestions, calm: &HashMap::default() };
        clinic.treat(&mut [Ward { incidents: incidents.to_vec(), apps: &mut result.apps, drain: &result.drain }]);
    }
    WhatIf { diagnostics: report.finish(sources), ..result }
}

/// The manifests are kept only for remedies. A rehearsal with no targets gets stand-ins.
pub(super) fn world_with_apps(
    sources: &[Source],
    options: &Options,
    is_rehearsal: bool,
    report: &mut Report,
) -> (World, Vec<Workload>, Manifests) {
    let mut inventory = read(sources, options, Scope::Apps, report);
    let is_stand_in = is_rehearsal && add_stand_ins([&mut inventory]);
    let world = World { is_stand_in, ..world_of(inventory.targets, inventory.resources, options) };
    if is_stand_in {
        let message = format_args!(
            "there is no node, so this is rehearsed on a stand-in cluster of three zones that offers what the apps ask for; \
             `kubetaint snapshot` writes a file of the real one"
        );
        report
            .warn(Code::StandInCluster, Site::default(), message)
            .consequence("room, labels and taints are not checked");
    }
    lint_taints(&world, report);
    lint_spelling(&world, &inventory.workloads, report);
    (world, inventory.workloads, inventory.written.into_iter().map(|own| (own.id.key(), own.manifest)).collect())
}

/// The order does not depend on that of the input.
pub(super) fn worst_first(apps: &mut [AppOutcome]) {
    apps.sort_by_cached_key(|app| (!app.is_lost(), app.survival(), app.goes_with_node, app.outcome, app.app.key()));
}

pub(super) fn play_out<'w>(
    world: &World,
    all: &mut Apps<'w>,
    incidents: &[Incident],
    progress: Progress<'w>,
    report: &mut Report,
) -> WhatIf {
    let Some((aftermath, Forecast { mut apps, drain, drain_command, headroom, suggestions, .. })) =
        all.play(incidents, Reach::Every, progress, report)
    else {
        return WhatIf::default();
    };
    let state = |target: &model::Target| ConditionState::ALL.into_iter().find(|state| state.status() == target.ready());
    let struck = aftermath
        .struck()
        .map(|target| Struck { target: target.id(), ready: state(target).unwrap_or(ConditionState::Unknown) });
    let struck = struck.collect();
    warn_of_gaps(world, &apps, report);
    worst_first(&mut apps);
    let targets = aftermath
        .changed
        .into_iter()
        .filter_map(|(place, (struck, run))| changed_target(&world.runs.get(place)?.taints, &struck, run));
    WhatIf {
        apps,
        targets: targets.collect(),
        struck,
        drain,
        drain_command,
        headroom,
        suggestions,
        diagnostics: Vec::new(),
    }
}

pub(super) fn warn_of_gaps(world: &World, apps: &[AppOutcome], report: &mut Report) {
    for Resource { id, site, .. } in left_out(world, apps.iter().map(|own| &own.app)) {
        let message = format_args!("{id} looks as if it makes pods, but its kind is not understood; add its pods");
        report.warn(Code::WorkloadLeftOut, *site, message).about(id).consequence("it is left out");
    }
    if world.targets.is_empty() {
        warn_of_no_targets(apps.first().map_or("", |own| &own.app.kind), report);
    } else if apps.is_empty() {
        let message = format_args!("there is no app to answer for; add the workloads, such as Deployments or Pods");
        report.warn(Code::NoWorkloads, Site::default(), message);
    } else if apps.iter().all(|app| app.before.serving == 0) {
        let message = format_args!("no app is running even before the incident, so none can be harmed by it");
        report.warn(Code::NoWorkloads, Site::default(), message);
    }
}

/// With the changes that the incident made itself, and then those of the controllers.
fn changed_target(before: &[Taint], struck: &model::Target, mut run: Reconciled) -> Option<Target> {
    let mut changes = Vec::new();
    for (action, these, others) in [(Action::Remove, before, &*struck.taints), (Action::Add, &struck.taints, before)] {
        let change =
            |taint: &Taint| Change { action, taint: taint.clone(), by: Cause::Write { name: "incident".into() } };
        changes.extend(these.iter().filter(|taint| !taint.is_among(others)).map(change));
    }
    changes.append(&mut run.changes);
    changes.retain(|change| change.taint.is_among(before) != change.taint.is_among(&run.taints));
    (!changes.is_empty()).then(|| Target::new(struck, Reconciled { changes, ..run }))
}
