//! Kubernetes' row in the table of platforms.

use super::super::control_plane::{Admission, ControlPlane, StartupGrace};
use super::super::workload_controller::WorkloadController;
use super::built_in::NodeController;
use super::decode::{devices, excerpts, node, other_kinds, pod, quotas, resources, storage};
use super::fleet::FleetController;
use super::names::{DAEMON_SET, DEPLOYMENT, JOB, NODE, NOT_READY, POD, REGION, REPLICA_SET, STATEFUL_SET, ZONE};
use super::node::topology;
use super::pod::{Phase, PodDetails};
use super::simulator::{Outages, PodPlacer, lint_apps};
use super::tolerations::Scheduling;
use super::{blames, disruption, lint, owner, remedies, resolve, revisions, rollouts, stand_in_cluster, well_known};
use crate::collections::HashSet;
use crate::diagnostic::{Key, Ref, Report};
use crate::eval::{Advice, Placer, Profile, TaintController, WellKnown, World};
use crate::lint::Alike;
use crate::model::{Effect, Object, READY, Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::outage::{Patient, Prescription, Recovery, Revision};
use crate::read::ApiResource;
use crate::taints::taint_exists;
use crate::text::Text;

pub(in super::super) struct Kubernetes;

pub(super) const API_RESOURCES: &[ApiResource] = &[
    node::KIND,
    ApiResource { adopt: other_kinds::adopt, ..pod::KIND },
    ApiResource { excerpts: &excerpts::DEPLOYMENT, ..pod::controller("apps/v1", DEPLOYMENT) },
    ApiResource { excerpts: &excerpts::REPLICA_SET, ..pod::controller("apps/v1", REPLICA_SET) },
    ApiResource { excerpts: &excerpts::STATEFUL_SET, ..pod::controller("apps/v1", STATEFUL_SET) },
    ApiResource { excerpts: &excerpts::DAEMON_SET, ..pod::controller("apps/v1", DAEMON_SET) },
    ApiResource { excerpts: &excerpts::JOB, ..pod::controller("batch/v1", JOB) },
    pod::CRON_JOB,
    resources::NAMESPACE,
    resources::RUNTIME_CLASS,
    resources::PRIORITY_CLASS,
    resources::BUDGET,
    quotas::QUOTA,
    quotas::LIMIT_RANGE,
    devices::SLICE,
    devices::TAINT_RULE,
    storage::VOLUME,
    storage::CLAIM,
    storage::STORAGE_CLASS,
    storage::CSI_NODE,
    storage::CSI_DRIVER,
];

/// What admission gives every new node, beside the taints that its kubelet registers.
fn admission_taint() -> Taint {
    Taint::new(NOT_READY, "", Effect::NoSchedule)
}

impl ControlPlane for Kubernetes {
    fn api_resources(&self) -> &'static [ApiResource] {
        API_RESOURCES
    }

    fn controller(&self, _: &[Resource], _: &Options) -> Option<Box<dyn TaintController>> {
        Some(Box::new(NodeController::default()))
    }

    fn profile(&self) -> Option<&'static dyn Profile> {
        Some(&Scheduling)
    }

    fn resolve_workloads(&self, world: &World, workloads: &mut Vec<Workload>, report: &mut Report) {
        resolve::resolve_workloads(world, workloads, report);
    }

    fn placer<'w>(&self, world: &'w World, workloads: &'w [Workload]) -> Option<Box<dyn Placer + 'w>> {
        Some(Box::new(PodPlacer::new(world, workloads)))
    }

    fn withhold(&self, world: &World) -> Vec<(usize, Vec<Taint>)> {
        disruption::withhold(world)
    }

    fn workload_controller(&self) -> Option<Box<dyn WorkloadController>> {
        Some(Box::new(FleetController::default()))
    }

    fn is_pending(&self, pod: &Workload) -> bool {
        *pod.id.kind == *POD
            && pod.running_on.is_empty()
            && !pod.metadata.is_deleting
            && matches!(PodDetails::of(pod).phase, Phase::Pending | Phase::Unreported)
    }

    fn is_settled(&self, pod: &Workload) -> bool {
        *pod.id.kind == *POD && !self.is_pending(pod)
    }

    fn advise(&self, _: &World, taint: &Taint, node: Option<&Target>) -> Option<Advice> {
        WellKnown::advise(well_known::TAINTS, &taint.key, node)
    }

    fn remedy_note(&self, workload: &Workload) -> Option<&'static str> {
        let note = "It has an owner. Put this in the owner's pod template, or the next pod will lack it.";
        workload.metadata.owner.as_ref().filter(|_| !PodDetails::of(workload).is_mirror).map(|_| note)
    }

    fn placement_input(&self) -> &'static str {
        blames::NODES_AND_POD
    }

    fn recovery<'w>(
        &self,
        world: &'w World,
        workloads: &'w [Workload],
        taken: &mut HashSet<Key>,
        report: &mut Report,
    ) -> Option<Box<dyn Recovery + 'w>> {
        let is_ours = |target: &Target| *target.kind == *NODE;
        (world.targets.iter().any(is_ours) || workloads.iter().any(|own| *own.constraints.target_kind == *NODE))
            .then(|| Box::new(Outages::new(world, workloads, taken, report)) as _)
    }

    fn prescribe(&self, patient: &Patient) -> Option<Prescription> {
        patient.outcome.before.clusters.is_none().then(|| remedies::prescribe(patient))
    }

    fn roll_out(&self, changed: HashSet<Key>, workloads: &mut Vec<Workload>) {
        rollouts::roll_out(changed, workloads);
    }

    fn owners_by_name(&self, id: &Ref) -> Vec<Ref> {
        owner::named_after(id).collect()
    }

    fn unmoved(&self, workloads: [&[Workload]; 2]) -> HashSet<Key> {
        rollouts::unmoved(workloads)
    }

    fn stand_in_targets(&self, workloads: &[&Workload], resources: &[&Resource]) -> Vec<Target> {
        stand_in_cluster::nodes(workloads, resources)
    }

    fn revisions(&self, worlds: [&World; 2], workloads: [&[Workload]; 2]) -> Vec<Revision> {
        revisions::between(worlds, workloads)
    }

    fn topology<'t>(&self, node: &'t Target, key: &str) -> &'t [Text] {
        let value = match key {
            "zone" => topology(node, ZONE),
            "region" => topology(node, REGION),
            _ => None,
        };
        value.map_or(&[], std::slice::from_ref)
    }

    /// The conditions that the kubelet reports become `Unknown` too, so their taints go.
    fn lose_contact(&self, node: &mut Target) {
        node.set_condition(READY, Some("Unknown"));
        for pressure in ["MemoryPressure", "DiskPressure", "PIDPressure"] {
            if node.statuses(pressure).next().is_some() {
                node.set_condition(pressure, Some("Unknown"));
            }
        }
    }

    fn can_drain(&self) -> bool {
        true
    }

    fn lint_taints(&self, world: &World, report: &mut Report) {
        lint::zone_disruption::check_withheld(world, report);
        lint::node_readiness::check(world, report);
    }

    fn lint_alike(&self, alike: &mut Alike) {
        lint::default_suppressed::check(alike);
        lint::extended_resource::check(alike);
        lint::eviction_loop::check(alike);
        lint::stuck_terminating::check(alike);
    }

    fn lint_workloads(&self, world: &World, workloads: &[Workload], _: &[&Workload], report: &mut Report) {
        lint::described_pod::check(workloads, report);
        lint::device_taint::check(world, workloads, report);
        lint::zone_disruption::check_delayed(world, workloads, report);
    }

    fn lint_policies(&self, world: &World, workloads: &[Workload], report: &mut Report) {
        lint_apps(world, workloads, report);
    }

    fn admit(&self, Admission { object, manifest, is_create, options, resource, .. }: Admission) {
        match object {
            Object::Target(node) if is_create && !taint_exists(&node.taints, &admission_taint()) => {
                node.taints.push(admission_taint());
            }
            Object::Workload(pod) if *pod.id.kind == *POD => resolve::store_pod(pod, manifest, options, resource),
            _ => {}
        }
    }

    fn deletes_gracefully(&self, object: &Object, options: &Options) -> bool {
        let is_unfinished = |pod: &Workload| *pod.id.kind == *POD && PodDetails::of(pod).phase != Phase::Finished;
        options.kubernetes.replace_pods
            && object.as_workload().is_some_and(|pod| is_unfinished(pod) && !pod.running_on.is_empty())
    }

    fn startup_grace(&self, _: &Target) -> Option<StartupGrace> {
        Some(StartupGrace { seconds: 60, reason: "NodeStatusNeverUpdated", taint: admission_taint() })
    }
}
