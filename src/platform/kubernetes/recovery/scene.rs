//! The nodes after an incident, once the node controller has looked at their zones.

use super::super::disruption::{Pace, is_paced};
use super::super::names::NODE;
use super::super::node::keeps_deleted_pods;
use super::by_taints::ByTaints;
use super::cluster::Cluster;
use crate::collections::IndexMap;
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Code, Report};
use crate::eval::{Cause, Change, Deadline, Reconciled};
use crate::model::{Action, Taint, Target, Toleration};
use crate::outage::{Aftermath, is_up};
use crate::text::Text;

/// A node that the incident changed, or that was unready before.
pub(super) struct Struck {
    pub is_changed: bool,
    is_up: bool,
    keeps_deleted_pods: bool,
    taints: Vec<Taint>,
    /// Its zone and the pace there, unless that makes no difference to it.
    pace: Option<(usize, Pace)>,
}

pub(super) struct Scene<'a, 'w> {
    pub cluster: &'a Cluster<'w>,
    /// In the order of their numbers.
    pub struck: IndexMap<usize, Struck>,
    pub struck_by_taints: ByTaints,
}

impl<'a, 'w> Scene<'a, 'w> {
    /// Before the incident.
    pub fn calm(cluster: &'a Cluster<'w>) -> Self {
        Self { cluster, struck: IndexMap::default(), struck_by_taints: ByTaints::default() }
    }

    /// Takes the taints that are withheld out of the aftermath.
    pub fn new(cluster: &'a Cluster<'w>, aftermath: &mut Aftermath, report: &mut Report) -> Self {
        let (mut zones, mut numbers) = (cluster.zones.clone(), cluster.unready.clone());
        for (after, _) in aftermath.changed.values().filter(|(target, _)| *target.kind == *NODE) {
            let Some(number) = cluster.number_of(&after.name) else { continue };
            cluster.nodes.get(number).into_iter().for_each(|before| zones.count(before.target, -1));
            zones.count(after, 1);
            numbers.push(number);
        }
        numbers.sort_unstable();
        numbers.dedup();
        let mut scene = Self::calm(cluster);
        for number in numbers {
            let Some(node) = cluster.nodes.get(number) else { continue };
            let (target, mut taints) =
                (aftermath.target(node.place).unwrap_or(node.target), aftermath.taints(node.place).to_vec());
            let (is_changed, has) =
                (aftermath.changed.contains_key(&node.place), |all: &[Taint]| all.iter().any(is_paced));
            // A taint that the node was given, or that the incident itself added, waits for no one.
            let is_tainted = has(&node.target.taints) || (is_changed && has(&target.taints) && !has(node.taints));
            let pace = Some(zones.pace(node.target))
                .filter(|(_, pace)| has(&taints) && (!is_tainted || *pace == Pace::Removed));
            taints.retain(|taint| !is_paced(taint) || matches!(pace, None | Some((_, Pace::Every(_)))));
            let keeps_deleted_pods = keeps_deleted_pods(target, &taints);
            scene.struck.insert(number, Struck { is_changed, is_up: is_up(target), keeps_deleted_pods, taints, pace });
        }
        scene.struck_by_taints = ByTaints::new(&mut scene.struck.iter().map(|(number, own)| (*number, &*own.taints)));
        scene.withhold(aftermath, report);
        scene
    }

    fn withhold(&self, aftermath: &mut Aftermath, report: &mut Report) {
        let (mut names, mut is_all) = (Vec::<Text>::new(), false);
        for (number, struck) in &self.struck {
            let (Some(pace), Some(node)) = (self.withheld(*number), self.cluster.nodes.get(*number)) else { continue };
            if !struck.is_changed && !node.target.taints.iter().any(is_paced) {
                continue;
            }
            let (_, run) = aftermath.changed.entry(node.place).or_insert_with(|| {
                let target = Target { taints: node.taints.to_vec(), ..node.target.clone() };
                let run = Reconciled::unchanged(&target);
                (target, run)
            });
            run.changes.retain(|change| change.action == Action::Remove || !is_paced(&change.taint));
            for taint in run.taints.extract_if(.., |taint| is_paced(taint)) {
                let by = Cause::BuiltIn { name: "zone-disruption".into() };
                run.changes.push(Change { action: Action::Remove, taint, by });
            }
            names.push(node.target.name.clone());
            is_all = pace == Pace::Removed;
        }
        if !names.is_empty() {
            let (state, whole) = if is_all { ("every node", "cluster") } else { ("most of a zone", "zone") };
            let message = format_args!(
                "with {state} unready, Kubernetes withholds the NoExecute taints of {}; this takes the nodes given \
                 to be the whole {whole}",
                Listed(&names)
            );
            report.inform(Code::ZoneDisruption, message);
        }
    }

    pub fn taints(&self, node: usize) -> &[Taint] {
        match self.struck.get(&node) {
            Some(struck) => &struck.taints,
            None => self.cluster.nodes.get(node).map_or(&[], |node| node.taints),
        }
    }

    pub fn is_up(&self, node: usize) -> bool {
        let before = || self.cluster.nodes.get(node).is_some_and(|node| node.is_up);
        self.struck.get(&node).map_or_else(before, |struck| struck.is_up)
    }

    pub fn is_changed(&self, node: usize) -> bool {
        self.struck.get(&node).is_some_and(|struck| struck.is_changed)
    }

    pub fn keeps_deleted_pods(&self, node: usize) -> bool {
        self.struck.get(&node).is_some_and(|struck| struck.keeps_deleted_pods)
    }

    /// Why an unready node has no `NoExecute` taint for that.
    pub fn withheld(&self, node: usize) -> Option<Pace> {
        self.struck.get(&node)?.pace.map(|(_, pace)| pace).filter(|pace| !matches!(pace, Pace::Every(_)))
    }

    /// If the taint comes only in the node's turn, its zone and the seconds between turns.
    pub fn turn(&self, node: usize, taint: &Taint) -> Option<(usize, i64)> {
        let (zone, Pace::Every(seconds)) = self.struck.get(&node)?.pace? else { return None };
        is_paced(taint).then_some((zone, seconds))
    }

    /// Whether a new pod there serves, and goes on serving.
    pub fn is_safe(&self, node: usize, tolerations: &[Toleration]) -> bool {
        self.is_up(node) && self.cluster.scheduler.eviction(self.taints(node), tolerations).is_none()
    }

    /// Of a pod that is there already, whose timer may have started before the incident.
    pub fn eviction(&self, node: usize, tolerations: &[Toleration]) -> Option<Deadline<'_>> {
        let (scheduler, before) = (self.cluster.scheduler, self.cluster.nodes.get(node)?);
        let due = scheduler.eviction(self.taints(node), tolerations)?;
        let running = scheduler
            .eviction(before.taints, tolerations)
            .filter(|running| self.withheld(node).is_none() || !is_paced(running.taint));
        let given = scheduler.eviction(&before.target.taints, tolerations);
        let running = running.map(|running| scheduler.restart(given, running, tolerations));
        Some(scheduler.restart(running, due, tolerations))
    }
}
