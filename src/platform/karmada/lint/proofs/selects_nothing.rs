//! No possible cluster satisfies `targetClusters`.

use super::proof::Proof;

pub(super) fn check(proof: &mut Proof) {
    if proof.is_impossible(proof.terms.targets) {
        let finding = proof.warn(None, None, format_args!("no cluster can satisfy all of targetClusters at once"));
        finding.path(format_args!("spec.targetClusters")).consequence("this policy never runs");
    }
}
