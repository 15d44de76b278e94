//! The kinds, as their CRDs admit them.

mod cluster;
mod placement;
mod resources;

use crate::read::ApiResource;

pub(super) const API_RESOURCES: &[ApiResource] =
    &[cluster::KIND, placement::KIND, resources::SET_KIND, resources::BINDING_KIND, resources::DECISION_KIND];
