use serde::Serialize;

use super::place::{place_all, world_with_workloads};
use crate::diagnostic::{Diagnostic, Report};
use crate::lint;
use crate::options::Options;
use crate::source::Source;

/// What `check` gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Check {
    pub diagnostics: Vec<Diagnostic>,
}

/// Every diagnostic that the other operations give, and what can go wrong with the policies on any cluster at all.
pub fn check(sources: &[Source], options: &Options) -> Check {
    let mut report = Report::default();
    let (world, workloads) = world_with_workloads(sources, options, &mut report);
    if !workloads.is_empty() {
        place_all(&world, &workloads, &mut report);
    }
    lint::condition_not_reported::check(&world, &mut report);
    lint::proofs::check(world.rules.policies(), options, &mut report);
    Check { diagnostics: report.finish(sources) }
}
