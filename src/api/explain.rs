use serde::Serialize;

use super::evaluate::{Target, tainted_world};
use super::{Clause, lookup};
use crate::diagnostic::phrase::{Listed, printed};
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::eval::built_in::{self, BuiltIn};
use crate::eval::matching::all_match;
use crate::eval::{Action, Cause, Rules, Run};
use crate::index::Index;
use crate::model::{Machine, Platform, Policy, Taint};
use crate::options::Options;
use crate::source::Source;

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
    pub diagnostics: Vec<Diagnostic>,
}

/// What one policy or built-in rule does to the target, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    #[serde(rename = "type")]
    pub step_type: StepType,
    pub by: Cause,
    /// The taints that it manages.
    pub taints: Vec<Taint>,
    pub summary: String,
    /// Every test that it makes. For a policy that does not target the cluster, those of its selector alone.
    pub clauses: Vec<Clause>,
}

/// How a step came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepType {
    Adds,
    Removes,
    /// It neither adds nor removes.
    Keeps,
    NotTargeted,
    /// It fired, but the Cluster API refused the update.
    Voided,
    /// The `Failover` gate is off.
    SwitchedOff,
}

/// A taint that nothing would add now, and why it stays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Kept {
    pub taint: Taint,
    pub summary: String,
}

/// Why one cluster or node has the taints that it has, and why not the others.
///
/// A `target` with an empty kind names either a cluster or a node.
pub fn explain(sources: &[Source], target: &Ref, options: &Options) -> Explanation {
    let mut report = Report::default();
    let world = tainted_world(sources, options, &mut report);
    let ids: Vec<_> = world.machines.iter().map(Machine::id).collect();
    let found = lookup::find(target, "cluster or node", &ids, &mut report);
    let diagnostics = report.finish(sources);
    let Some((machine, run)) = found.and_then(|place| world.machines.get(place).zip(world.runs.get(place))) else {
        return Explanation { diagnostics, ..Explanation::default() };
    };
    let story = Story::new(&world.rules, machine, run);
    let policies = world.rules.policies().iter().filter(|_| machine.platform == Platform::Karmada);
    let mut steps: Vec<_> = policies.map(|policy| story.policy_step(policy)).collect();
    steps.extend(built_in::of(machine.platform).iter().map(|rule| story.built_in_step(rule)));
    Explanation { target: Some(Target::new(machine, run.clone())), kept: kept(run, &steps), steps, diagnostics }
}

struct Story<'a> {
    rules: &'a Rules,
    machine: &'a Machine,
    run: &'a Run,
    before: Index,
    after: Index,
}

fn identities(taints: &[Taint]) -> Index {
    let mut index = Index::default();
    for taint in taints {
        index.number(&taint.identity());
    }
    index
}

impl<'a> Story<'a> {
    fn new(rules: &'a Rules, machine: &'a Machine, run: &'a Run) -> Self {
        Self { rules, machine, run, before: identities(&machine.taints), after: identities(&run.taints) }
    }

    fn policy_step(&self, policy: &Policy) -> Step {
        let selector = policy.target_clusters.iter();
        let mut clauses: Vec<_> =
            selector.map(|wanted| Clause::of_requirement("targetClusters.", wanted, self.machine)).collect();
        let miss = clauses.iter().find(|clause| !clause.holds).map(|clause| clause.summary.clone());
        for (field, conditions) in policy.condition_lists().into_iter().filter(|_| miss.is_none()) {
            clauses.extend(conditions.iter().map(|condition| Clause::of_condition(field, condition, self.machine)));
        }
        let voider = self.run.voided_by.and_then(|at| self.rules.policy_taint(at));
        let (step_type, summary) = match (miss, policy.action(self.machine), voider) {
            _ if !self.rules.options.failover => {
                (StepType::SwitchedOff, "does not run: the Failover feature gate is off".into())
            }
            (Some(miss), ..) => (StepType::NotTargeted, format!("does not target this cluster: {miss}")),
            (_, None, _) => (StepType::Keeps, format!("does not fire: {}", first_miss(&clauses, "addOnConditions"))),
            (.., Some((voider, taint))) => {
                let name = &voider.id.name;
                (
                    StepType::Voided,
                    format!("fires, but the whole update is void: the Cluster API refuses {taint} of policy {name}"),
                )
            }
            (_, Some(action), None) => {
                let (step_type, summary) = self.deed(action, &policy.taints);
                let both = action == Action::Remove && all_match(&policy.add_on, self.machine);
                (step_type, summary + if both { ": both lists of conditions match, and removal wins" } else { "" })
            }
        };
        Step {
            step_type,
            by: Cause::Policy { name: policy.id.name.clone() },
            taints: policy.taints.clone(),
            summary,
            clauses,
        }
    }

