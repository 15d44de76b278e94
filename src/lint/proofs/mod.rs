//! Rules that hold or fail for all possible clusters, with none at hand. One rule a file.

mod add_cancelled_by_remove;
mod cannot_match;
mod fights_built_in;
mod policy_conflict;
mod selects_nothing;
mod taint_never_removed;
mod taints_healthy_cluster;

use std::fmt::Arguments;

use crate::analysis::circuit::Formula;
use crate::analysis::{Answer, Listers, Space, Terms, witness};
use crate::diagnostic::{Code, Finding, Report};
use crate::eval::Rules;
use crate::model::{Machine, Policy, Taint};
use crate::options::Options;
use crate::taints::taint_exists;

/// The policies are judged by what they would do, so with the `Failover` gate on.
pub(crate) fn check(policies: &[Policy], options: &Options, report: &mut Report) {
    let options = Options { failover: true, ..*options };
    let [rules, replay] = [(); 2].map(|()| Rules::new(policies.to_vec(), &options));
    let mut space = Space::new(&rules.policies().iter().collect::<Vec<_>>());
    let (listers, health) = (Listers::new(&mut space, &rules, 0, false), space.health());
    // The cheapest questions go first, so that they are never the ones that the work limit leaves undecided.
    let rules_in_order: [(Code, Rule); 7] = [
        (Code::CannotMatch, cannot_match::check),
        (Code::SelectsNothing, selects_nothing::check),
        (Code::AddCancelledByRemove, add_cancelled_by_remove::check),
        (Code::FightsBuiltIn, fights_built_in::check),
        (Code::TaintNeverRemoved, taint_never_removed::check),
        (Code::TaintsHealthyCluster, taints_healthy_cluster::check),
        (Code::PolicyConflict, policy_conflict::check),
    ];
    let (Some(policy), Some(&terms)) = (rules.policies().first(), space.terms.first()) else { return };
    let mut proof = Proof {
        code: Code::CannotMatch,
        number: 0,
        policy,
        terms,
        space,
        listers: &listers,
        health: &health,
        replay,
        report,
        undecided: false,
    };
    for (code, rule) in rules_in_order {
        for (number, policy) in rules.policies().iter().enumerate() {
            if let (Some(&terms), false) = (proof.space.terms.get(number), proof.report.is_silenced(&policy.id, code)) {
                (proof.code, proof.number, proof.policy, proof.terms, proof.undecided) =
                    (code, number, policy, terms, false);
                rule(&mut proof);
            }
        }
    }
}

type Rule = fn(&mut Proof);

/// One rule at work on one policy.
struct Proof<'p> {
    code: Code,
    number: usize,
    policy: &'p Policy,
    terms: Terms,
    space: Space,
    listers: &'p Listers<'p>,
    /// That each condition is `True`, `Ready` first.
    health: &'p [Formula],
    replay: Rules,
    report: &'p mut Report,
    undecided: bool,
}

impl Proof<'_> {
    /// Whether it is certain that no cluster meets the goal.
    fn is_impossible(&mut self, goal: Formula) -> bool {
        let answer = self.space.ask(&[goal], &[]);
        if matches!(answer, Answer::NotDecided) {
            self.give_up();
        }
        matches!(answer, Answer::No)
    }

    /// A smallest cluster that meets the goals, once the evaluator has confirmed with `shows` that it does.
    #[inline(never)]
    fn example(
        &mut self,
        goals: &[Formula],
        assumed: &[Formula],
        shows: &dyn Fn(&Machine, &mut Rules) -> bool,
    ) -> Option<Machine> {
        match self.space.ask(goals, assumed) {
            Answer::Yes(cluster) if shows(&cluster, &mut self.replay) => return Some(cluster),
            Answer::No => {}
            _ => self.give_up(),
        }
        None
    }

    fn give_up(&mut self) {
        if !std::mem::replace(&mut self.undecided, true) {
            let message = format_args!(
                "`{}` is not decided for this policy: the question passes the work limit",
                self.code.as_str()
            );
            self.report.warn(Code::NotDecided, self.policy.site, message).about(&self.policy.id);
        }
    }

    /// Warns at the policy, or at one of its taints.
    #[inline(never)]
    fn warn(&mut self, taint: Option<usize>, cluster: Option<&Machine>, message: Arguments) -> &mut Finding {
        let (policy, is_listed) = (self.policy, self.report.has_room(crate::diagnostic::Severity::Warning));
        let finding = match taint {
            Some(place) => {
                super::warn_at_taint(self.report, self.code, policy, (policy.key_site(place), place), message)
            }
            None => self.report.warn(self.code, policy.site, message).about(&policy.id),
        };
        finding.witness(cluster.filter(|_| is_listed).map(witness))
    }
}

/// Whether a run leaves the cluster with the taint.
fn ends_with(taint: &Taint, cluster: &Machine, rules: &mut Rules) -> bool {
    taint_exists(&rules.run(cluster).taints, taint)
}
