//! What lasts from one excerpt to the next.

use super::super::ApiResource;
use super::table::domain;
use crate::position::Span;

#[derive(Default)]
pub(in crate::read) struct Progress {
    /// The domain of the objects that left no doubt about their platform.
    pub company: &'static str,
    /// Whether a piece that fits two platforms was placed while no company was known.
    pub has_guessed: bool,
    /// The source, and the count of targets, after the last condition that stood alone.
    pub(super) lone: Option<(usize, usize)>,
    /// The source of the last condition that stood alone, and its kind, if that is a workload.
    pub(super) lone_workload: Option<(usize, &'static ApiResource)>,
    /// The source, and the counts of targets and workloads, after the last taint or toleration that stood alone.
    pub(super) lone_item: Option<(usize, usize, usize)>,
    pub(super) commands: Vec<(usize, Span)>,
}

impl Progress {
    /// For reading the input again, with the company that it is now known to have.
    pub fn afresh(&self) -> Self {
        Self { company: self.company, ..Self::default() }
    }

    pub fn meet(&mut self, known: &ApiResource) {
        if self.company.is_empty() && !known.excerpts.homes.is_empty() && known.guest_of.is_none() {
            self.company = domain(known.api_version);
        }
    }
}
