//! Open Cluster Management: the taints of a ManagedCluster, and the clusters that a Placement selects.

mod built_in;
mod cluster;
mod control_plane;
mod decisions;
mod decode;
mod faults;
mod hub;
mod lint;
mod names;
mod placement;
mod recovery;
mod selection;
mod tolerations;

pub(super) use control_plane::OpenClusterManagement;
