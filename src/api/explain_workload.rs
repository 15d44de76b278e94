use serde::Serialize;

use super::explain_placement::{PlacementExplanation, Timers, counted, explain, find_workload};
use super::input::world_with_messages;
use super::place::place_all;
use super::placements::Placements;
use super::{advice, scheduler_messages};
use crate::collections::IndexSet;
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::{Advice, Candidates, Feasibility, World};
use crate::model::{SchedulerMessage, Workload};
use crate::options::Options;
use crate::read::Source;
use crate::text::Text;

/// What `explain_workload` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct WorkloadExplanation {
    /// Absent, with a `not-found` error, when the input lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workload: Option<Ref>,
    /// In the order of their first targets.
    pub groups: Vec<ExplainedTargets>,
    /// What its scheduler said about it.
    pub messages: Vec<SchedulerMessage>,
    /// For all the targets together.
    pub advice: Vec<Advice>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Targets that place and evict a workload alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExplainedTargets {
    pub targets: Vec<Text>,
    /// For the first of them, without its advice.
    pub explanation: PlacementExplanation,
}

/// [`explain_placement`](crate::explain_placement) for every cluster or node, grouped by the answer.
///
/// ```
/// use kubetaint::{Instant, Options, Ref, Source, explain_workload};
///
/// let input = Source::text("
/// {kind: Node, metadata: {name: a}, spec: {unschedulable: true}}
/// {kind: Node, metadata: {name: b}, spec: {unschedulable: true}}
/// {kind: Pod, metadata: {name: web}, spec: {}}
/// ");
/// let explained = explain_workload(&[input], &Ref::new("Pod", "web"), &Options::at(Instant::default()));
/// assert_eq!(explained.groups[0].targets, ["a".into(), "b".into()]);
/// ```
pub fn explain_workload(sources: &[Source], workload: &Ref, options: &Options) -> WorkloadExplanation {
    let mut report = Report::default();
    let (world, workloads, messages) = world_with_messages(sources, options, &mut report);
    let explanation = explain_workload_in(&world, &workloads, workload, messages, &|_, _| None, &mut report);
    WorkloadExplanation { diagnostics: report.finish(sources), ..explanation }
}

pub(super) fn explain_workload_in(
    world: &World,
    workloads: &[Workload],
    workload: &Ref,
    mut messages: Vec<SchedulerMessage>,
    timer: Timers,
    report: &mut Report,
) -> WorkloadExplanation {
    let Some((workload, profile)) = find_workload(workload, workloads, report) else {
        return WorkloadExplanation::default();
    };
    let candidates = Candidates::new(world, profile);
    let (feasibility, mut answers) = (Feasibility::new(&candidates, workload), IndexSet::<Text>::default());
    let mut placed = place_all(world, std::slice::from_ref(workload), report);
    placed.advice.clear();
    let mut groups = Vec::<ExplainedTargets>::new();
    for (place, (target, _)) in candidates.targets.iter().enumerate() {
        let due = feasibility.eviction(place).map(|due| counted(due, timer(&workload.id, &target.name)));
        let mut explanation = explain(world, &feasibility, workload, (place, target), due);
        explanation.advice.drain(..).for_each(|new| advice::add(&mut placed.advice, new));
        let PlacementExplanation { running, placement_summary, eviction_summary, reasons, .. } = &explanation;
        let mut answer = format!("{running} {placement_summary} {eviction_summary}");
        reasons.iter().for_each(|reason| answer += reason.summary());
        match groups.get_mut(answers.insert_full(answer.into()).0) {
            Some(group) => group.targets.push(target.name.clone()),
            None => groups.push(ExplainedTargets { targets: vec![target.name.clone()], explanation }),
        }
    }
    let is_its = |id: &Ref| {
        id.name == workload.id.name && id.namespace.iter().all(|own| *own == workload.id.namespace_or_default())
    };
    messages.retain(|message| message.target_kind == profile.target_kind() && message.workload.iter().all(is_its));
    scheduler_messages::explain(world, std::slice::from_ref(workload), messages, &mut placed);
    let Placements { messages, advice, .. } = placed;
    WorkloadExplanation { workload: Some(workload.id.clone()), groups, messages, advice, diagnostics: Vec::new() }
}
