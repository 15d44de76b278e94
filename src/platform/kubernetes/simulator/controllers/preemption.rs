//! A pod that fits nowhere looks for one node where it would pass every filter without the pods of lower priority.

use std::cmp::Reverse;

use super::super::super::pod::PodDetails;
use super::super::filters::{Candidate, Filters, Rejection};
use super::super::ids::{BudgetId, Id, NodeId, PodId, SpecId};
use super::super::snapshot::Snapshot;
use super::node_search::{Failure, check};
use super::order::Order;
use crate::collections::HashMap;

/// The scheduler stops looking once this many nodes would do.
const ENOUGH_CANDIDATES: usize = 100;

pub struct Preemption {
    pub node: NodeId,
    /// The most important first.
    pub victims: Vec<PodId>,
    /// How many of those break a budget.
    violations: usize,
}

/// When a pod started. One that the simulator made is newer than all that were given.
fn start_of(snapshot: &Snapshot, pod: PodId) -> (i64, usize) {
    match snapshot.pods[pod].given {
        Some(given) => (PodDetails::of(given).started.map_or(i64::MAX - 1, |time| time.millis()), 0),
        None => (i64::MAX, pod.place()),
    }
}

/// The nodes where removing pods could help. `is_worth_trying` is asked of one node for each group and status.
pub fn crowded_nodes(
    snapshot: &Snapshot,
    filters: &Filters,
    spec: SpecId,
    is_worth_trying: &mut dyn FnMut(NodeId) -> bool,
) -> Vec<NodeId> {
    let own = &snapshot.specs[spec];
    filters.only_nodes().map(|(nodes, _)| nodes).unwrap_or_else(|| {
        let groups = snapshot.groups.selected_by(own.selection, &snapshot.nodes).iter();
        let alike = groups.flat_map(|group| &snapshot.groups.groups[*group].by_status);
        let open =
            alike.filter(|(status, _)| snapshot.taints.effects(status.taints, own.tolerations).blocking.is_none());
        let open = open.filter(|(_, nodes)| nodes.first().is_some_and(|(_, first)| is_worth_trying(*first)));
        open.flat_map(|(_, nodes)| nodes).map(|(_, node)| *node).collect()
    })
}

/// Among nodes, it takes the fewest broken budgets, then the lowest highest priority of a victim, then the lowest sum
/// of priorities, then the latest started. The sum counts each priority from the lowest possible, so it favors few.
/// The `failure` learns what else must change on the nodes where removing pods is not enough.
pub fn preempt(
    snapshot: &Snapshot,
    filters: &Filters,
    who: (SpecId, Option<PodId>),
    order: Order,
    failure: &mut Failure,
) -> Option<Preemption> {
    let priority = snapshot.specs[who.0].priority;
    if !priority.preempts || !failure.is_resolvable {
        return None;
    }
    let mut nodes = crowded_nodes(snapshot, filters, who.0, &mut |node| {
        let is_final =
            |own: &Rejection| own.holds_for_group(snapshot) && own.outlasts_preemption(snapshot, priority.value);
        let rejection = filters.rejections(&Candidate::new(snapshot, node)).into_iter().find(is_final);
        rejection.inspect(|own| failure.wait_for_end_of(snapshot, own)).is_none()
    });
    nodes.retain(|node| snapshot.nodes[*node].pods.first().is_some_and(|(lowest, _)| *lowest < priority.value));
    nodes.sort_unstable_by_key(|node| order.rank(*node));
    let candidates = nodes.into_iter().filter_map(|node| victims_on(snapshot, filters, who, (node, order), failure));
    candidates.take(ENOUGH_CANDIDATES).min_by_key(|Preemption { victims, violations, .. }| {
        let priorities = victims.iter().map(|pod| snapshot.spec_of(*pod).priority.value);
        let sum: i128 = priorities.clone().map(|own| i128::from(own) - i128::from(i32::MIN)).sum();
        (*violations, priorities.max(), sum, Reverse(victims.first().map(|pod| start_of(snapshot, *pod))))
    })
}

