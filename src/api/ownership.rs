//! Who owns a workload, in the end.

use crate::collections::HashMap;
use crate::diagnostic::{Key, Ref};
use crate::model::Workload;

/// Owners may form a ring.
const LONGEST_CHAIN: usize = 8;

/// The owner of each workload that has one.
#[derive(Default)]
pub(super) struct Ownership(HashMap<Key, Ref>);

impl Ownership {
    pub fn of<'w>(workloads: impl IntoIterator<Item = &'w Workload>) -> Self {
        Self(workloads.into_iter().filter_map(|own| Some((own.id.key(), own.metadata.owner.clone()?))).collect())
    }

    /// Of only those that may own others, which is quicker.
    pub fn new(workloads: &[Workload]) -> Self {
        Self::of(workloads.iter().filter(|own| own.running_on.is_empty()))
    }

    /// The topmost owner that the input shows, or the object itself.
    pub fn top<'o>(&'o self, id: &'o Ref) -> &'o Ref {
        std::iter::successors(Some(id), |own| self.0.get(&own.key())).take(LONGEST_CHAIN).last().unwrap_or(id)
    }

    pub fn top_of<'o>(&'o self, workload: &'o Workload) -> &'o Ref {
        self.top(workload.metadata.owner.as_ref().unwrap_or(&workload.id))
    }
}
