//! What only Karmada reads of a cluster.

use crate::model::{Detail, ResourceList, Taint, Target};
use crate::text::{Text, text};
use crate::time::Instant;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct ClusterDetails {
    /// Its `syncMode`.
    pub is_pull: bool,
    pub is_deleting: bool,
    /// It stands for a cluster that a binding has and the input lacks, so only its name is known.
    pub is_stand_in: bool,
    /// Each group and version with a kind. With none, they are unknown.
    pub api_enablements: Vec<(Text, Text)>,
    /// `allocatable` less `allocated` and `allocating`. With nothing allocatable, it is unknown.
    pub free: Option<ResourceList>,
    /// Its resource models from the lowest grade: the least that a node of each has free, and how many nodes do.
    pub grades: Vec<(ResourceList, u64)>,
    /// The last transition of its conditions.
    pub changed: Option<Instant>,
}

impl Detail for ClusterDetails {}

pub(super) const PODS: Text = text!("pods");
/// One pod, as a `ResourceList` counts it.
pub(super) const ONE_POD: i64 = 1000;

static UNKNOWN: ClusterDetails = ClusterDetails {
    is_pull: false,
    is_deleting: false,
    is_stand_in: false,
    api_enablements: Vec::new(),
    free: None,
    grades: Vec::new(),
    changed: None,
};

impl ClusterDetails {
    pub fn of(cluster: &Target) -> &Self {
        cluster.details.get().unwrap_or(&UNKNOWN)
    }

    /// Whether it is known not to serve that kind.
    pub fn lacks_api(&self, api_version: &Text, kind: &Text) -> bool {
        let is_known = !self.api_enablements.is_empty() && !api_version.is_empty();
        is_known && !self.api_enablements.iter().any(|(version, own)| own == kind && version == api_version)
    }

    /// How many more pods with these requests fit, if that is known.
    pub fn room(&self, requests: &ResourceList) -> Option<u64> {
        let free = self.free.as_ref()?;
        let pods = (free.get(&PODS).unwrap_or(0).max(0) / ONE_POD).unsigned_abs();
        Some(pods.min(fitting(requests, free)).min(self.room_by_models(requests).unwrap_or(u64::MAX)))
    }

    /// Nothing unless the models cover every resource that is asked for.
    fn room_by_models(&self, requests: &ResourceList) -> Option<u64> {
        let ((lowest, _), mut asked) = (self.grades.first()?, requests.iter().filter(|(_, millis)| *millis > 0));
        asked.all(|(name, _)| lowest.get(name).is_some()).then_some(())?;
        let rooms = self.grades.iter().map(|(least, nodes)| fitting(requests, least).saturating_mul(*nodes));
        Some(rooms.fold(0, u64::saturating_add))
    }
}

/// How many times the requests go into what is free. What is not listed gives 0.
pub(super) fn fitting(requests: &ResourceList, free: &ResourceList) -> u64 {
    let asked = requests.iter().filter(|(_, request)| *request > 0);
    asked.map(|(name, request)| (free.get(name).unwrap_or(0).max(0) / request).unsigned_abs()).min().unwrap_or(u64::MAX)
}

/// A cluster with the taints that it has at the time in question.
#[derive(Clone, Copy)]
pub(super) struct Cluster<'c> {
    pub target: &'c Target,
    pub taints: &'c [Taint],
}

/// The clusters of an input, of an aftermath or of a fleet.
pub(super) trait Clusters {
    fn get(&self, name: &Text) -> Option<Cluster<'_>>;

    /// In any order.
    fn all(&self) -> Vec<Cluster<'_>>;

    /// Where the scheduler may keep its `RecentRuns`, if these clusters never change.
    fn memory(&self) -> Option<&dyn std::any::Any> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(amounts: &[(&str, i64)]) -> ResourceList {
        let mut list = ResourceList::default();
        amounts.iter().for_each(|&(name, millis)| list.update(&name.into(), |_| millis));
        list
    }

    #[test]
    fn room_is_the_least_that_any_resource_allows() {
        let cluster = ClusterDetails { free: Some(list(&[("pods", 9000), ("cpu", 3500)])), ..Default::default() };
        let room = |requests| cluster.room(&list(requests));
        assert_eq!([room(&[]), room(&[("cpu", 1000)]), room(&[("cpu", 100)])], [Some(9), Some(3), Some(9)]);
        assert_eq!([room(&[("gpu", 1000)]), room(&[("gpu", 0)])], [Some(0), Some(9)]);
        assert_eq!(UNKNOWN.room(&list(&[])), None);
    }
}