    fn built_in_step(&self, rule: &BuiltIn) -> Step {
        let (taint, clause) = (Taint::new(rule.key, "", rule.effect.clone()), Clause::of_built_in(rule, self.machine));
        let added_by_policy =
            || self.rules.policies().iter().any(|policy| policy.taints.iter().any(|listed| listed.is_same(&taint)));
        let is_there = self.before.get(&taint.identity()).is_some() || added_by_policy();
        let (step_type, summary) = match rule.action(self.machine) {
            Some(action) if action == Action::Add || is_there => self.deed(action, std::slice::from_ref(&taint)),
            _ => (StepType::Keeps, format!("does not add {taint}: {}", clause.summary)),
        };
        Step {
            step_type,
            by: Cause::BuiltIn { name: rule.name.into() },
            taints: vec![taint],
            summary,
            clauses: vec![clause],
        }
    }

    /// What a rule that fired did, and what came of it.
    fn deed(&self, action: Action, taints: &[Taint]) -> (StepType, String) {
        let adds = action == Action::Add;
        let tell = |taint: &Taint| {
            let [before, after] = [&self.before, &self.after].map(|taints| taints.get(&taint.identity()).is_some());
            let remark = match (adds, before, after) {
                (true, _, false) => " (a later rule removes it)",
                (true, true, true) => " (already there)",
                (false, _, true) => " (a later rule adds it)",
                (false, false, false) => ", which is not there",
                _ => "",
            };
            printed(&format_args!("{taint}{remark}"))
        };
        let told: Vec<_> = taints.iter().map(tell).collect();
        let (step_type, verb) = if adds { (StepType::Adds, "adds") } else { (StepType::Removes, "removes") };
        (step_type, format!("{verb} {}", Listed(&told)))
    }
}

fn first_miss(clauses: &[Clause], field: &str) -> String {
    let miss = clauses.iter().find(|clause| clause.field == field && !clause.holds);
    miss.map_or_else(|| format!("it has no {field}"), |clause| clause.summary.clone())
}

fn kept(run: &Run, steps: &[Step]) -> Vec<Kept> {
    // For each taint, the step that comes nearest to touching it.
    let mut managers = Index::default();
    let (ranks, mut wanted) =
        ([StepType::NotTargeted, StepType::SwitchedOff, StepType::Keeps, StepType::Voided], Index::default());
    for rank in ranks {
        for (place, step) in steps.iter().enumerate() {
            for identity in step.taints.iter().map(Taint::identity) {
                if step.step_type == rank {
                    managers.set(identity.into(), place);
                } else if step.step_type == StepType::Adds {
                    wanted.number(&identity);
                }
            }
        }
    }
    let tell = |taint: &Taint| {
        let manager = managers.get(&taint.identity()).and_then(|place| steps.get(place));
        Kept { taint: taint.clone(), summary: why_it_stays(manager) }
    };
    run.taints.iter().filter(|taint| wanted.get(&taint.identity()).is_none()).map(tell).collect()
}

fn why_it_stays(manager: Option<&Step>) -> String {
    let Some(step) = manager else {
        return "nothing here manages it: it was set by hand, by another controller, or by a policy since changed or deleted".into();
    };
    match (&step.by, step.step_type) {
        (Cause::BuiltIn { .. } | Cause::Write { .. }, _) => {
            "Ready is not reported as True, False or Unknown, so the built-in rule leaves it alone".into()
        }
        (Cause::Policy { name }, StepType::Keeps) => {
            format!("policy {name} does not remove it: {}", first_miss(&step.clauses, "removeOnConditions"))
        }
        (Cause::Policy { name }, _) => format!("policy {name} {}", step.summary),
    }
}
