use serde::Serialize;

use super::evaluate::Target;
use super::input::tainted_world;
use super::lookup;
use crate::collections::{HashMap, HashSet, IndexSet};
use crate::diagnostic::{Diagnostic, Ref, Report, Severity};
use crate::eval::{Reconciled, Step, StepType, World};
use crate::model::{self, Taint};
use crate::options::Options;
use crate::platform;
use crate::read::{Role, Source};
use crate::text::Text;

/// What `explain` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Explanation {
    /// Absent, with a `not-found` error, when the input has no such cluster or node.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// Each policy in running order, and then each built-in rule.
    pub steps: Vec<Step>,
    /// The taints that stay although nothing would add them now.
    pub kept: Vec<Kept>,
    /// Those that the target reports, and then the others that a step looks at.
    pub conditions: Vec<SeenCondition>,
    /// The policies for such targets that an error keeps out, so that they have no step. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<Ref>", optional))]
    pub refused: Vec<Ref>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A taint that nothing would add now, and why it stays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Kept {
    pub taint: Taint,
    pub summary: String,
}

/// What a target reports for one type of condition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeenCondition {
    #[serde(rename = "type")]
    pub condition_type: Text,
    /// Several when it is reported more than once, and none when it is absent.
    pub statuses: Vec<Text>,
}

/// Why one cluster or node has the taints that it has, and why not the others.
///
/// A `target` with an empty kind names either a cluster or a node.
///
/// ```
/// use kubetaint::{Instant, Options, Ref, Source, StepType, explain};
///
/// let node = Source::text("{kind: Node, metadata: {name: n1}, spec: {unschedulable: true}}");
/// let explanation = explain(&[node], &Ref::new("Node", "n1"), &Options::at(Instant::default()));
/// let step = explanation.steps.iter().find(|step| step.step_type == StepType::Adds).unwrap();
/// assert_eq!(step.summary, "adds node.kubernetes.io/unschedulable:NoSchedule");
/// ```
pub fn explain(sources: &[Source], target: &Ref, options: &Options) -> Explanation {
    let mut report = Report::default();
    let world = tainted_world(sources, options, &mut report);
    let explanation = explain_in(&world, target, &mut report);
    let diagnostics = report.finish(sources);
    let refused = explanation.target.iter().flat_map(|target| refused(&world, target.kind, &diagnostics)).collect();
    Explanation { refused, diagnostics, ..explanation }
}

fn refused(world: &World, target_kind: &str, diagnostics: &[Diagnostic]) -> IndexSet<Ref> {
    let resources = || platform::acting_on(target_kind).flat_map(|platform| platform.api_resources());
    let is_policy = |id: &&Ref| resources().any(|known| *known.kind == *id.kind && matches!(known.role, Role::Policy));
    let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
    let faulty = errors.filter_map(|error| error.object.as_ref()).filter(is_policy);
    faulty.filter(|id| world.policies().all(|(own, _)| own.id != **id)).cloned().collect()
}

pub(super) fn explain_in(world: &World, target: &Ref, report: &mut Report) -> Explanation {
    let ids: Vec<_> = world.targets.iter().map(model::Target::id).collect();
    let found = lookup::find(target, "cluster or node", &ids, report).and_then(|place| world.all().nth(place));
    let Some((target, run)) = found else { return Explanation::default() };
    let steps: Vec<_> =
        world.controllers.of(&target.kind).flat_map(|controller| controller.steps(target, run)).collect();
    Explanation {
        target: Some(Target::new(target, run.clone())),
        kept: kept(run, &steps),
        conditions: conditions(target, &steps),
        steps,
        ..Explanation::default()
    }
}

fn conditions(target: &model::Target, steps: &[Step]) -> Vec<SeenCondition> {
    let reported = target.conditions.iter().map(|entry| &*entry.condition_type);
    let tested = steps.iter().flat_map(|step| &step.clauses).filter_map(|clause| clause.condition_type());
    let seen =
        |name: &str| SeenCondition { condition_type: name.into(), statuses: target.statuses(name).cloned().collect() };
    reported.chain(tested).collect::<IndexSet<_>>().into_iter().map(seen).collect()
}

fn kept(run: &Reconciled, steps: &[Step]) -> Vec<Kept> {
    const UNMANAGED: &str =
        "nothing here manages it: it was set by hand, by another controller, or by a policy since changed or deleted";
    let listed_by = |step_type: StepType| {
        let own = steps.iter().filter(move |step| step.step_type == step_type);
        own.flat_map(|step| step.taints.iter().map(move |taint| (taint.identity(), step)))
    };
    let wanted: HashSet<_> = listed_by(StepType::Adds).map(|(taint, _)| taint).collect();
    // For each taint, the step that comes nearest to touching it.
    let ranks = [StepType::NotTargeted, StepType::SwitchedOff, StepType::Keeps, StepType::Voided];
    let managers: HashMap<_, _> = ranks.into_iter().flat_map(listed_by).collect();
    let tell = |taint: &Taint| {
        let summary = managers.get(&taint.identity()).map_or(UNMANAGED, |step| &step.why_kept).into();
        Kept { taint: taint.clone(), summary }
    };
    run.taints.iter().filter(|taint| !wanted.contains(&taint.identity())).map(tell).collect()
}
