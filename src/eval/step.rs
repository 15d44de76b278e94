//! What one rule did to a target, told in words.

use serde::Serialize;

use super::built_in::BuiltIn;
use super::{Cause, Clause, Reconciled};
use crate::collections::HashSet;
use crate::diagnostic::phrase::Listed;
use crate::model::{Action, Effect, Taint, Target};
use crate::text::Text;

const UNDECIDED: &str = "the input does not show what the built-in rule looks at";
const NO_READY: &str = "is not reported as True, False or Unknown, so the built-in rule leaves it alone";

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
    /// Why one of its taints stays, if it is there.
    #[serde(skip)]
    pub(crate) why_kept: String,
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

/// The taints before and after a run, against which each rule's part is told.
pub(crate) struct Account<'a> {
    target: &'a Target,
    before: HashSet<(Text, Effect)>,
    after: HashSet<(Text, Effect)>,
}

impl<'a> Account<'a> {
    pub fn new(target: &'a Target, run: &Reconciled) -> Self {
        let [before, after] = [&target.taints, &run.taints].map(|taints| taints.iter().map(Taint::identity).collect());
        Self { target, before, after }
    }

    /// A removal is told only if the taint was there, or `is_listed` by a policy that may have added it.
    pub fn built_in_step(&self, rule: &BuiltIn, is_listed: bool) -> Step {
        let (taint, clause) = (rule.taint(), Clause::of_built_in(rule, self.target));
        let is_undecided = rule.is_undecided(self.target);
        let is_there = is_listed || self.before.contains(&taint.identity());
        let (step_type, summary) = match rule.action(self.target) {
            Some(action) if action == Action::Add || is_there => self.effect(action, std::slice::from_ref(&taint)),
            _ if is_undecided => (StepType::Keeps, format!("neither adds nor removes {taint}: {UNDECIDED}")),
            _ => (StepType::Keeps, format!("does not add {taint}: {}", clause.summary)),
        };
        Step {
            step_type,
            by: Cause::BuiltIn { name: rule.name.into() },
            taints: vec![taint],
            summary,
            clauses: vec![clause],
            why_kept: if is_undecided { UNDECIDED.into() } else { format!("{} {NO_READY}", self.target.ready_type()) },
        }
    }

    /// What a rule that fired did, and what came of it.
    pub fn effect(&self, action: Action, taints: &[Taint]) -> (StepType, String) {
        let adds = action == Action::Add;
        let tell = |taint: &Taint| {
            let [before, after] = [&self.before, &self.after].map(|taints| taints.contains(&taint.identity()));
            let remark = match (adds, before, after) {
                (true, _, false) => " (a later rule removes it)",
                (true, true, true) => " (already there)",
                (false, _, true) => " (a later rule adds it)",
                (false, false, false) => ", which is not there",
                _ => "",
            };
            format!("{taint}{remark}").into()
        };
        let told: Vec<Text> = taints.iter().map(tell).collect();
        let (step_type, verb) = if adds { (StepType::Adds, "adds") } else { (StepType::Removes, "removes") };
        (step_type, format!("{verb} {}", Listed(&told)))
    }
}
