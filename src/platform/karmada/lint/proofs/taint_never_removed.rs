//! A taint can be added to a cluster from which no policy can ever remove it. Karmada removes its own by itself.

use super::proof::{Proof, ends_with};
use crate::analysis::circuit::FALSE;
use crate::model::Action;
use crate::platform::karmada::built_in;
use crate::platform::karmada::proofs::Answer;

pub(super) fn check(proof: &mut Proof) {
    let (policy, terms, listers) = (proof.policy, proof.terms, proof.listers);
    if !proof.is_impossible(terms.remove_on) {
        return;
    }
    for (place, taint) in policy.taints.iter().enumerate().filter(|(_, taint)| built_in::managing(taint).is_none()) {
        let mut is_removable = FALSE;
        for &(other, _) in listers.of(taint) {
            let Some(&other) = proof.space.terms.get(other) else { continue };
            if !matches!(proof.space.ask(&[other.remove_on], &[]), Answer::No) {
                is_removable = proof.space.circuit.or(is_removable, other.targets);
            }
        }
        let shows = |cluster: &_, rules: &mut _| {
            policy.action(cluster) == Some(Action::Add) && ends_with(taint, cluster, rules)
        };
        if let Some(cluster) = proof.example(&[terms.adds, !is_removable, !listers.void], &[], &shows) {
            let message = format_args!(
                "{taint} can be added to a cluster from which no policy removes it; it needs removeOnConditions that can match"
            );
            proof.warn(Some(place), Some(&cluster), message).consequence("it stays after the cluster recovers");
        }
    }
}
