use std::fmt::Write;

use serde::Serialize;

use super::lookup;
use super::place::world_with_workloads;
use super::reason::{self, Reason};
use crate::diagnostic::phrase::After;
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::placing::{Ground, Layout};
use crate::lint;
use crate::model::{Effect, Platform, Taint, Toleration, TolerationOperator, Workload};
use crate::options::Options;
use crate::read::syntax::plain::{self, Scalar};
use crate::source::Source;

/// What `explain_placement` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlacementExplanation {
    /// Absent, with a `not-found` error, when the input lacks the workload or the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workload: Option<Ref>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Ref>,
    /// Whether it can be placed there.
    pub allowed: bool,
    /// Whether the input shows it running there.
    pub running: bool,
    /// Every selector and taint that keeps it from being placed there.
    pub reasons: Vec<Reason>,
    /// Each taint of the target.
    pub taints: Vec<TaintVerdict>,
    /// If it runs there: whole seconds from now, or never.
    #[cfg_attr(test, ts(optional = false))]
    pub evict_after_seconds: Option<i64>,
    /// Whether it can be placed there, as a phrase.
    pub placement_summary: String,
    /// When and why it is evicted from there, or why it is not, as a phrase.
    pub eviction_summary: String,
    /// Absent when no taint blocks or evicts it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
    pub diagnostics: Vec<Diagnostic>,
}

/// How a workload stands with one taint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TaintVerdict {
    pub taint: Taint,
    /// The one that it takes: the first that matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toleration: Option<Toleration>,
    /// What put that toleration there, unless the workload's author did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub injected_by: Option<&'static str>,
    pub summary: String,
}

/// The narrowest tolerations that let a workload onto a target and keep it there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Remedy {
    pub tolerations: Vec<Toleration>,
    /// The list that they belong in, at its start.
    pub path: &'static str,
    /// The same as items of a YAML list.
    pub yaml: String,
}

/// Why one workload can or cannot be placed on one cluster or node, when it is evicted, and what would change that.
pub fn explain_placement(sources: &[Source], workload: &Ref, target: &Ref, options: &Options) -> PlacementExplanation {
    let mut report = Report::default();
    let (world, workloads) = world_with_workloads(sources, options, &mut report);
    let ids: Vec<_> = workloads.iter().map(|workload| workload.id.clone()).collect();
    let mut explanation = PlacementExplanation::default();
    if let Some(workload) = lookup::find(workload, "workload", &ids, &mut report).and_then(|place| workloads.get(place))
    {
        let ground = Ground::new(&world, workload.demand.platform);
        let layout = Layout::new(&ground, &workload.demand, &ground.exempt(workload));
        let ids: Vec<_> = ground.targets.iter().map(|(machine, _)| machine.id()).collect();
        if let Some(place) = lookup::find(target, ground.judge.platform.target_kind(), &ids, &mut report) {
            explanation = explain(&layout, workload, place, ids.get(place).cloned().unwrap_or_default());
        }
        lint::shape(&layout, &[workload], &mut report);
        lint::workloads(&world, std::slice::from_ref(workload), &mut report);
    }
    PlacementExplanation { diagnostics: report.finish(sources), ..explanation }
}

fn explain(layout: &Layout, workload: &Workload, target: usize, id: Ref) -> PlacementExplanation {
    let (taints, reasons) = (layout.ground.taints(target), reason::reasons(layout, target));
    let (allowed, running) = (reasons.is_empty(), workload.running_on.contains(&id.name));
    let blocking = layout.bearing(target).map_or(&[][..], |bearing| &bearing.blocking);
    let placement_summary = match (allowed, blocking.is_empty()) {
        (false, _) => "cannot be placed there",
        (true, true) => "can be placed there",
        (true, false) => "can grow there: Karmada skips the taint check for a cluster that a binding already has",
    };
    let evicts = |taint: &Taint| {
        layout.ground.judge.eviction(std::slice::from_ref(taint), layout.evicting_tolerations()).is_some()
    };
    let harms = |taint: &&Taint| (!allowed && blocking.contains(taint)) || evicts(taint);
    let tolerations: Vec<_> = taints.iter().filter(harms).map(narrowest).collect();
    let remedy = (!tolerations.is_empty()).then(|| Remedy {
        yaml: yaml(&tolerations),
        tolerations,
        path: workload.tolerations_path,
    });
    PlacementExplanation {
        workload: Some(workload.id.clone()),
        target: Some(id),
        allowed,
        running,
        reasons,
        taints: taints.iter().map(|taint| verdict(layout, taint)).collect(),
        evict_after_seconds: layout.bearing(target).and_then(|bearing| bearing.due).map(|due| due.after_seconds),
        placement_summary: placement_summary.into(),
        eviction_summary: eviction_summary(layout, target, running),
        remedy,
        diagnostics: Vec::new(),
    }
}

