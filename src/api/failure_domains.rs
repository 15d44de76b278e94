//! What fails together, and which of those failures are worth playing.

use serde::{Deserialize, Serialize};

use super::incidents::domains;
use crate::collections::{HashMap, IndexMap};
use crate::eval::World;
use crate::text::Text;

/// What fails together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FailureDomain {
    /// Each cluster or node by itself.
    Target,
    Zone,
    Region,
    /// Those that share a value of this label.
    Label(Text),
}

/// One target, zone, region or value of a label.
pub(super) struct Domain {
    pub name: Text,
    pub places: Vec<usize>,
    /// The other targets that it stands for.
    pub alike: Vec<Text>,
}

/// Each failure domain, and the names of the targets that are in none.
pub(super) fn failure_domains(world: &World, by: &FailureDomain) -> (Vec<Domain>, Vec<Text>) {
    let domain = |(name, places)| Domain { name, places, alike: Vec::new() };
    let key = match by {
        FailureDomain::Target => {
            let each = world.real_targets().map(|(place, target)| (target.name.clone(), vec![place]));
            return (each.map(domain).collect(), Vec::new());
        }
        FailureDomain::Zone => "zone",
        FailureDomain::Region => "region",
        FailureDomain::Label(key) => key,
    };
    let (mut groups, mut outside) = (IndexMap::<Text, Vec<usize>>::default(), Vec::new());
    for (place, target) in world.real_targets() {
        let own = domains(target, key);
        outside.extend(own.is_empty().then(|| target.name.clone()));
        own.iter().for_each(|domain| groups.entry(domain.clone()).or_default().push(place));
    }
    (groups.into_iter().map(domain).collect(), outside)
}

/// Lets the first of the single targets of each class stand for the rest.
pub(super) fn merge_alike(domains: Vec<Domain>, classes: &HashMap<usize, usize>) -> Vec<Domain> {
    let (mut kept, mut firsts) = (Vec::<Domain>::new(), HashMap::default());
    for domain in domains {
        let class = domain.places.first().filter(|_| domain.places.len() == 1).and_then(|only| classes.get(only));
        let first = class.map(|class| *firsts.entry(*class).or_insert(kept.len()));
        match first.and_then(|place| kept.get_mut(place)) {
            Some(first) => first.alike.push(domain.name),
            None => kept.push(domain),
        }
    }
    kept
}
