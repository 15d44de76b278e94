//! Whether two sets of policies leave every possible cluster with the same taints.

use super::super::policy::PolicyController;
use super::{Answer, Listers, Space, witness};
use crate::analysis::circuit::{FALSE, TRUE};
use crate::analysis::{Difference, DifferenceType, Equivalence};
use crate::collections::HashSet;
use crate::model::{Taint, Target};

pub(in super::super) fn compare(before: &mut PolicyController, after: &mut PolicyController) -> Equivalence {
    let (mut differences, mut undecided) = (Vec::new(), Vec::new());
    for (difference_type, taint, cluster) in search(before, after) {
        let leaves = |rules: &mut PolicyController, cluster| {
            rules.run(cluster).taints.into_iter().find(|left| left.is_same(&taint)).map(|left| left.value)
        };
        match cluster.as_ref().filter(|cluster| leaves(before, cluster) != leaves(after, cluster)) {
            Some(cluster) => differences.push(Difference { difference_type, taint, witness: witness(cluster) }),
            None if undecided.last() == Some(&taint) => {}
            None => undecided.push(taint),
        }
    }
    Equivalence::new(differences, undecided)
}

/// Each kind of difference in each taint, with its cluster unless it was not decided.
fn search(before: &PolicyController, after: &PolicyController) -> Vec<(DifferenceType, Taint, Option<Target>)> {
    use DifferenceType::{NoLongerAdded, NoLongerRemoved, NowAdded, NowRemoved, ValueChanged};
    let policies: Vec<_> = after.policies().iter().chain(before.policies()).collect();
    let space = &mut Space::new(&policies);
    let (new, old) = (Listers::new(space, after, 0, true), Listers::new(space, before, after.policies().len(), true));
    let (mut found, mut asked, mut answered) = (Vec::new(), HashSet::default(), HashSet::default());
    for taint in policies.iter().flat_map(|policy| &policy.taints).filter(|taint| asked.insert(*taint)) {
        let carries = new.carried(taint).map_or(FALSE, |own| space.carries(&own));
        for carried in [false, true] {
            let starts = carries.negated_if(!carried);
            let (was, is) = (old.outcome(space, taint, carried), new.outcome(space, taint, carried));
            let [had, has] = Listers::before_common_end([&old, &new], space, taint, carried);
            let circuit = &mut space.circuit;
            let is_one_value = was.like == was.any && is.like == is.any;
            let differs = if is_one_value { FALSE } else { circuit.differ(was.like, is.like) };
            let [gained, lost] = [circuit.and(!had.any, has.any), circuit.and(had.any, !has.any)];
            let [came_or_went, revalued] = [circuit.or(gained, lost), circuit.differ(had.like, has.like)];
            let (changed, voided) = (circuit.or(came_or_went, revalued), circuit.differ(old.void, new.void));
            let (gains, loses) = if carried { (NoLongerRemoved, NowRemoved) } else { (NowAdded, NoLongerAdded) };
            let questions = [
                (gains, [circuit.or(gained, voided), !was.any, is.any, TRUE, starts]),
                (loses, [circuit.or(lost, voided), was.any, !is.any, TRUE, starts]),
                (ValueChanged, [circuit.or(changed, voided), was.any, is.any, differs, starts]),
            ];
            for (kind, goals) in questions {
                let key = (kind, taint.identity());
                let cluster = match if answered.contains(&key) { Answer::No } else { space.ask(&goals, &[]) } {
                    Answer::Yes(cluster) => Some(cluster),
                    Answer::NotDecided => None,
                    Answer::No => continue,
                };
                answered.insert(key);
                found.push((kind, taint.clone(), cluster));
            }
        }
    }
    found
}
