//! All that the rest of the crate asks of a platform.

use serde_json::Value;

use crate::analysis::Equivalence;
use crate::diagnostic::Report;
use crate::eval::{Profile, TaintController, World};
use crate::lint::Alike;
use crate::model::{Object, Resource, Taint, Target, Workload};
use crate::options::Options;
use crate::read::ApiResource;
use crate::text::Text;
use crate::time::Instant;

/// A write that an API server is about to store.
pub(crate) struct Admission<'a> {
    pub object: &'a mut Object,
    pub manifest: &'a mut Value,
    /// It comes through `create`, as a kubelet's registration does.
    pub is_create: bool,
    pub now: Instant,
}

/// What becomes of an evicted workload.
pub(crate) enum AfterEviction {
    Deleted,
    /// It has lost that target, and stays.
    Amended,
}

/// How long a new target may go without a `Ready` condition before that becomes `Unknown`.
pub(crate) struct StartupGrace {
    pub seconds: i64,
    /// The reason that the condition then has.
    pub reason: &'static str,
    /// What it carries meanwhile.
    pub taint: Taint,
}

/// A platform does only the parts that it has.
pub(crate) trait ControlPlane: Sync {
    fn api_resources(&self) -> &'static [ApiResource];

    /// What gives targets their taints, unless there is nothing to do.
    fn controller(&self, resources: &[Resource], options: &Options) -> Option<Box<dyn TaintController>>;

    /// How workloads are scheduled on its targets.
    fn profile(&self) -> Option<&'static dyn Profile> {
        None
    }

    /// What there is to say about the taints.
    fn lint_taints(&self, _: &World, _: &mut Report) {}

    /// About the tolerations of some of its own workloads.
    fn lint_alike(&self, _: &mut Alike) {}

    /// About the workloads as a whole. Those `exempted` are allowed somewhere only because taints go unchecked there.
    fn lint_workloads(&self, _: &World, _: &[Workload], _exempted: &[&Workload], _: &mut Report) {}

    /// What only `check` looks for.
    fn lint_policies(&self, _: &World, _: &mut Report) {}

    /// What a comparison under these options rests on.
    fn lint_comparison(&self, _: &Options, _: &mut Report) {}

    /// How two sets of its policies compare on every possible target.
    fn compare(&self, _before: &World, _after: &World) -> Option<Equivalence> {
        None
    }

    /// Fills in what its API server would, for one of its own kinds.
    fn admit(&self, _: Admission) {}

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
