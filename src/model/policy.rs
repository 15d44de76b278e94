use super::{MatchCondition, Selector, Taint};
use crate::diagnostic::Ref;
use crate::source::Site;
use crate::time::Instant;

/// A ClusterTaintPolicy.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    pub id: Ref,
    pub created: Option<Instant>,
    pub target_clusters: Selector,
    pub add_on: Vec<MatchCondition>,
    pub remove_on: Vec<MatchCondition>,
    pub taints: Vec<Taint>,
    /// Of the name.
    pub site: Site,
    /// Of each taint's key and effect.
    pub taint_sites: Vec<[Site; 2]>,
}

impl Policy {
    pub const KIND: &str = "ClusterTaintPolicy";

    /// The second of its creation. One with no timestamp is newer than all that have one.
    pub fn age(&self) -> i64 {
        self.created.map_or(i64::MAX, |created| created.millis().div_euclid(1000))
    }

    /// Both lists of match conditions, each with the name of its field.
    pub fn condition_lists(&self) -> [(&'static str, &[MatchCondition]); 2] {
        [("addOnConditions", &self.add_on), ("removeOnConditions", &self.remove_on)]
    }

    pub fn key_site(&self, taint: usize) -> Site {
        self.taint_sites.get(taint).map_or(self.site, |[key, _]| *key)
    }

    pub fn effect_site(&self, taint: usize) -> Site {
        self.taint_sites.get(taint).map_or(self.site, |[_, effect]| *effect)
    }
}
