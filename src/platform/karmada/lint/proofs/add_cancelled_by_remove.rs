//! Some state satisfies both lists of one policy.

use super::proof::Proof;
use crate::platform::karmada::policy::all_match;

pub(super) fn check(proof: &mut Proof) {
    let (policy, terms) = (proof.policy, proof.terms);
    // The example is a cluster that the policy targets, if there can be one.
    let targets = if proof.is_impossible(terms.targets) { terms.add_on } else { terms.targets };
    let goals = [targets, terms.add_on, terms.remove_on];
    if let Some(cluster) = proof.example(&goals, &[], &|cluster, _| {
        all_match(&policy.add_on_conditions, &cluster.conditions)
            && all_match(&policy.remove_on_conditions, &cluster.conditions)
    }) {
        let message = format_args!("addOnConditions and removeOnConditions can match at once, and then removal wins");
        proof
            .warn(None, Some(&cluster), message)
            .path(format_args!("spec.removeOnConditions"))
            .consequence("such a cluster gets no taint");
    }
}
