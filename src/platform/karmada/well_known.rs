//! The taints of clusters whose origin is known.

use super::built_in::managing;
use super::names::{NOT_READY, TAINT_POLICY, UNREACHABLE, UNSCHEDULABLE};
use super::policy::{ClusterTaintPolicy, PolicyController};
use crate::diagnostic::phrase::Listed;
use crate::eval::matching::selects;
use crate::eval::{Advice, WellKnown, World};
use crate::model::{Action, Operator, READY, Taint, Target};

const TAINTS: &[WellKnown] = &[
    WellKnown {
        keys: &[NOT_READY, UNREACHABLE],
        set_by: "Karmada",
        goes_when: "the cluster's Ready condition is True",
        action: "Check the member's API server, and its agent if it is in Pull mode.",
        tolerable: false,
        condition: READY,
    },
    WellKnown {
        keys: &[UNSCHEDULABLE],
        set_by: "`karmadactl cordon`",
        goes_when: "the cluster is uncordoned",
        action: "Find out why the cluster was cordoned. When that is over, run `karmadactl uncordon` on it.",
        tolerable: false,
        condition: "",
    },
];

/// The policy tells the rest.
const OF_POLICY: WellKnown = WellKnown {
    keys: &[],
    set_by: "",
    goes_when: "it is removed by hand or by another policy, as this one has no removeOnConditions",
    action: "Mend what the policy's conditions report. Tolerate it only for an app that can do without that.",
    tolerable: true,
    condition: "",
};

/// A policy that adds the taint now comes before one that may have added it earlier.
pub(super) fn advise(world: &World, taint: &Taint, cluster: Option<&Target>) -> Option<Advice> {
    let of_policy = || {
        let (cluster, rules) = (cluster?, world.controllers.get::<PolicyController>()?);
        let lists = |policy: &&ClusterTaintPolicy| {
            !policy.add_on_conditions.is_empty()
                && taint.is_among(&policy.taints)
                && selects(&policy.target_clusters, cluster)
        };
        let mut policies = rules.policies().iter().filter(lists);
        let adding = policies.clone().find(|policy| policy.action(cluster) == Some(Action::Add));
        let (policy, mut advice) = (adding.or(policies.next())?, OF_POLICY.advice(&taint.key, Some(cluster)));
        let doubt = if adding.is_some() { "" } else { ", it seems, though that would not add it now" };
        advice.set_by = format!("{TAINT_POLICY} {}{doubt}", policy.name).into();
        let mut wanted = String::new();
        for condition in &policy.remove_on_conditions {
            let (and, values) = (if wanted.is_empty() { "" } else { " and " }, Listed(&condition.status_values));
            let not = if condition.operator == Operator::In { "" } else { "reported and not " };
            wanted += &format!("{and}{} is {not}one of [{values}]", condition.condition_type);
        }
        if !wanted.is_empty() {
            advice.goes_when = wanted.into();
        }
        policy.add_on_conditions.iter().for_each(|condition| advice.quote(cluster, &condition.condition_type));
        Some(advice)
    };
    let of_table = WellKnown::advise(TAINTS, &taint.key, cluster);
    match of_policy().filter(|_| managing(taint).is_none()) {
        // A policy may use one of Karmada's own keys, with another effect.
        Some(advice) => Some(Advice { tolerable: of_table.is_none(), ..advice }),
        None => of_table,
    }
}
