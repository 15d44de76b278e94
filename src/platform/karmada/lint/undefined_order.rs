//! Two policies of the same age disagree about a taint of some cluster.

use super::super::policy::PolicyController;
use super::findings::{by_cluster, warn_at_taint};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::World;

pub(in super::super) fn check(world: &World, rules: &PolicyController, report: &mut Report) {
    for ([first, second], clusters) in by_cluster(world, |run| run.doubts.clone()) {
        let (Some((earlier, _)), Some((policy, taint))) = (rules.policy_taint(first), rules.policy_taint(second))
        else {
            continue;
        };
        let age =
            if policy.created.is_some() { "were created in the same second" } else { "have no creationTimestamp" };
        let (first, name, taint, clusters) =
            (&earlier.name, &policy.name, format!("{}:{}", taint.key, taint.effect.as_str()), Listed(&clusters));
        let message = format_args!(
            "policies {first} and {name} disagree about {taint} on {clusters}. They {age}, so Karmada may run them in \
             either order; here {first} runs first"
        );
        warn_at_taint(report, Code::UndefinedOrder, policy, (policy.key_site(second.1), second.1), message);
    }
}
