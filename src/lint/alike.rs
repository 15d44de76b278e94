//! What a lint on tolerations is given.

use std::fmt::Arguments;

use crate::diagnostic::{Code, Finding, Report};
use crate::eval::Feasibility;
use crate::model::Workload;

/// Workloads that place alike. A fault in their tolerations is reported once, at the first of them.
pub(crate) struct Alike<'a> {
    pub feasibility: &'a Feasibility<'a>,
    pub first: &'a Workload,
    pub others: &'a [&'a Workload],
    pub report: &'a mut Report,
}

impl Alike<'_> {
    pub fn warn(&mut self, code: Code, toleration: usize, message: Arguments) -> &mut Finding {
        let Workload { id, site, toleration_sites, tolerations_path, .. } = self.first;
        let others = match self.others.len() {
            0 => String::new(),
            count => format!(" (and likewise in {count} more)"),
        };
        let site = *toleration_sites.get(toleration).unwrap_or(site);
        let finding = self.report.warn(code, site, format_args!("{message}{others}"));
        finding.about(id).path(format_args!("{tolerations_path}[{toleration}]"))
    }
}
