use serde::Serialize;

use super::input::{kind_of, tainted_world};
use crate::diagnostic::{Diagnostic, Report};
use crate::eval::{Change, Reconciled};
use crate::model::{self, Taint};
use crate::options::Options;
use crate::read::Source;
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
    #[cfg_attr(test, ts(type = "TargetKind"))]
    pub kind: &'static str,
    /// A bare status is named `(unnamed)`, `(unnamed 2)`, and so on.
    pub name: Text,
    pub taints: Vec<Taint>,
    pub changes: Vec<Change>,
}

impl Target {
    pub(super) fn new(target: &model::Target, run: Reconciled) -> Self {
        Self { kind: kind_of(target), name: target.name.clone(), taints: run.taints, changes: run.changes }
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
    let targets = world.targets.iter().zip(world.runs).map(|(target, run)| Target::new(target, run)).collect();
    Evaluation { targets, diagnostics: report.finish(sources) }
}
