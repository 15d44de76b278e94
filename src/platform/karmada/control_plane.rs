//! Karmada's row in the table of platforms.

use serde_json::Value;

use super::super::control_plane::{Admission, AfterEviction, ControlPlane};
use super::decode::{cluster, placement, policy};
use super::policy::PolicyController;
use super::tolerations::Scheduling;
use super::{lint, proofs};
use crate::analysis::Equivalence;
use crate::diagnostic::{Code, Report};
use crate::eval::{Profile, TaintController, World};
use crate::model::{Effect, Object, Resource, Workload};
use crate::options::Options;
use crate::read::ApiResource;
use crate::read::json::{Paths, to_value};
use crate::text::Text;

pub(in super::super) struct Karmada;

const API_RESOURCES: &[ApiResource] = &[
    policy::KIND,
    cluster::KIND,
    placement::policy("PropagationPolicy", true),
    placement::policy("ClusterPropagationPolicy", false),
    placement::binding("ResourceBinding", true),
    placement::binding("ClusterResourceBinding", false),
];

impl ControlPlane for Karmada {
    fn api_resources(&self) -> &'static [ApiResource] {
        API_RESOURCES
    }

    fn controller(&self, resources: &[Resource], options: &Options) -> Option<Box<dyn TaintController>> {
        Some(Box::new(PolicyController::of(resources, options)))
    }

    fn profile(&self) -> Option<&'static dyn Profile> {
        Some(&Scheduling)
    }

    fn lint_taints(&self, world: &World, report: &mut Report) {
        let Some(rules) = world.controllers.get() else { return };
        lint::condition_case::check(world, rules, report);
        lint::prefer_no_schedule::check(world, rules, report);
        lint::voided_update::check(world, rules, report);
        lint::undefined_order::check(world, rules, report);
        lint::unnamed_cluster::check(world, rules, report);
        lint::switches::check(world, rules, report);
    }

    fn lint_workloads(&self, world: &World, workloads: &[Workload], exempted: &[&Workload], report: &mut Report) {
        let Some(rules) = world.controllers.get() else { return };
        lint::skipped_taint_check::check(exempted, report);
        lint::eviction_premises::check(world, rules, workloads, report);
    }

    fn lint_policies(&self, world: &World, report: &mut Report) {
        let Some(rules) = world.controllers.get() else { return };
        lint::condition_not_reported::check(world, rules, report);
        lint::proofs::check(rules.policies(), &world.options, report);
    }

    fn lint_comparison(&self, options: &Options, report: &mut Report) {
        if !options.failover {
            let message = format_args!("the Failover gate is off, so no policy runs on either side");
            report.inform(Code::KarmadaSwitches, message);
        }
    }

    fn compare(&self, before: &World, after: &World) -> Option<Equivalence> {
        let [before, after] = [before, after].map(|world| world.controllers.get::<PolicyController>().cloned());
        Some(proofs::compare(&mut before?, &mut after?))
    }

    /// The API stamps each `NoExecute` taint, and moves `zone` into `zones`.
    fn admit(&self, Admission { object, manifest, now, .. }: Admission) {
        let Object::Target(cluster) = object else { return };
        for taint in cluster.taints.iter_mut().filter(|taint| taint.effect == Effect::NoExecute) {
            taint.time_added.get_or_insert(now);
        }
        manifest.set("spec.zone", Value::Null);
        manifest.set("spec.zones", to_value(&cluster.zones));
    }

    fn owns_finalizer(&self, name: &str) -> bool {
        name.starts_with("karmada.io/")
    }

    /// The binding loses the cluster.
    fn evict(&self, binding: &mut Workload, manifest: &mut Value, cluster: &Text) -> AfterEviction {
        binding.running_on.retain(|name| name != cluster);
        let mut clusters = manifest.items_at("spec.clusters").to_vec();
        clusters.retain(|entry| *entry.text_at("name") != **cluster);
        manifest.set("spec.clusters", clusters);
        AfterEviction::Amended
    }
}
