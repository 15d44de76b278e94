use serde::Serialize;

use super::cases::as_shown;
use super::explain_placement::{PlacementExplanation, Timers, counted, explain, find_workload};
use super::input::world_with_messages;
use super::messages::sort_messages;
use super::place::place_one;
use super::placements::Placements;
use super::placers::Placers;
use super::{advice, scheduler_messages};
use crate::collections::{IndexMap, IndexSet};
use crate::diagnostic::phrase::{Counted, Listed};
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::{Advice, Candidates, Feasibility, Reason, World};
use crate::model::{KnownEvent, Message, SchedulerMessage, Workload};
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
    /// The verdict over all the targets, as a phrase whose subject is the workload.
    pub summary: String,
    /// In the order of their first targets.
    pub groups: Vec<ExplainedTargets>,
    /// What its scheduler said about it.
    pub messages: Vec<SchedulerMessage>,
    /// The other events that are about it. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<KnownEvent>", optional))]
    pub events: Vec<KnownEvent>,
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
    let (world, workloads, messages) = world_with_messages(sources, options, as_shown, &mut report);
    let explanation = explain_workload_in(&world, &workloads, workload, messages, &|_, _| None, &mut report);
    WorkloadExplanation { diagnostics: report.finish(sources), ..explanation }
}

pub(super) fn explain_workload_in(
    world: &World,
    workloads: &[Workload],
    workload: &Ref,
    messages: Vec<Message>,
    timer: Timers,
    report: &mut Report,
) -> WorkloadExplanation {
    let Some((workload, profile)) = find_workload(workload, workloads, report) else {
        return WorkloadExplanation::default();
    };
    let candidates = Candidates::new(world, profile);
    let (placers, mut answers) = (Placers::new(world, workloads), IndexSet::<Text>::default());
    let feasibility = placers.narrow(Feasibility::new(&candidates, workload), workload);
    let mut placed = place_one(world, &feasibility, workload, report);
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
    let (mut messages, mut events) = sort_messages(messages);
    events.retain(|event| event.object.iter().all(is_its));
    messages.retain(|message| message.target_kind == profile.target_kind() && message.workload.iter().all(is_its));
    scheduler_messages::explain(world, std::slice::from_ref(workload), messages, &mut placed);
    let Placements { messages, advice, .. } = placed;
    let summary = verdict(&placers, &feasibility, workload, &groups);
    WorkloadExplanation {
        workload: Some(workload.id.clone()),
        summary,
        groups,
        messages,
        events,
        advice,
        diagnostics: Vec::new(),
    }
}

fn verdict(placers: &Placers, feasibility: &Feasibility, workload: &Workload, groups: &[ExplainedTargets]) -> String {
    let (candidates, noun) = (feasibility.candidates, workload.constraints.target_kind.to_ascii_lowercase());
    let pool_at = |place: usize| candidates.targets.get(place).and_then(|(target, _)| target.pool.as_ref());
    let (pools, real): (Vec<_>, Vec<_>) = (0..candidates.targets.len()).partition(|place| pool_at(*place).is_some());
    let (total, is_open) =
        (real.len(), |own: &&usize| feasibility.rank(**own).is_some() && !feasibility.is_kept(**own));
    let able: Vec<_> = pools.iter().filter(is_open).filter_map(|place| Some(Text::of(&pool_at(*place)?.id))).collect();
    let prospect = match (pools.is_empty(), able.is_empty()) {
        (true, _) => "",
        (_, true) => "; no pool in the input can make one for it",
        (_, false) => &format!("; {} could make one for it, if a machine on offer suits it", Listed(&able)),
    };
    let of_all = Counted(total as u64, &noun).to_string();
    let open = real.iter().filter(is_open).count();
    let mut homes = placers
        .ask(feasibility, |placer| Vec::from_iter(placer.homes(workload).into_iter().cloned()))
        .unwrap_or_default();
    homes.sort_unstable();
    homes.dedup();
    let lead = if homes.is_empty() { String::new() } else { format!("runs on {}, and a new replica ", Listed(&homes)) };
    match feasibility.narrowing.judgement.unchecked.first() {
        _ if let Some(phrase) = workload.past_eviction => phrase.into(),
        _ if total + pools.len() == 0 => "has nothing in the input to be placed on".into(),
        _ if total == 0 => format!("has no {noun} in the input{prospect}"),
        Some(doubt) if open > 0 => format!("{lead}may fit {open} of {of_all}, but {}", doubt.summary),
        None if open > 0 => format!("{lead}can be placed on {open} of {of_all}"),
        _ => {
            let is_real = |group: &&ExplainedTargets| {
                group.targets.first().and_then(|name| candidates.place_of(name)).and_then(pool_at).is_none()
            };
            let real_groups: Vec<_> = groups.iter().filter(is_real).collect();
            let preemption =
                placers.ask(feasibility, |placer| placer.preemption(workload)).flatten().map(|(target, victims)| {
                    let names: Vec<Text> = victims.iter().map(Text::of).collect();
                    format!("; it can preempt {} on {target}", Listed(&names))
                });
            format!(
                "{lead}can be placed on no {noun}{}{}{prospect}",
                causes(&real_groups, total),
                preemption.unwrap_or_default()
            )
        }
    }
}

/// The one reason that every target shares, or else how many targets each sort of reason closes.
fn causes(groups: &[&ExplainedTargets], total: usize) -> String {
    let mut counts = IndexMap::<String, usize>::default();
    let is_shared = |reason: &&Reason| groups.iter().all(|group| group.explanation.reasons.contains(reason));
    if let Some(reason) = groups.first().and_then(|first| first.explanation.reasons.iter().find(is_shared)) {
        return format!(": {}", reason.summary());
    }
    for group in groups {
        let cause = match group.explanation.reasons.first() {
            None => continue,
            Some(Reason::Room { resource, .. }) => &format!("too little free {resource}"),
            Some(reason) => reason.topic().noun(),
        };
        *counts.entry(cause.into()).or_default() += group.targets.len();
    }
    let causes: Vec<_> = counts.iter().map(|(cause, count)| format!("{cause} on {count} of {total}")).collect();
    if causes.is_empty() { String::new() } else { format!(": {}", causes.join(", ")) }
}
