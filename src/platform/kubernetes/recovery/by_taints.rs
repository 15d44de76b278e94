//! Some nodes, grouped by their taints. An outage gives thousands of nodes the same few, which most pods do not
//! tolerate, so each group is asked about once.

use crate::collections::IndexMap;
use crate::eval::Scheduler;
use crate::model::{Constraints, Taint};

#[derive(Default)]
pub(super) struct ByTaints(IndexMap<Vec<Taint>, Vec<usize>>);

impl ByTaints {
    pub fn new(nodes: &mut dyn Iterator<Item = (usize, &[Taint])>) -> Self {
        let mut groups = IndexMap::<Vec<Taint>, Vec<usize>>::default();
        for (number, taints) in nodes {
            groups.entry(taints.iter().map(Taint::untimed).collect()).or_default().push(number);
        }
        Self(groups)
    }

    /// In order, those whose taints let a new pod in. One that names its node is bound whatever the taints.
    pub fn passed_by(&self, scheduler: Scheduler, pod: &Constraints) -> Vec<usize> {
        let passes =
            |taints: &[Taint]| pod.pinned || !taints.iter().any(|taint| scheduler.blocks(&pod.tolerations, taint));
        let mut nodes: Vec<usize> =
            self.0.iter().filter(|(taints, _)| passes(taints)).flat_map(|(_, nodes)| nodes).copied().collect();
        nodes.sort_unstable();
        nodes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::super::tolerations::{Scheduling, exists};
    use super::*;
    use crate::model::Effect;
    use crate::options::Options;
    use crate::time::Instant;

    fn taint() -> impl Strategy<Value = Taint> {
        ("[a-c]", prop::sample::select(Effect::WORDS), 0..3_i64).prop_map(|(key, effect, hour)| Taint {
            time_added: Some(Instant::from_millis(hour * 3_600_000)),
            ..Taint::new(&key, "", effect.into())
        })
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_group_answers_as_each_of_its_nodes_does(
            nodes in prop::collection::vec(prop::collection::vec(taint(), 0..3), 0..12),
            tolerated in prop::collection::vec(taint(), 0..5),
        ) {
            let scheduler = Scheduler { profile: &Scheduling, options: &Options::at(Instant::default()) };
            let tolerations = tolerated.iter().map(|taint| exists(&taint.key, taint.effect.clone(), None)).collect();
            let pod = Constraints { tolerations, ..Constraints::default() };
            let is_open = |node: &usize| !nodes[*node].iter().any(|taint| scheduler.blocks(&pod.tolerations, taint));
            let groups = ByTaints::new(&mut nodes.iter().map(Vec::as_slice).enumerate());
            prop_assert_eq!(groups.passed_by(scheduler, &pod), (0..nodes.len()).filter(is_open).collect::<Vec<_>>());
        }
    }
}
