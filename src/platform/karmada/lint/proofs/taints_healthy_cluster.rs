//! A `NoExecute` taint is added, and stays, when every condition is `True`.

use super::proof::{Proof, ends_with};
use crate::analysis::circuit::TRUE;
use crate::model::{Action, Effect};

pub(super) fn check(proof: &mut Proof) {
    let (policy, terms, health) = (proof.policy, proof.terms, proof.health);
    let (adds, is_ready) =
        (|cluster: &_| policy.action(cluster) == Some(Action::Add), health.first().copied().unwrap_or(TRUE));
    // A sound policy adds nothing to a healthy cluster, and then the others need not be asked about.
    if proof.example(&[terms.adds], health, &|cluster, _| adds(cluster)).is_none() {
        return;
    }
    for (place, taint) in policy.taints.iter().enumerate().filter(|(_, taint)| taint.effect == Effect::NoExecute) {
        let goals = [is_ready, terms.adds, proof.listers.outcome(&mut proof.space, taint, false).any];
        if let Some(cluster) =
            proof.example(&goals, health, &|cluster, rules| adds(cluster) && ends_with(taint, cluster, rules))
        {
            let message = format_args!("{taint} is added to a cluster whose conditions are all True");
            proof.warn(Some(place), Some(&cluster), message).consequence(
                "it evicts from a healthy cluster; if True means trouble here, list this code in `kubetaint/ignore`",
            );
        }
    }
}
