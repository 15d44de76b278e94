//! The placement controller in a fleet, which keeps each placement's PlacementDecision up to date.

use std::sync::Arc;

use serde_json::{Value, json};

use super::super::workload_controller::{Objects, Request, WorkloadController};
use super::cluster::ClusterDetails;
use super::hub::Hub;
use super::names::{BINDING, CLUSTER, DECISION, PLACEMENT, PLACEMENT_API, PLACEMENT_LABEL, SET};
use super::placement::PlacementDetails;
use super::selection::{Standing, by_name, select};
use crate::collections::HashSet;
use crate::diagnostic::{Key, Ref, Report};
use crate::model::{Object, Target, Workload};
use crate::options::Options;
use crate::read::json::Paths;
use crate::text::Text;

#[derive(Default)]
pub(super) struct DecisionController {
    /// Something that the placements are resolved from has changed.
    is_stale: bool,
    /// Something has changed that the scheduler acts on.
    is_due: bool,
    /// The placements that were deleted, whose decisions go with them.
    deleted: Vec<Key>,
    /// Last first.
    requests: Vec<Request>,
}

fn hub(objects: &dyn Objects) -> Hub<'_> {
    let mut resources =
        [SET, BINDING, DECISION].into_iter().flat_map(|kind| objects.each(kind)).filter_map(Object::as_resource);
    let mut hub = Hub::new(&mut resources, &mut clusters(objects).into_iter());
    hub.is_whole = true;
    hub
}

fn clusters(objects: &dyn Objects) -> Vec<&Target> {
    objects.each(CLUSTER).into_iter().filter_map(Object::as_target).collect()
}

fn placements(objects: &dyn Objects) -> Vec<&Workload> {
    let mut all: Vec<_> = objects.each(PLACEMENT).into_iter().filter_map(Object::as_workload).collect();
    all.sort_by_cached_key(|placement| placement.id.key());
    all
}

impl WorkloadController for DecisionController {
    fn notice(&mut self, old: Option<&Arc<Object>>, new: Option<&Arc<Object>>, is_live: bool) {
        let Some(object) = new.or(old) else { return };
        let (is_stale, is_due) = match &**object {
            Object::Target(cluster) if *cluster.kind == *CLUSTER => {
                let [was, is] = [old, new].map(|version| version?.as_target());
                let [went, goes] = [was, is].map(|own| own.is_some_and(|own| ClusterDetails::of(own).is_deleting));
                let [was, is] = [was, is].map(|own| own.map(|own| (&own.taints, &own.labels, &own.claims)));
                (went != goes, went != goes || was != is)
            }
            Object::Workload(placement) if *placement.id.kind == *PLACEMENT => {
                self.deleted.extend((is_live && new.is_none()).then(|| placement.id.key()));
                // One that is resolved already has just dropped a cluster, which its decision does not show yet.
                (!PlacementDetails::of(placement).is_resolved, true)
            }
            Object::Resource(resource) if [SET, BINDING, DECISION].contains(&&*resource.id.kind) => (true, true),
            _ => return,
        };
        self.is_stale |= is_stale;
        self.is_due |= is_due && is_live;
    }

    fn restate(&mut self, objects: &dyn Objects) -> Vec<Workload> {
        if !std::mem::take(&mut self.is_stale) {
            return Vec::new();
        }
        let hub = hub(objects);
        let changed = |old: &Workload| {
            let mut new = old.clone();
            hub.resolve(&mut new, &mut Report::default());
            let is_same = PlacementDetails::of(old).is_resolved
                && (&old.running_on, &old.constraints) == (&new.running_on, &new.constraints);
            (!is_same).then_some(new)
        };
        placements(objects).into_iter().filter_map(changed).collect()
    }

    fn next(&mut self, objects: &dyn Objects, options: &Options) -> Option<Request> {
        if self.requests.is_empty() && std::mem::take(&mut self.is_due) {
            let (hub, all) = (hub(objects), clusters(objects));
            let clusters: Vec<_> =
                by_name(all.iter().copied()).into_iter().filter_map(|place| all.get(place).copied()).collect();
            for key in std::mem::take(&mut self.deleted) {
                self.requests.extend(hub.decisions(&key).iter().map(|decision| Request::Delete(decision.id.key())));
            }
            for placement in placements(objects) {
                let selected = schedule(placement, &clusters, options);
                self.requests
                    .extend(selected.into_iter().flat_map(|names| write(&placement.id, &names, &hub, objects)));
            }
            self.requests.reverse();
        }
        self.requests.pop()
    }
}

/// Nothing for a placement that is frozen. One that drops a cluster at once is scheduled after that.
fn schedule(placement: &Workload, clusters: &[&Target], options: &Options) -> Option<Vec<Text>> {
    let decided: HashSet<_> = placement.running_on.iter().collect();
    let standings: Vec<_> = clusters
        .iter()
        .map(|own| Standing::of(placement, (own, &own.taints), decided.contains(&own.name), options))
        .collect();
    let drops_now = |own: &Standing| own.is_decided && own.drop.is_some_and(|due| due.after_seconds == 0);
    if PlacementDetails::of(placement).frozen.is_some() || standings.iter().any(drops_now) {
        return None;
    }
    let selected = clusters.iter().zip(select(placement, &standings, &|_| true).0);
    Some(selected.filter(|(_, is_selected)| *is_selected).map(|(cluster, _)| cluster.name.clone()).collect())
}

/// Puts all the clusters in the placement's first decision, unless its decisions name just those already.
fn write(placement: &Ref, clusters: &[Text], hub: &Hub, objects: &dyn Objects) -> Vec<Request> {
    let (key, name) = (placement.key(), &placement.name);
    let stored = hub.decisions(&key).iter().filter_map(|decision| objects.find(&decision.id.key()));
    let mut manifests: Vec<Value> = stored.map(|(_, manifest)| manifest.clone()).collect();
    if manifests.is_empty() {
        let metadata = json!({"name": format!("{name}-decision-1"), "namespace": key.namespace, "labels": {PLACEMENT_LABEL: name}});
        manifests.push(json!({"apiVersion": PLACEMENT_API, "kind": DECISION, "metadata": metadata}));
    } else if hub.decided(&key) == clusters {
        return Vec::new();
    }
    let mut entries: Vec<_> = clusters.iter().map(|name| json!({"clusterName": name, "reason": ""})).collect();
    manifests.iter_mut().for_each(|manifest| manifest.set("status.decisions", std::mem::take(&mut entries)));
    manifests.into_iter().map(Request::Apply).collect()
}
