//! Runs each rule on each policy.

use super::proof::Proof;
use super::{
    add_cancelled_by_remove, cannot_match, fights_built_in, policy_conflict, selects_nothing, taint_never_removed,
    taints_healthy_cluster,
};
use crate::diagnostic::{Code, Report};
use crate::options::Options;
use crate::platform::karmada::policy::{ClusterTaintPolicy, PolicyController};
use crate::platform::karmada::proofs::{Listers, Space};

/// The policies are judged by what they would do, so with the `Failover` gate on.
pub(in crate::platform::karmada) fn check(policies: &[ClusterTaintPolicy], options: &Options, report: &mut Report) {
    let options = options.with_policies_on();
    let [rules, replay] = [(); 2].map(|()| PolicyController::new(policies.to_vec(), &options));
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
            if let (Some(&terms), false) = (proof.space.terms.get(number), proof.report.is_silenced(&policy.id(), code))
            {
                (proof.code, proof.number, proof.policy, proof.terms, proof.undecided) =
                    (code, number, policy, terms, false);
                rule(&mut proof);
            }
        }
    }
}

type Rule = fn(&mut Proof);
