//! Policies depend on switches that a stock Karmada has off: the commonest reason for "it never failed over".

use super::super::policy::PolicyController;
use crate::diagnostic::{Code, Report};
use crate::eval::World;
use crate::model::Effect;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    let policies = rules.policies();
    if policies.is_empty() {
        return;
    }
    let evicts = names_eviction(rules);
    let message = match (world.options.failover, evicts) {
        (false, _) => "no policy runs, because the Failover feature gate is off",
        (true, false) => "policies run only with `--feature-gates=Failover=true`, which is off in a stock Karmada",
        (true, true) => {
            "these policies need three switches that are off in a stock Karmada: `--feature-gates=Failover=true`, \
             `--allow-no-execute-taint-policy` and `--enable-no-execute-taint-eviction`"
        }
    };
    report.inform(Code::KarmadaSwitches, format_args!("{message}"));
}

/// Whether the note covers the switch for eviction.
pub(super) fn names_eviction(rules: &PolicyController) -> bool {
    rules.policies().iter().flat_map(|policy| &policy.taints).any(|taint| taint.effect == Effect::NoExecute)
}
