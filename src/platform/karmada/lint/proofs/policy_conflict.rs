//! For some cluster and state, one policy adds a taint while another removes it.

use super::proof::Proof;
use crate::model::Action;

pub(super) fn check(proof: &mut Proof) {
    let (policy, number, listers) = (proof.policy, proof.number, proof.listers);
    for (place, taint) in policy.taints.iter().enumerate() {
        for &(rival_number, _) in listers.of(taint).iter().filter(|(other, _)| *other != number) {
            let (Some(rival), Some(terms)) =
                (listers.rules.policies().get(rival_number), proof.space.terms.get(rival_number))
            else {
                continue;
            };
            if proof.report.is_silenced(&rival.id(), proof.code) {
                continue;
            }
            let shows = |cluster: &_, _: &mut _| {
                policy.action(cluster) == Some(Action::Add) && rival.action(cluster) == Some(Action::Remove)
            };
            let Some(cluster) = proof.example(&[proof.terms.adds, terms.removes], &[], &shows) else { continue };
            let (adder, remover) = (&policy.name, &rival.name);
            let outcome = match if rival_number > number { remover } else { adder } {
                _ if policy.age() == rival.age() => "their order is undefined, as neither is older",
                winner => &format!("{winner} wins, as it is newer and runs last"),
            };
            proof.warn(
                Some(place),
                Some(&cluster),
                format_args!("{adder} can add {taint} while {remover} removes it; {outcome}"),
            );
        }
    }
}