/// It spares as many as it can: first those whose budget would break, then by priority, then the older.
fn victims_on(
    snapshot: &Snapshot,
    filters: &Filters,
    who: (SpecId, Option<PodId>),
    (node, order): (NodeId, Order),
    failure: &mut Failure,
) -> Option<Preemption> {
    let (mut candidate, priority) = (Candidate::new(snapshot, node), snapshot.specs[who.0].priority.value);
    check(snapshot, filters, &candidate, who).err().filter(|rejection| rejection.is_resolvable())?;
    let mut lower: Vec<_> =
        candidate.node.pods.iter().take_while(|(own, _)| *own < priority).map(|(_, pod)| *pod).collect();
    lower.iter().for_each(|pod| candidate.remove_pod(*pod));
    check(snapshot, filters, &candidate, who)
        .map_err(|rejection| failure.wait_for_end_of(snapshot, &rejection))
        .ok()?;
    let importance =
        |pod: &PodId| (Reverse(snapshot.spec_of(*pod).priority.value), start_of(snapshot, *pod), order.rank(*pod));
    lower.sort_by_cached_key(importance);
    let mut allowed = HashMap::<BudgetId, i64>::default();
    let mut breaks_budget = |pod: &PodId| {
        let spend = |budget| {
            let left = allowed.entry(budget).or_insert_with(|| snapshot.disruptions_allowed(budget) as i64);
            *left -= 1;
            *left < 0
        };
        snapshot.budgets_of(snapshot.spec_of(*pod)).map(spend).filter(|is_broken| *is_broken).count() > 0
    };
    let (violating, others): (Vec<_>, Vec<_>) = lower.into_iter().partition(|pod| breaks_budget(pod));
    let mut cannot_stay = |pod: &PodId| {
        candidate.add_pod(*pod);
        let is_victim = check(snapshot, filters, &candidate, who).is_err();
        is_victim.then(|| candidate.remove_pod(*pod)).is_some()
    };
    let mut victims: Vec<_> = violating.into_iter().filter(&mut cannot_stay).collect();
    let violations = victims.len();
    victims.extend(others.into_iter().filter(cannot_stay));
    victims.sort_by_cached_key(importance);
    Some(Preemption { node, victims, violations })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::super::testing::*;

    fn ranked(priority: i64, amount: &str) -> serde_json::Value {
        merged(cpu(amount), json!({"priority": priority}))
    }

    #[test]
    fn it_takes_the_lowest_priority_unless_that_breaks_a_budget() {
        let serving = |more| {
            let apps = [("web", "a1", 9), ("api", "b1", 5), ("batch", "c1", 1)];
            let apps = apps.map(|(name, home, priority)| replicas(name, home, ranked(priority, "3"))).concat();
            let cluster = [nodes("a1 b1 c1"), apps, more];
            ["web", "api", "batch"]
                .map(|name| app_after(&cluster, &[down("a1")], name))
                .map(|app| (app.after.serving, app.evicted))
        };
        assert_eq!(serving(vec![]), [(1, 1), (1, 0), (0, 1)]);
        assert_eq!(serving(budget("batch", json!({"minAvailable": 1}))), [(1, 1), (1, 1), (0, 1)]);
    }

    #[test]
    fn it_is_tried_again_when_what_defeated_it_goes() {
        let web = replicas("web", "a1", merged(ranked(9, "1"), near(ZONE, "web")));
        let cluster = [nodes("a1 b1"), web, replicas("batch", "b1", cpu("4"))];
        assert_eq!(app_after(&cluster, &[taint("a1", "k:NoExecute")], "batch").after.serving, 0);
    }

    #[test]
    fn it_takes_only_what_it_needs_and_nothing_with_the_policy_never() {
        let left = |policy| {
            let web = replicas("web", "a1", merged(ranked(9, "2"), json!({"preemptionPolicy": policy})));
            app_after(&[nodes("a1 b1"), web, replicas("batch", "b1 b1 b1 b1", cpu("1"))], &[down("a1")], "batch")
                .after
                .serving
        };
        assert_eq!([left("PreemptLowerPriority"), left("Never")], [2, 4]);
    }
}
