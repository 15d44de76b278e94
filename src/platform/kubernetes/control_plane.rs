//! Kubernetes' row in the table of platforms.

use super::super::control_plane::{Admission, ControlPlane, StartupGrace};
use super::built_in::NodeController;
use super::decode::{node, pod};
use super::lint;
use super::names::{DAEMON_SET, NOT_READY, POD};
use super::tolerations::Scheduling;
use crate::diagnostic::Report;
use crate::eval::{Profile, TaintController, World};
use crate::lint::Alike;
use crate::model::{Effect, Object, Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::read::ApiResource;
use crate::read::json::{Paths, to_value};
use crate::taints::taint_exists;

pub(in super::super) struct Kubernetes;

pub(super) const API_RESOURCES: &[ApiResource] = &[
    node::KIND,
    pod::KIND,
    pod::controller("apps/v1", "Deployment"),
    pod::controller("apps/v1", "ReplicaSet"),
    pod::controller("apps/v1", "StatefulSet"),
    pod::controller("apps/v1", DAEMON_SET),
    pod::controller("batch/v1", "Job"),
    pod::CRON_JOB,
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

    fn lint_taints(&self, world: &World, report: &mut Report) {
        lint::node_readiness::check(world, report);
    }

    fn lint_alike(&self, alike: &mut Alike) {
        lint::default_suppressed::check(alike);
    }

    fn lint_workloads(&self, _: &World, workloads: &[Workload], _: &[&Workload], report: &mut Report) {
        lint::described_pod::check(workloads, report);
    }

    fn admit(&self, Admission { object, manifest, is_create, options, .. }: Admission) {
        match object {
            Object::Target(node) if is_create && !taint_exists(&node.taints, &admission_taint()) => {
                node.taints.push(admission_taint());
            }
            Object::Workload(pod) if *pod.id.kind == *POD => {
                pod.constraints.tolerations = Scheduling.tolerations_in_force(pod, options).list;
                let mut items = manifest.items_at("spec.tolerations").to_vec();
                items.extend(pod.constraints.tolerations.iter().skip(items.len()).map(to_value));
                manifest.set("spec.tolerations", items);
            }
            _ => {}
        }
    }

    fn startup_grace(&self, _: &Target) -> Option<StartupGrace> {
        Some(StartupGrace { seconds: 60, reason: "NodeStatusNeverUpdated", taint: admission_taint() })
    }
}
