//! The taints that the hub gives a cluster by itself.

use super::cluster::ClusterDetails;
use super::names::{CLUSTER, NO_SELECT, UNAVAILABLE, UNREACHABLE};
use crate::collections::HashMap;
use crate::eval::built_in::{BuiltIn, When};
use crate::eval::{Account, Cause, Change, Reconciled, Step, StepType, TaintController, Trigger};
use crate::model::{Action, Taint, Target};
use crate::time::Instant;

pub(super) static BUILT_IN: [BuiltIn; 2] = [
    BuiltIn {
        name: "managed-cluster-unavailable",
        key: UNAVAILABLE,
        effect: NO_SELECT,
        when: When::Ready { status: "False", when_absent: Some(Action::Remove), replaces: None },
    },
    BuiltIn {
        name: "managed-cluster-unreachable",
        key: UNREACHABLE,
        effect: NO_SELECT,
        when: When::Ready { status: "Unknown", when_absent: Some(Action::Add), replaces: None },
    },
];

/// The update that the controller sends. Here a taint with another value is another taint.
fn update(cluster: &Target, now: Instant) -> Reconciled {
    let mut run = Reconciled::unchanged(cluster);
    for rule in BUILT_IN.iter().filter(|_| !ClusterDetails::of(cluster).is_deleting) {
        let (own, by) = (rule.taint(), || Cause::BuiltIn { name: rule.name.into() });
        match rule.action(cluster) {
            Some(action @ Action::Add) if !own.is_among(&run.taints) => {
                let taint = Taint { time_added: Some(now), ..own };
                run.taints.push(taint.clone());
                run.changes.push(Change { action, taint, by: by() });
            }
            Some(action @ Action::Remove) => {
                let removed = run.taints.extract_if(.., |taint| taint.is_like(&own));
                run.changes.extend(removed.map(|taint| Change { action, taint, by: by() }));
            }
            _ => {}
        }
    }
    run
}

/// Admission refuses an update that keeps two differing taints of one key. If that befalls the controller's, it gives
/// the second of them.
pub(super) fn obstacle(cluster: &Target) -> Option<&Taint> {
    let update = update(cluster, Instant::default());
    let mut kept =
        cluster.taints.iter().filter(|taint| update.changes.iter().all(|change| !change.taint.is_like(taint)));
    let mut firsts = HashMap::default();
    kept.find(|taint| !update.changes.is_empty() && !firsts.entry(&taint.key).or_insert(*taint).is_like(taint))
}

pub(super) struct ClusterController;

impl TaintController for ClusterController {
    fn target_kind(&self) -> &'static str {
        CLUSTER
    }

    fn reconcile(&mut self, cluster: &Target, now: Instant, _: Trigger) -> Reconciled {
        if obstacle(cluster).is_some() { Reconciled::unchanged(cluster) } else { update(cluster, now) }
    }

    fn steps(&self, cluster: &Target, run: &Reconciled) -> Vec<Step> {
        // A taint of that key with a value is not the rule's own.
        let bare = |taints: &[Taint]| taints.iter().filter(|taint| taint.value.is_none()).cloned().collect();
        let before = Target { taints: bare(&cluster.taints), ..cluster.clone() };
        let account = Account::new(&before, &Reconciled { taints: bare(&run.taints), ..Reconciled::default() });
        let hindrance = match obstacle(cluster) {
            Some(taint) => Some((
                StepType::Voided,
                format!("the hub refuses the update, as two taints have the key {}", taint.key),
            )),
            None => ClusterDetails::of(cluster)
                .is_deleting
                .then(|| (StepType::Keeps, "the cluster is being deleted".into())),
        };
        let step = |rule: &BuiltIn| match (account.built_in_step(rule, false), hindrance.clone()) {
            (step, Some((step_type, why))) => Step {
                step_type,
                summary: format!("neither adds nor removes {}: {why}", rule.taint()),
                why_kept: why,
                ..step
            },
            (step, None)
                if step.step_type == StepType::Keeps
                    && run.taints.iter().any(|own| rule.manages(own) && own.value.is_some()) =>
            {
                Step { why_kept: "it has a value, so the hub does not take it for its own".into(), ..step }
            }
            (step, None) => step,
        };
        BUILT_IN.iter().map(step).collect()
    }
}
