//! The nodes that a pod's volumes allow.

use super::names::{CLAIM, REGION, VOLUME, ZONE};
use super::resources::{Claim, Lookup, Volume};
use crate::diagnostic::Ref;
use crate::model::{Filter, Labels, Operator, Requirement, Selector, Subject};
use crate::text::Text;

/// What the input says of some claims.
#[derive(Default)]
pub(super) struct Volumes {
    /// Each with the volume that it comes from.
    pub filters: Vec<(Filter, Ref)>,
    /// The claims and volumes that are not in the input.
    pub missing: Vec<Ref>,
    pub has_unbound_claim: bool,
    /// A claim that only one node at a time can attach.
    pub single_node: Option<Ref>,
    /// A claim that only one pod at a time can use.
    pub single_pod: Option<Ref>,
}

impl Volumes {
    /// For claims of those names, in the namespace of `user`.
    pub fn of(claims: &[Text], user: &Ref, find: Lookup) -> Self {
        let mut volumes = Self::default();
        for name in claims {
            volumes.add(Ref { namespace: user.namespace.clone(), ..Ref::new(CLAIM, name) }, find);
        }
        volumes
    }

    fn add(&mut self, claim_id: Ref, find: Lookup) {
        let Some(claim) = find(&claim_id.key()).and_then(|found| found.details.get::<Claim>()) else {
            return self.missing.push(claim_id);
        };
        match claim.access_modes.as_slice() {
            [mode] if **mode == *"ReadWriteOnce" => self.single_node = Some(claim_id.clone()),
            [mode] if **mode == *"ReadWriteOncePod" => self.single_pod = Some(claim_id.clone()),
            _ => {}
        }
        let Some(id) = claim.volume_name.as_ref().map(|name| Ref::new(VOLUME, name)) else {
            self.has_unbound_claim = true;
            return;
        };
        let Some(volume) = find(&id.key()) else { return self.missing.push(id) };
        let affinity = volume.details.get::<Volume>().and_then(|own| own.node_affinity.clone());
        for any_of in affinity.into_iter().chain(by_labels(&volume.metadata.labels)) {
            let summary = format!("the volume {} of its claim {} does not allow that node", id.name, claim_id.name);
            self.filters.push((Filter { field: "volumes", any_of, summary: summary.into() }, id.clone()));
        }
    }
}

/// For each zone or region label of a volume, the ways in which a node passes. One with none of these labels does,
/// and a label's older name falls back on the newer.
fn by_labels(labels: &Labels) -> Vec<Vec<Selector>> {
    let requirement = |key: &str, operator, values| Requirement::new(Subject::Label(key.into()), operator, values);
    let lacks = |key: &str| requirement(key, Operator::DoesNotExist, Vec::new());
    let mut filters = Vec::new();
    for [newer, older] in [ZONE, REGION] {
        for key in [newer, older] {
            let Some(value) = labels.get(key).filter(|value| value.split("__").all(|part| !part.is_empty())) else {
                continue;
            };
            let has = |key| requirement(key, Operator::In, value.split("__").map(Text::from).collect());
            let unlabelled = ZONE.into_iter().chain(REGION).map(lacks).collect();
            filters.push(vec![vec![has(key)], vec![lacks(key), has(newer)], unlabelled]);
        }
    }
    filters
}
