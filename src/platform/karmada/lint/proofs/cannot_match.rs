//! No state satisfies a list of conditions that is not empty.

use super::proof::Proof;

pub(super) fn check(proof: &mut Proof) {
    let (policy, terms) = (proof.policy, proof.terms);
    for ((field, conditions), matches) in policy.condition_lists().into_iter().zip([terms.add_on, terms.remove_on]) {
        if let Some(first) = conditions.first().filter(|_| proof.is_impossible(matches)) {
            let hint = if conditions.len() > 1 { "; its conditions must all hold at once" } else { "" };
            let message = format_args!("no cluster can satisfy {field}{hint}");
            let finding = proof.report.warn(proof.code, first.site, message).about(&policy.id());
            finding.path(format_args!("spec.{field}")).consequence("this list never matches");
        }
    }
}
