//! When many nodes are unready, the node controller adds its `NoExecute` taints more slowly, or not at all.

use super::names::{REGION, ZONE};
use super::node::topology;
use super::tolerations::TOLERATED_BY_DEFAULT;
use crate::collections::IndexMap;
use crate::model::{Effect, Taint, Target};
use crate::outage::is_up;
use crate::text::Text;

const EXCLUDED: &str = "node.kubernetes.io/exclude-disruption";
/// With fewer unready nodes, a zone is never partly disrupted.
pub(super) const FEWEST_UNREADY: usize = 3;
const UNREADY_PERCENT: usize = 55;
const LARGEST_SMALL_ZONE: usize = 50;

/// How the unready nodes of a zone get their `NoExecute` taints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    /// One node in so many seconds.
    Every(i64),
    /// Most of a small zone is unready. Taints that are there stay.
    Withheld,
    /// Every node is unready, so those that are there go too.
    Removed,
}

/// Whether it is one of the two taints that this governs.
pub(super) fn is_paced(taint: &Taint) -> bool {
    taint.effect == Effect::NoExecute && TOLERATED_BY_DEFAULT.contains(&&*taint.key)
}

/// Equal for the nodes of one zone: its region and its name.
pub(super) type Zone<'t> = [Option<&'t Text>; 2];

pub(super) fn zone_of(node: &Target) -> Zone<'_> {
    [topology(node, REGION), topology(node, ZONE)]
}

#[derive(Clone, Copy, Default)]
struct Count {
    ready: usize,
    unready: usize,
}

/// How many nodes of each zone are ready.
#[derive(Clone, Default)]
pub(super) struct Zones<'t> {
    counts: IndexMap<Zone<'t>, Count>,
    all: Count,
}

impl<'t> Zones<'t> {
    /// Counts a node once more, or with -1 once less.
    pub fn count(&mut self, node: &'t Target, times: isize) {
        let zone = self.counts.entry(zone_of(node)).or_default();
        for count in [zone, &mut self.all].into_iter().filter(|_| node.labels.get(EXCLUDED).is_none()) {
            let own = if is_up(node) { &mut count.ready } else { &mut count.unready };
            *own = own.saturating_add_signed(times);
        }
    }

    /// The number of the node's zone, and its pace.
    pub fn pace(&self, node: &'t Target) -> (usize, Pace) {
        let found = self.counts.get_full(&zone_of(node));
        let (number, Count { ready, unready }) = found.map(|(number, _, count)| (number, *count)).unwrap_or_default();
        let is_partial = ready > 0 && unready >= FEWEST_UNREADY && unready * 100 >= (ready + unready) * UNREADY_PERCENT;
        let pace = match is_partial {
            _ if self.all.ready == 0 && self.all.unready > 0 => Pace::Removed,
            true if ready + unready <= LARGEST_SMALL_ZONE => Pace::Withheld,
            true => Pace::Every(100),
            false => Pace::Every(10),
        };
        (number, pace)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a zone with that many ready and unready nodes, beside one ready node with these labels.
    fn pace(ready: usize, unready: usize, other: &[(&str, &str)]) -> Pace {
        let node = |status, labels: &[(&str, &str)]| {
            let mut node = Target { labels: labels.iter().copied().collect(), ..Target::default() };
            node.set_condition("Ready", Some(status));
            node
        };
        let [up, down] = ["True", "Unknown"].map(|status| node(status, &[(ZONE[0], "a")]));
        let (other, mut zones) = (node("True", other), Zones::default());
        [(&up, ready), (&down, unready), (&other, 1)]
            .iter()
            .for_each(|(node, times)| zones.count(node, *times as isize));
        zones.pace(&down).1
    }

    #[test]
    fn the_pace_follows_the_share_of_unready_nodes() {
        let normal = Pace::Every(10);
        assert_eq!([pace(1, 2, &[]), pace(3, 3, &[]), pace(10, 12, &[]), pace(0, 9, &[])], [normal; 4]);
        assert_eq!([pace(2, 3, &[]), pace(9, 11, &[]), pace(1, 49, &[])], [Pace::Withheld; 3]);
        assert_eq!(pace(1, 50, &[]), Pace::Every(100));
    }

    #[test]
    fn a_zone_has_one_region_and_leaves_out_excluded_nodes() {
        assert_eq!(pace(0, 3, &[(ZONE[1], "a")]), Pace::Withheld);
        assert_eq!(pace(0, 3, &[(ZONE[0], "a"), (REGION[0], "far")]), Pace::Every(10));
        assert_eq!(pace(0, 3, &[(EXCLUDED, "")]), Pace::Removed);
    }
}
