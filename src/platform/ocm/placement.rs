//! A placement, and the objects that it depends on.

use crate::model::{Detail, Group, Selector, Workload};
use crate::position::Site;
use crate::text::Text;

/// What a Placement has beside its tolerations.
#[derive(Clone, Debug, Default)]
pub(super) struct PlacementDetails {
    /// With none, it uses every set that is bound.
    pub cluster_sets: Vec<Text>,
    /// Each is an alternative.
    pub predicates: Option<Group>,
    /// It sets scores of its own, which need not favour the clusters that it has.
    pub has_prioritizers: bool,
    /// Its CEL.
    pub expressions: Vec<(Text, Site)>,
    /// Of a predicate whose selector is invalid.
    pub invalid_predicate: Option<Site>,
    /// The fields below, and its workload's filters and targets, have been worked out from the other objects.
    pub is_resolved: bool,
    /// Whether the input has a PlacementDecision of it.
    pub is_decided: bool,
    /// The input lacks sets or bindings that it was given all the same.
    pub has_assumed_sets: bool,
    /// Why the scheduler leaves its decisions as they are.
    pub frozen: Option<&'static str>,
}

impl Detail for PlacementDetails {}

static BARE: PlacementDetails = PlacementDetails {
    cluster_sets: Vec::new(),
    predicates: None,
    has_prioritizers: false,
    expressions: Vec::new(),
    invalid_predicate: None,
    is_resolved: false,
    is_decided: false,
    has_assumed_sets: false,
    frozen: None,
};

impl PlacementDetails {
    pub fn of(placement: &Workload) -> &Self {
        placement.details.get().unwrap_or(&BARE)
    }
}

/// How a ManagedClusterSet picks its members.
#[derive(Clone, Debug)]
pub(super) enum ClusterSet {
    /// Those that carry its name in the label for that.
    Exclusive,
    /// With no selector, it has no members.
    Selecting(Option<Selector>),
}

impl Detail for ClusterSet {}

/// A ManagedClusterSetBinding, whose name is that of its set.
#[derive(Debug)]
pub(super) struct Binding;

impl Detail for Binding {}

/// The clusters of a PlacementDecision.
#[derive(Debug)]
pub(super) struct Decision(pub Vec<Text>);

impl Detail for Decision {}
