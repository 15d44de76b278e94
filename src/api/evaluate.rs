use serde::Serialize;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::eval::{Change, Run, World};
use crate::lint;
use crate::model::{Machine, Taint};
use crate::options::Options;
use crate::read::{self, Scope, WHAT_TO_PASTE};
use crate::source::{Site, Source};
use crate::text::Text;

/// What `evaluate` gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Evaluation {
    /// Each Cluster and Node, in input order.
    pub targets: Vec<Target>,
    pub diagnostics: Vec<Diagnostic>,
}

/// A cluster or node after evaluation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Target {
    #[cfg_attr(test, ts(type = r#""Cluster" | "Node""#))]
    pub kind: &'static str,
    /// A bare status is named `(unnamed)`, `(unnamed 2)`, and so on.
    pub name: Text,
    pub taints: Vec<Taint>,
    pub changes: Vec<Change>,
}

impl Target {
    pub(super) fn new(machine: &Machine, run: Run) -> Self {
        Self {
            kind: machine.platform.target_kind(),
            name: machine.name.clone(),
            taints: run.taints,
            changes: run.changes,
        }
    }
}

/// The taints that each cluster and node ends up with, and the cause of each change.
///
/// ```
/// use kubetaint::{Instant, Options, Source, evaluate};
///
/// let status = Source::text("conditions: [{type: Ready, status: 'False'}]");
/// let result = evaluate(&[status], &Options::at(Instant::from_millis(0)));
/// assert_eq!(result.targets[0].taints[0].to_string(), "cluster.karmada.io/not-ready:NoSchedule");
/// ```
pub fn evaluate(sources: &[Source], options: &Options) -> Evaluation {
    let mut report = Report::default();
    let world = tainted_world(sources, options, &mut report);
    let targets = world.machines.iter().zip(world.runs).map(|(machine, run)| Target::new(machine, run)).collect();
    Evaluation { targets, diagnostics: report.finish(sources) }
}

/// Reads the clusters, nodes and policies, runs the controllers, and reports on the outcome.
pub(super) fn tainted_world(sources: &[Source], options: &Options, report: &mut Report) -> World {
    let inventory = read::read(sources, options, Scope::Taints, report);
    let world = World::new(inventory.machines, inventory.policies, options);
    if world.machines.is_empty() {
        report.warn(
            Code::NoTargets,
            Site::default(),
            format_args!("there is no usable cluster or node; {WHAT_TO_PASTE}"),
        );
    }
    lint::taints(&world, report);
    world
}
