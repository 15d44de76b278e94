//! The member clusters of an input.

use std::collections::BTreeSet;

use super::super::cluster::{Cluster, ClusterDetails, Clusters};
use super::super::names::CLUSTER;
use super::super::scheduler::RecentRuns;
use crate::collections::HashMap;
use crate::eval::World;
use crate::model::{Details, Target, Workload};
use crate::outage::Aftermath;
use crate::text::Text;

/// Finds clusters by name. One that a binding has and the input lacks gets a stand-in, so that the binding keeps it.
pub(in super::super) struct Members {
    /// In `world.targets`, in the order of their names, and past its end for the stand-ins.
    in_order: Vec<usize>,
    places: HashMap<Text, usize>,
    stand_ins: Vec<Target>,
    pub has_clusters: bool,
    /// Whether the input has targets of another kind, on which pods can run.
    pub has_nodes: bool,
}

impl Members {
    pub fn new(world: &World, workloads: &[Workload]) -> Self {
        let (mut places, mut in_order, mut stand_ins) = (HashMap::default(), Vec::new(), Vec::new());
        for (place, cluster) in world.targets.iter().enumerate().filter(|(_, target)| *target.kind == *CLUSTER) {
            places.insert(cluster.name.clone(), place);
            in_order.push(place);
        }
        let (has_clusters, has_nodes) = (!in_order.is_empty(), in_order.len() < world.targets.len());
        in_order.sort_by_cached_key(|place| world.targets.get(*place).map(|own| own.name.clone()).unwrap_or_default());
        let bindings = workloads.iter().filter(|workload| *workload.constraints.target_kind == *CLUSTER);
        for name in bindings.flat_map(|binding| &binding.running_on) {
            if !places.contains_key(name) {
                let details = Details::new(ClusterDetails { is_stand_in: true, ..ClusterDetails::default() });
                places.insert(name.clone(), *in_order.push_mut(world.targets.len() + stand_ins.len()));
                stand_ins.push(Target { details, ..Target::new(CLUSTER, name) });
            }
        }
        Self { in_order, places, stand_ins, has_clusters, has_nodes }
    }

    /// Only those with these names.
    pub fn among(&self, names: BTreeSet<&Text>) -> Self {
        let found = || names.iter().filter_map(|name| Some(((*name).clone(), *self.places.get(*name)?)));
        let (in_order, places) = (found().map(|(_, place)| place).collect(), found().collect());
        Self { in_order, places, stand_ins: self.stand_ins.clone(), ..*self }
    }
}

/// The members as an incident leaves them.
pub(in super::super) struct View<'v> {
    members: &'v Members,
    pub aftermath: &'v Aftermath<'v>,
    recent: RecentRuns,
}

impl<'v> View<'v> {
    pub fn new(members: &'v Members, aftermath: &'v Aftermath<'v>) -> Self {
        Self { members, aftermath, recent: RecentRuns::default() }
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = Cluster<'_>> {
        self.members.in_order.iter().filter_map(|place| self.at(*place))
    }

    fn at(&self, place: usize) -> Option<Cluster<'_>> {
        let Self { members, aftermath, .. } = self;
        let stand_in = || members.stand_ins.get(place.checked_sub(aftermath.world.targets.len())?);
        Some(Cluster { target: aftermath.target(place).or_else(stand_in)?, taints: aftermath.taints(place) })
    }
}

impl Clusters for View<'_> {
    fn get(&self, name: &Text) -> Option<Cluster<'_>> {
        self.at(*self.members.places.get(name)?)
    }

    fn all(&self) -> Vec<Cluster<'_>> {
        self.iter().collect()
    }

    fn memory(&self) -> Option<&dyn std::any::Any> {
        Some(&self.recent)
    }
}
