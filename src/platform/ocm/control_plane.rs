//! Open Cluster Management's row in the table of platforms.

use serde_json::Value;

use super::super::control_plane::{Admission, AfterEviction, ControlPlane};
use super::super::workload_controller::WorkloadController;
use super::built_in::ClusterController;
use super::decisions::DecisionController;
use super::hub::{Hub, is_placement};
use super::names::{AVAILABLE, GROUP, NO_SELECT_IF_NEW, UNAVAILABLE, UNREACHABLE};
use super::recovery::Placements;
use super::tolerations::Scheduling;
use super::{decode, lint};
use crate::collections::HashSet;
use crate::diagnostic::{Key, Report};
use crate::eval::{Advice, Profile, TaintController, WellKnown, World};
use crate::lint::Alike;
use crate::model::{Object, Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::outage::Recovery;
use crate::read::ApiResource;
use crate::text::Text;
use crate::time::Instant;

pub(in super::super) struct OpenClusterManagement;

const TAINTS: &[WellKnown] = &[WellKnown {
    keys: &[UNAVAILABLE, UNREACHABLE],
    set_by: "the hub",
    goes_when: "the cluster's ManagedClusterConditionAvailable is True",
    action: "Check the cluster's API server and its klusterlet agent. A toleration with tolerationSeconds only delays the drop.",
    tolerable: false,
    condition: AVAILABLE,
}];

fn resolve(world: &World, workloads: &mut [Workload], report: &mut Report) {
    if workloads.iter().any(is_placement) {
        let hub = Hub::new(&mut world.resources.iter(), &mut world.targets.iter());
        workloads.iter_mut().filter(|own| is_placement(own)).for_each(|placement| hub.resolve(placement, report));
    }
}

impl ControlPlane for OpenClusterManagement {
    fn api_resources(&self) -> &'static [ApiResource] {
        decode::API_RESOURCES
    }

    fn controller(&self, _: &[Resource], _: &Options) -> Option<Box<dyn TaintController>> {
        Some(Box::new(ClusterController))
    }

    fn profile(&self) -> Option<&'static dyn Profile> {
        Some(&Scheduling)
    }

    fn workload_controller(&self) -> Option<Box<dyn WorkloadController>> {
        Some(Box::new(DecisionController::default()))
    }

    fn resolve_workloads(&self, world: &World, workloads: &mut Vec<Workload>, report: &mut Report) {
        resolve(world, workloads, report);
    }

    fn advise(&self, _: &World, taint: &Taint, cluster: Option<&Target>) -> Option<Advice> {
        WellKnown::advise(TAINTS, &taint.key, cluster)
    }

    fn recovery<'w>(
        &self,
        world: &'w World,
        workloads: &'w [Workload],
        taken: &mut HashSet<Key>,
        report: &mut Report,
    ) -> Option<Box<dyn Recovery + 'w>> {
        let mut placements: Vec<_> =
            workloads.iter().filter(|own| is_placement(own) && taken.insert(own.id.key())).cloned().collect();
        resolve(world, &mut placements, report);
        (!placements.is_empty()).then(|| Box::new(Placements::new(world, placements)) as _)
    }

    /// The agent reports these as claims.
    fn topology<'t>(&self, cluster: &'t Target, key: &str) -> &'t [Text] {
        let names: &[&str] = match key {
            "zone" => &["topology.kubernetes.io/zone"],
            "region" => &["region.open-cluster-management.io", "topology.kubernetes.io/region"],
            "provider" => &["platform.open-cluster-management.io"],
            _ => &[],
        };
        let value = names.iter().find_map(|name| cluster.claims.get(name).or(cluster.labels.get(name)));
        value.map_or(&[], std::slice::from_ref)
    }

    /// The hub has no cordon. This effect does the same.
    fn cordon(&self, cluster: &mut Target, now: Instant) {
        let taint = Taint { time_added: Some(now), ..Taint::new("cordoned", "", NO_SELECT_IF_NEW) };
        if !taint.is_among(&cluster.taints) {
            cluster.taints.push(taint);
        }
    }

    fn lint_taints(&self, world: &World, report: &mut Report) {
        lint::clusters(world, report);
    }

    fn lint_alike(&self, alike: &mut Alike) {
        lint::open_choice(alike);
        lint::outdated_decisions(alike);
    }

    fn lint_policies(&self, world: &World, workloads: &[Workload], report: &mut Report) {
        lint::dropped_at_once(world, workloads, report);
        lint::too_few(world, workloads, report);
    }

    /// The webhook stamps each new taint.
    fn admit(&self, Admission { object, previous, now, .. }: Admission) {
        let Object::Target(cluster) = object else { return };
        let earlier = previous.and_then(Object::as_target).map_or(&[][..], |was| &was.taints);
        for taint in cluster.taints.iter_mut().filter(|taint| taint.time_added.is_none()) {
            taint.time_added =
                earlier.iter().find(|was| was.is_like(taint)).and_then(|was| was.time_added).or(Some(now));
        }
    }

    fn owns_finalizer(&self, name: &str) -> bool {
        name.starts_with(GROUP)
    }

    fn evict(&self, placement: &mut Workload, _: &mut Value, cluster: &Text) -> AfterEviction {
        placement.running_on.retain(|name| name != cluster);
        AfterEviction::Restated
    }
}
