//! What a rule over all possible clusters can ask and report.

use std::fmt::Arguments;

use super::super::findings::warn_at_taint;
use crate::analysis::circuit::Formula;
use crate::diagnostic::{Code, Finding, Report, Severity};
use crate::model::{Taint, Target};
use crate::platform::karmada::policy::{ClusterTaintPolicy, PolicyController};
use crate::platform::karmada::proofs::{Answer, Listers, Space, Terms, witness};
use crate::taints::taint_exists;

/// One rule at work on one policy.
pub(super) struct Proof<'p> {
    pub code: Code,
    pub number: usize,
    pub policy: &'p ClusterTaintPolicy,
    pub terms: Terms,
    pub space: Space,
    pub listers: &'p Listers<'p>,
    /// That each condition is `True`, `Ready` first.
    pub health: &'p [Formula],
    pub replay: PolicyController,
    pub report: &'p mut Report,
    pub undecided: bool,
}

impl Proof<'_> {
    /// Whether it is certain that no cluster meets the goal.
    pub fn is_impossible(&mut self, goal: Formula) -> bool {
        let answer = self.space.ask(&[goal], &[]);
        if matches!(answer, Answer::NotDecided) {
            self.give_up();
        }
        matches!(answer, Answer::No)
    }

    /// A smallest cluster that meets the goals, once the evaluator has confirmed with `shows` that it does.
    pub fn example(
        &mut self,
        goals: &[Formula],
        assumed: &[Formula],
        shows: &dyn Fn(&Target, &mut PolicyController) -> bool,
    ) -> Option<Target> {
        match self.space.ask(goals, assumed) {
            Answer::Yes(cluster) if shows(&cluster, &mut self.replay) => return Some(cluster),
            Answer::No => {}
            _ => self.give_up(),
        }
        None
    }

    pub fn give_up(&mut self) {
        if !std::mem::replace(&mut self.undecided, true) {
            let message = format_args!(
                "`{}` is not decided for this policy: the question passes the work limit",
                self.code.as_str()
            );
            self.report.warn(Code::NotDecided, self.policy.site, message).about(&self.policy.id());
        }
    }

    /// Warns at the policy, or at one of its taints.
    pub fn warn(&mut self, taint: Option<usize>, cluster: Option<&Target>, message: Arguments) -> &mut Finding {
        let (policy, is_listed) = (self.policy, self.report.has_room(Severity::Warning));
        let finding = match taint {
            Some(place) => warn_at_taint(self.report, self.code, policy, (policy.key_site(place), place), message),
            None => self.report.warn(self.code, policy.site, message).about(&policy.id()),
        };
        finding.witness(cluster.filter(|_| is_listed).map(witness))
    }
}

/// Whether a run leaves the cluster with the taint.
pub(super) fn ends_with(taint: &Taint, cluster: &Target, rules: &mut PolicyController) -> bool {
    taint_exists(&rules.run(cluster).taints, taint)
}
