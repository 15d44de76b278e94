//! What only Karmada reads of a cluster.

use crate::model::{Detail, ResourceList, Taint, Target};
use crate::text::{Text, text};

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
}

impl Detail for ClusterDetails {}

pub(super) const PODS: Text = text!("pods");
/// One pod, as a `ResourceList` counts it.
pub(super) const ONE_POD: i64 = 1000;

static UNKNOWN: ClusterDetails =
    ClusterDetails { is_pull: false, is_deleting: false, is_stand_in: false, api_enablements: Vec::new(), free: None };

impl ClusterDetails {
    pub fn of(cluster: &Target) -> &Self {
        cluster.details.get().unwrap_or(&UNKNOWN)
    }

    /// Whether it is known not to serve that kind.
    pub fn lacks_api(&self, api_version: &Text, kind: &Text) -> bool {
        let is_known = !self.api_enablements.is_empty() && !api_version.is_empty();
        is_known && !self.api_enablements.iter().any(|(version, own)| own == kind && version == api_version)
    }

    /// How many more pods with these requests fit, if that is known. What is not allocatable gives 0.
    pub fn room(&self, requests: &ResourceList) -> Option<u64> {
        let free = self.free.as_ref()?;
        let fits = |name: &str, request: i64| free.get(name).unwrap_or(0).max(0) / request;
        let requested = requests.iter().filter(|(_, request)| *request > 0);
        Some(requested.map(|(name, request)| fits(name, request)).fold(fits(&PODS, ONE_POD), i64::min).unsigned_abs())
    }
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
