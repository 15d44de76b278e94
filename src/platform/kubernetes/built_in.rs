//! The taints that the node controller gives a node.

use super::names::{
    DISK_PRESSURE, MEMORY_PRESSURE, NETWORK_UNAVAILABLE, NODE, NOT_READY, PID_PRESSURE, UNREACHABLE, UNSCHEDULABLE,
};
use crate::eval::built_in::{BuiltIn, BuiltIns, When};
use crate::eval::{Account, Ledger, Reconciled, Step, TaintController, Trigger};
use crate::model::{Effect, READY, Target};
use crate::time::Instant;

const fn no_schedule(name: &'static str, key: &'static str, condition: &'static str, status: &'static str) -> BuiltIn {
    BuiltIn { name, key, effect: Effect::NoSchedule, when: When::Any { condition, status } }
}

const fn no_execute(name: &'static str, key: &'static str, status: &'static str, other: &'static str) -> BuiltIn {
    let when = When::Ready { status, when_absent: None, replaces: Some(other) };
    BuiltIn { name, key, effect: Effect::NoExecute, when }
}

pub(super) const BUILT_IN: &[BuiltIn] = &[
    no_schedule("node-not-ready", NOT_READY, READY, "False"),
    no_execute("node-not-ready", NOT_READY, "False", UNREACHABLE),
    no_schedule("node-unreachable", UNREACHABLE, READY, "Unknown"),
    no_execute("node-unreachable", UNREACHABLE, "Unknown", NOT_READY),
    no_schedule("node-memory-pressure", MEMORY_PRESSURE, "MemoryPressure", "True"),
    no_schedule("node-disk-pressure", DISK_PRESSURE, "DiskPressure", "True"),
    no_schedule("node-pid-pressure", PID_PRESSURE, "PIDPressure", "True"),
    no_schedule("node-network-unavailable", NETWORK_UNAVAILABLE, "NetworkUnavailable", "True"),
    BuiltIn { name: "node-unschedulable", key: UNSCHEDULABLE, effect: Effect::NoSchedule, when: When::Cordoned },
];

/// Its ledger is made for the first node, as many inputs have none.
#[derive(Default)]
pub(super) struct NodeController(Option<(BuiltIns, Ledger)>);

impl TaintController for NodeController {
    fn target_kind(&self) -> &'static str {
        NODE
    }

    fn reconcile(&mut self, node: &Target, now: Instant, _: Trigger) -> Reconciled {
        let (rules, ledger) = self.0.get_or_insert_with(|| {
            let mut ledger = Ledger::default();
            (BuiltIns::list(BUILT_IN, &mut ledger), ledger)
        });
        ledger.open(node);
        rules.act(node, ledger);
        ledger.close(node, Some(now))
    }

    fn steps(&self, node: &Target, run: &Reconciled) -> Vec<Step> {
        let account = Account::new(node, run);
        BUILT_IN.iter().map(|rule| account.built_in_step(rule, false)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Taint;

    #[test]
    fn the_swap_of_the_two_no_execute_taints_drops_the_value() {
        let mut node = Target::new(NODE, "n");
        node.set_condition(READY, Some("False"));
        node.taints = [NOT_READY, UNREACHABLE].map(|key| Taint::new(key, "x", Effect::NoExecute)).into();
        let run = NodeController::default().reconcile(&node, Instant::default(), Trigger::AnyChange);
        let printed: Vec<_> = run.taints.iter().map(Taint::to_string).collect();
        assert_eq!(printed, [format!("{NOT_READY}:NoSchedule"), format!("{NOT_READY}:NoExecute")]);
    }
}
