//! All that the rest of the crate asks of a platform.

use serde_json::Value;

use super::workload_controller::WorkloadController;
use crate::analysis::Equivalence;
use crate::collections::HashSet;
use crate::diagnostic::{Key, Ref, Report};
use crate::eval::{Advice, Placer, Profile, TaintController, World};
use crate::lint::Alike;
use crate::model::{Object, Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::outage::{Patient, Premises, Prescription, Recovery, Revision};
use crate::read::ApiResource;
use crate::text::Text;
use crate::time::Instant;

/// A write that an API server is about to store.
pub(crate) struct Admission<'a> {
    pub object: &'a mut Object,
    pub manifest: &'a mut Value,
    /// The one that it replaces.
    pub previous: Option<&'a Object>,
    /// It comes through `create`, as a kubelet's registration does.
    pub is_create: bool,
    pub now: Instant,
    pub options: &'a Options,
    /// Finds one that is stored already.
    pub resource: &'a dyn Fn(&Key) -> Option<&'a Resource>,
}

/// What becomes of an evicted workload.
pub(crate) enum AfterEviction {
    Deleted,
    /// It has lost that target, and stays.
    Amended,
    /// The same, but its targets are written in another object, which its `WorkloadController` amends.
    Restated,
}

/// How long a new target may go without a `Ready` condition before that becomes `Unknown`.
pub(crate) struct StartupGrace {
    pub seconds: i64,
    /// The reason that the condition then has.
    pub reason: &'static str,
    /// What it carries meanwhile.
    pub taint: Taint,
}

pub(crate) struct BorrowedKind {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub namespaced: bool,
}

/// A platform does only the parts that it has.
pub(crate) trait ControlPlane: Sync {
    fn api_resources(&self) -> &'static [ApiResource];