fn verdict(layout: &Layout, taint: &Taint) -> TaintVerdict {
    let is_applied = taint.effect == Effect::NoExecute && layout.demand.applied_tolerations.is_some();
    let tolerations = if is_applied { layout.evicting_tolerations() } else { &layout.tolerations.list };
    let taken = layout.ground.judge.taken(tolerations, taint);
    let injected_by = taken.and_then(|place| *layout.tolerations.injected_by.get(place)?);
    let toleration = taken.and_then(|place| tolerations.get(place));
    let summary = match (toleration, injected_by) {
        (Some(toleration), Some(by)) => format!("tolerated by `{toleration}`, which {by} adds"),
        (Some(toleration), None) if is_applied => format!("tolerated by `{toleration}` of the applied placement"),
        (Some(toleration), None) => format!("tolerated by `{toleration}`"),
        (None, _) if taint.effect == Effect::PreferNoSchedule => "not tolerated, which blocks nothing".into(),
        (None, _) => "not tolerated".into(),
    };
    TaintVerdict { taint: taint.clone(), toleration: toleration.cloned(), injected_by, summary }
}

fn eviction_summary(layout: &Layout, target: usize, running: bool) -> String {
    let judge = layout.ground.judge;
    if let Some(due) = layout.bearing(target).and_then(|bearing| bearing.due) {
        let (verb, after) = (if running { "is" } else { "would be" }, After(due.after_seconds));
        let stranded = if layout.is_stranded(target) { ", and nothing else allows it" } else { "" };
        return format!("{verb} evicted {after} by {}{stranded}", due.taint);
    }
    let has_no_execute = layout.ground.taints(target).iter().any(|taint| taint.effect == Effect::NoExecute);
    let why = match (judge.disabled_by(), has_no_execute, judge.platform) {
        (Some(switch), ..) if has_no_execute || !judge.options.failover => &format!("`{switch}` is off"),
        (_, true, _) => "it tolerates every NoExecute taint for good",
        (_, false, Platform::Karmada) => {
            "the cluster has no NoExecute taint, and only a ClusterTaintPolicy or a person adds one"
        }
        (_, false, _) => "the node has no NoExecute taint",
    };
    format!("is not evicted: {why}")
}

fn narrowest(taint: &Taint) -> Toleration {
    let operator = if taint.value.is_some() { TolerationOperator::Equal } else { TolerationOperator::Exists };
    let (key, effect) = (Some(taint.key.clone()), Some(taint.effect.clone()));
    Toleration { key, operator: Some(operator), value: taint.value.clone(), effect, toleration_seconds: None }
}

/// Keys and values are label-style, so quotes are all that they can need.
fn yaml(tolerations: &[Toleration]) -> String {
    let mut yaml = String::new();
    for toleration in tolerations {
        let [key, value] = [toleration.key.as_deref(), toleration.value.as_deref()];
        let (operator, effect) = (Some(toleration.operator().as_str()), toleration.effect.as_ref().map(Effect::as_str));
        for (head, word) in [("- key", key), ("  operator", operator), ("  value", value), ("  effect", effect)] {
            let Some(word) = word else { continue };
            let is_bare =
                plain::resolve(word) == Scalar::String && !word.starts_with(|first: char| first.is_ascii_digit());
            let quote = if is_bare { "" } else { "\"" };
            let _ = writeln!(yaml, "{head}: {quote}{word}{quote}");
        }
    }
    yaml
}
