//! A policy adds one of Karmada's own taints where its rule removes it, or removes it where its rule adds it.

use super::proof::Proof;
use crate::model::Action;
use crate::platform::karmada::built_in;

pub(super) fn check(proof: &mut Proof) {
    let (policy, terms) = (proof.policy, proof.terms);
    for (place, taint) in policy.taints.iter().enumerate() {
        let Some(rule) = built_in::managing(taint) else { continue };
        let fights = [
            (terms.adds, Action::Add, Action::Remove, "adds"),
            (terms.removes, Action::Remove, Action::Add, "removes"),
        ];
        for (acts, ours, theirs, verb) in fights {
            let goals = [acts, proof.space.built_in(rule, theirs)];
            if let Some(cluster) = proof.example(&goals, &[], &|cluster, _| {
                policy.action(cluster) == Some(ours) && rule.action(cluster) == Some(theirs)
            }) {
                let message =
                    format_args!("this policy {verb} Karmada's own {taint} against its rule; use a key of your own");
                proof.warn(Some(place), Some(&cluster), message).consequence("Karmada undoes it at once");
                break;
            }
        }
    }
}