    /// The kinds that are not its own rows, but that its API server holds and its answers rest on.
    fn borrowed_kinds(&self) -> &'static [BorrowedKind] {
        &[]
    }

    /// What gives targets their taints, unless there is nothing to do.
    fn controller(&self, resources: &[Resource], options: &Options) -> Option<Box<dyn TaintController>>;

    /// How workloads are scheduled on its targets.
    fn profile(&self) -> Option<&'static dyn Profile> {
        None
    }

    /// What makes and schedules its workloads in a fleet.
    fn workload_controller(&self) -> Option<Box<dyn WorkloadController>> {
        None
    }

    /// What the input shows of its switches, if it has any that bear on the input's apps.
    fn premises(&self, _: &World, _: &[Workload], _: &mut Report) -> Option<Premises> {
        None
    }

    /// Turns workloads as they are written into what is scheduled, by way of the other objects. One that admission
    /// refuses is taken out, with an error.
    fn resolve_workloads(&self, _: &World, _: &mut Vec<Workload>, _: &mut Report) {}

    /// Its scheduler's other filters, for workloads that have been resolved.
    fn placer<'w>(&self, _: &'w World, _: &'w [Workload]) -> Option<Box<dyn Placer + 'w>> {
        None
    }

    /// For each target on which its controllers hold some taints back, its place and the taints that are left.
    fn withhold(&self, _: &World) -> Vec<(usize, Vec<Taint>)> {
        Vec::new()
    }

    /// Whether one of its workloads waits for a target.
    fn is_pending(&self, _: &Workload) -> bool {
        false
    }

    /// Whether one of its workloads is past scheduling, so that what the scheduler said of it is history.
    fn is_settled(&self, _: &Workload) -> bool {
        false
    }

    /// What to do about a taint, if its origin is known. Only its key is known when there is no target.
    fn advise(&self, _: &World, _: &Taint, _: Option<&Target>) -> Option<Advice> {
        None
    }

    /// If a toleration that is put in the workload itself does not last, a sentence that says where it belongs.
    fn remedy_note(&self, _: &Workload) -> Option<&'static str> {
        None
    }

    /// A sentence that says what to fetch, so that its scheduler's message can be compared with the input.
    fn placement_input(&self) -> &'static str {
        ""
    }

    /// Its apps among `workloads`, as they are written. It leaves those that are `taken` to an earlier platform, and
    /// adds its own.
    fn recovery<'w>(
        &self,
        _: &'w World,
        _workloads: &'w [Workload],
        _taken: &mut HashSet<Key>,
        _: &mut Report,
    ) -> Option<Box<dyn Recovery + 'w>> {
        None
    }

    /// What may help an app, if it is one of its own.
    fn prescribe(&self, _: &Patient) -> Option<Prescription> {
        None
    }

    /// Takes out the workloads that its controllers replace once those objects have changed.
    fn roll_out(&self, _changed: HashSet<Key>, _: &mut Vec<Workload>) {}

    /// For an input with no targets: made-up ones that offer what its own workloads ask for.
    fn stand_in_targets(&self, _: &[&Workload], _: &[&Resource]) -> Vec<Target> {
        Vec::new()
    }

    /// What a change does to its apps that no outage shows.
    fn revisions(&self, _: [&World; 2], _: [&[Workload]; 2]) -> Vec<Revision> {
        Vec::new()
    }

    /// For an owner that is not in the input, the objects that its name suggests it belongs to.
    fn owners_by_name(&self, _: &Ref) -> Vec<Ref> {
        Vec::new()
    }

    /// Of its workloads, those that are placed as they were, given that the targets and resources are as they were.
    fn unmoved(&self, _: [&[Workload]; 2]) -> HashSet<Key> {
        HashSet::default()
    }

    /// Where one of its targets is, for the keys `zone`, `region` and `provider`.
    fn topology<'t>(&self, target: &'t Target, key: &str) -> &'t [Text] {
        match key {
            "zone" => &target.zones,
            "region" => target.region.as_slice(),
            "provider" => target.provider.as_slice(),
            _ => &[],
        }
    }

    /// Gives one of its targets the conditions that it has once contact is lost.
    fn lose_contact(&self, target: &mut Target) {
        target.set_condition(target.ready_type(), Some("Unknown"));
    }

    fn cordon(&self, target: &mut Target, _now: Instant) {
        target.unschedulable = true;
    }

    fn can_drain(&self) -> bool {
        false
    }

    /// What there is to say about the taints.
    fn lint_taints(&self, _: &World, _: &mut Report) {}

    /// About the names by which workloads, as they are written, refer to other objects.
    fn lint_spelling(&self, _: &World, _: &[Workload], _: &mut Report) {}

    /// About the tolerations of some of its own workloads.
    fn lint_alike(&self, _: &mut Alike) {}

    /// About the workloads as a whole. Those `exempted` are allowed somewhere only because taints go unchecked there.
    fn lint_workloads(&self, _: &World, _: &[Workload], _exempted: &[&Workload], _: &mut Report) {}

    /// What only `check` looks for.
    fn lint_policies(&self, _: &World, _: &[Workload], _: &mut Report) {}

    /// What a comparison under these options rests on.
    fn lint_comparison(&self, _: &Options, _: &mut Report) {}

    /// How two sets of its policies compare on every possible target.
    fn compare(&self, _before: &World, _after: &World) -> Option<Equivalence> {
        None
    }

    /// Fills in what its API server would, for one of its own kinds.
    fn admit(&self, _: Admission) {}

    /// Whether one of its objects is left Terminating when it is first deleted, for its `WorkloadController` to remove.
    fn deletes_gracefully(&self, _: &Object, _: &Options) -> bool {
        false
    }

    /// Whether its controllers remove that finalizer at once.
    fn owns_finalizer(&self, _: &str) -> bool {
        false
    }

    /// For one of its own targets that reports no `Ready`.
    fn startup_grace(&self, _: &Target) -> Option<StartupGrace> {
        None
    }

    fn evict(&self, _: &mut Workload, _manifest: &mut Value, _target: &Text) -> AfterEviction {
        AfterEviction::Deleted
    }
}
