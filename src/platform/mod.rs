//! A folder for each platform, and the one table of them. Nothing outside this folder names a platform: it asks here.

mod control_plane;
pub mod karmada;
pub(crate) mod kubernetes;
mod ocm;
mod readiness;
mod workload_controller;

use std::sync::LazyLock;

pub(crate) use control_plane::{Admission, AfterEviction, BorrowedKind, ControlPlane, StartupGrace};
pub(crate) use workload_controller::{MADE_UP_UID, Objects, Request, WorkloadController};

use crate::eval::{Controllers, Profile};
use crate::model::Resource;
use crate::options::Options;
use crate::read::Catalog;

/// Every platform, each with its kinds. Where two could claim something, the first does.
pub(crate) const PLATFORMS: &[&dyn ControlPlane] =
    &[&karmada::Karmada, &kubernetes::Kubernetes, &readiness::Readiness, &ocm::OpenClusterManagement];

/// Whose rules for tolerations apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Platform {
    /// Workloads on member clusters.
    Karmada,
    /// Pods on nodes.
    #[default]
    Kubernetes,
}

impl Platform {
    pub(crate) fn profile(self) -> &'static dyn Profile {
        match self {
            Self::Karmada => &karmada::Scheduling,
            Self::Kubernetes => &kubernetes::Scheduling,
        }
    }
}

/// The kinds of all platforms.
pub(crate) static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| Catalog::new(PLATFORMS.iter().flat_map(|platform| platform.api_resources())));

/// The platform that has that kind.
pub(crate) fn of_kind(kind: &str) -> Option<&'static dyn ControlPlane> {
    PLATFORMS.iter().copied().find(|platform| platform.api_resources().iter().any(|known| known.kind == kind))
}

/// The platforms that act on targets of that kind: its guests, and then its own.
pub(crate) fn acting_on(kind: &str) -> impl Iterator<Item = &'static dyn ControlPlane> {
    let is_guest = move |platform: &&dyn ControlPlane| {
        platform.api_resources().iter().filter_map(|known| known.guest_of.as_ref()).any(|host| host.kind == kind)
    };
    PLATFORMS.iter().copied().filter(is_guest).chain(of_kind(kind))
}

pub(crate) fn profiles() -> impl Iterator<Item = &'static dyn Profile> {
    PLATFORMS.iter().filter_map(|platform| platform.profile())
}

/// The rules by which workloads are scheduled on targets of that kind.
pub(crate) fn profile_for(target_kind: &str) -> Option<&'static dyn Profile> {
    profiles().find(|profile| profile.target_kind() == target_kind)
}

pub(crate) fn controllers(resources: &[Resource], options: &Options) -> Controllers {
    Controllers(PLATFORMS.iter().filter_map(|platform| platform.controller(resources, options)).collect())
}
