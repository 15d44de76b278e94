//! Which taints a workload bears, and for how long.

use super::{karmada, kubernetes};
use crate::model::{Demand, Effect, Platform, Taint, Toleration, TolerationOperator, plain_integer};
use crate::options::Options;

/// Both platforms turn seconds into 64-bit nanoseconds, which wrap around past this many.
pub(crate) const LONGEST_SECONDS: i64 = i64::MAX / NANOS;
pub(super) const NANOS: i64 = 1_000_000_000;

/// One platform's rules for tolerations.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub platform: Platform,
    pub options: &'a Options,
}

/// When a workload is evicted, and for which taint.
#[derive(Clone, Copy)]
pub(crate) struct Due<'t> {
    pub taint: &'t Taint,
    /// Rounded down.
    pub after_seconds: i64,
}

/// The tolerations in force.
#[derive(Clone, Debug)]
pub(crate) struct Tolerations {
    pub list: Vec<Toleration>,
    /// For each, what put it there, unless its author did.
    pub injected_by: Vec<Option<&'static str>>,
}

impl Demand {
    pub(crate) fn tolerations_in_force(&self) -> Tolerations {
        let mut tolerations =
            Tolerations { list: self.tolerations.clone(), injected_by: vec![None; self.tolerations.len()] };
        if self.platform == Platform::Kubernetes {
            kubernetes::inject(&mut tolerations, self.daemon_set);
        }
        tolerations
    }
}

impl Judge<'_> {
    pub fn matches(self, toleration: &Toleration, taint: &Taint) -> bool {
        let compares = self.platform == Platform::Kubernetes && self.options.comparison_operators;
        let numbers = || plain_integer(taint.value()).zip(plain_integer(toleration.value())).filter(|_| compares);
        toleration.effect.as_ref().is_none_or(|effect| *effect == taint.effect)
            && toleration.key.as_ref().is_none_or(|key| *key == taint.key)
            && match toleration.operator() {
                TolerationOperator::Exists => true,
                TolerationOperator::Equal => toleration.value() == taint.value(),
                TolerationOperator::Lt => numbers().is_some_and(|(value, bound)| value < bound),
                TolerationOperator::Gt => numbers().is_some_and(|(value, bound)| value > bound),
                TolerationOperator::Other(_) => false,
            }
    }

    /// A taint takes the first toleration that matches it, not the best.
    #[inline(never)]
    pub fn taken(self, tolerations: &[Toleration], taint: &Taint) -> Option<usize> {
        tolerations.iter().position(|toleration| self.matches(toleration, taint))
    }

    /// Seconds play no part in placement.
    pub fn blocks(self, tolerations: &[Toleration], taint: &Taint) -> bool {
        matches!(taint.effect, Effect::NoSchedule | Effect::NoExecute) && self.taken(tolerations, taint).is_none()
    }

    /// The Karmada switch that is off and so prevents every eviction.
    pub fn disabled_by(self) -> Option<&'static str> {
        karmada::eviction_switch(self.options).filter(|_| self.platform == Platform::Karmada)
    }

    /// The earliest time: both platforms also limit their rate of evictions.
    pub fn eviction<'t>(self, taints: &'t [Taint], tolerations: &[Toleration]) -> Option<Due<'t>> {
        if self.disabled_by().is_some() {
            return None;
        }
        let mut timed = Vec::new();
        for taint in taints.iter().filter(|taint| taint.effect == Effect::NoExecute) {
            let Some(toleration) = self.taken(tolerations, taint).and_then(|place| tolerations.get(place)) else {
                return Some(Due { taint, after_seconds: 0 });
            };
            timed.extend(toleration.toleration_seconds.map(|seconds| (taint, toleration, seconds)));
        }
        let (taint, after_seconds) = match self.platform {
            Platform::Karmada => karmada::deadline(self, taints, &timed),
            Platform::Kubernetes => kubernetes::deadline(&timed),
        }?;
        Some(Due { taint, after_seconds })
    }
}

/// A `NoExecute` taint, the toleration that it took, and that toleration's seconds.
pub(super) type Timed<'t, 'o> = (&'t Taint, &'o Toleration, i64);
