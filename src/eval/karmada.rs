//! What is particular to Karmada.

use super::built_in::{BuiltIn, Trigger};
use super::tolerating::{Judge, NANOS, Timed};
use crate::model::{Effect, Taint};
use crate::options::Options;

/// Karmada restores these after any change, so they have the last word over policies.
pub(super) const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "cluster-not-ready",
        key: "cluster.karmada.io/not-ready",
        effect: Effect::NoSchedule,
        trigger: Trigger::Ready { status: "False", when_absent: true, replaces: None },
    },
    BuiltIn {
        name: "cluster-unreachable",
        key: "cluster.karmada.io/unreachable",
        effect: Effect::NoSchedule,
        trigger: Trigger::Ready { status: "Unknown", when_absent: false, replaces: None },
    },
];

pub(super) fn eviction_switch(options: &Options) -> Option<&'static str> {
    match (options.failover, options.evict_on_no_execute) {
        (false, _) => Some("--feature-gates=Failover=true"),
        (true, false) => Some("--enable-no-execute-taint-eviction"),
        (true, true) => None,
    }
}

/// Each toleration that was taken counts from the `timeAdded` of every taint that it matches, even one that took
/// another toleration. The API stamps a taint that has no time.
pub(super) fn deadline<'t>(judge: Judge, taints: &'t [Taint], timed: &[Timed]) -> Option<(&'t Taint, i64)> {
    let now = judge.options.now;
    let mut earliest: Option<(&Taint, i64)> = None;
    for (_, toleration, seconds) in timed {
        for taint in taints.iter().filter(|taint| taint.effect == Effect::NoExecute && judge.matches(toleration, taint))
        {
            let due = taint.time_added.unwrap_or(now).millis() + seconds.wrapping_mul(NANOS).div_euclid(1_000_000);
            if earliest.is_none_or(|(_, earliest)| due < earliest) {
                earliest = Some((taint, due));
            }
        }
    }
    earliest.map(|(taint, due)| (taint, (due - now.millis()).max(0) / 1000))
}
