//! The policy controller as the rest of the crate drives it.

use super::built_in::BUILT_IN;
use super::names::CLUSTER;
use super::policy::{PolicyController, step};
use super::proofs::{Answer, Space};
use crate::diagnostic::Ref;
use crate::eval::{Account, Reconciled, Step, TaintController, Trigger};
use crate::model::Target;
use crate::time::Instant;

impl TaintController for PolicyController {
    fn target_kind(&self) -> &'static str {
        CLUSTER
    }

    fn reconcile(&mut self, cluster: &Target, now: Instant, trigger: Trigger) -> Reconciled {
        self.run_at(cluster, now, trigger)
    }

    fn steps(&self, cluster: &Target, run: &Reconciled) -> Vec<Step> {
        let (account, policies) = (Account::new(cluster, run), self.policies());
        let of_policies = policies.iter().map(|policy| step(policy, (cluster, run, &account), &self.options));
        let built_in = BUILT_IN.iter().map(|rule| {
            account
                .built_in_step(rule, policies.iter().flat_map(|policy| &policy.taints).any(|taint| rule.manages(taint)))
        });
        of_policies.chain(built_in).collect()
    }

    fn example(&self, id: &Ref) -> Option<Target> {
        let mut space = Space::new(&[self.policies().iter().find(|policy| policy.id() == *id)?]);
        let Answer::Yes(cluster) = space.ask(&[space.terms.first()?.targets], &[]) else { return None };
        Some(cluster)
    }
}
