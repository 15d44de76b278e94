//! Whether two sets of policies leave every possible cluster with the same taints.

use serde::Serialize;

use super::circuit::{FALSE, TRUE};
use super::{Answer, Listers, Space, witness};
use crate::diagnostic::Json;
use crate::eval::Rules;
use crate::index::Index;
use crate::model::{Machine, Taint};

/// How two sets of policies compare on all possible clusters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Equivalence {
    #[serde(rename = "type")]
    pub verdict: Verdict,
    pub differences: Vec<Difference>,
    /// The taints for which a question passed the work limit. They may differ in further ways.
    pub undecided: Vec<Taint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    Equivalent,
    Different,
    /// No difference was found, but not every question was decided.
    NotDecided,
}

/// One way in which the two sets treat one taint differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Difference {
    #[serde(rename = "type")]
    pub difference_type: DifferenceType,
    pub taint: Taint,
    /// A smallest Cluster that the two sets leave differently.
    pub witness: Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DifferenceType {
    NowAdded,
    NoLongerAdded,
    NowRemoved,
    NoLongerRemoved,
    /// The taint is there under both sets, with different values.
    ValueChanged,
}

pub(crate) fn compare(before: &mut Rules, after: &mut Rules) -> Equivalence {
    let mut result = Equivalence { verdict: Verdict::Equivalent, differences: Vec::new(), undecided: Vec::new() };
    for (difference_type, taint, cluster) in search(before, after) {
        let leaves = |rules: &mut Rules, cluster| {
            rules.run(cluster).taints.into_iter().find(|left| left.is_same(&taint)).map(|left| left.value)
        };
        match cluster.as_ref().filter(|cluster| leaves(before, cluster) != leaves(after, cluster)) {
            Some(cluster) => result.differences.push(Difference { difference_type, taint, witness: witness(cluster) }),
            None if result.undecided.last() == Some(&taint) => {}
            None => result.undecided.push(taint),
        }
    }
    if !result.differences.is_empty() {
        result.verdict = Verdict::Different;
    } else if !result.undecided.is_empty() {
        result.verdict = Verdict::NotDecided;
    }
    result
}

/// Each kind of difference in each taint, with its cluster unless it was not decided.
fn search(before: &Rules, after: &Rules) -> Vec<(DifferenceType, Taint, Option<Machine>)> {
    use DifferenceType::{NoLongerAdded, NoLongerRemoved, NowAdded, NowRemoved, ValueChanged};
    let policies: Vec<_> = after.policies().iter().chain(before.policies()).collect();
    let space = &mut Space::new(&policies);
    let (new, old) = (Listers::new(space, after, 0, true), Listers::new(space, before, after.policies().len(), true));
    let (mut found, mut asked, mut answered) = (Vec::new(), Index::default(), Index::default());
    for taint in policies.iter().flat_map(|policy| &policy.taints).filter(|taint| asked.number(&taint.to_string()).1) {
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
                let key = format!("{} {}", kind as usize, taint.identity());
                let cluster = match if answered.get(&key).is_some() { Answer::No } else { space.ask(&goals, &[]) } {
                    Answer::Yes(cluster) => Some(cluster),
                    Answer::NotDecided => None,
                    Answer::No => continue,
                };
                answered.number(&key);
                found.push((kind, taint.clone(), cluster));
            }
        }
    }
    found
}
