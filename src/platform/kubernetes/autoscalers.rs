//! How many replicas a manifest gets from the objects that scale it.

use super::names::ROLLOUT;
use super::pod::Controller;
use crate::collections::HashMap;
use crate::diagnostic::{Key, Ref};
use crate::model::{Detail, Resource, Workload};

/// A HorizontalPodAutoscaler, KEDA's ScaledObject, or a Rollout with a `workloadRef`.
#[derive(Debug)]
pub(super) struct Autoscaler {
    pub target: Ref,
    pub least: u64,
    /// It is paused at `least`, which may then be 0.
    pub is_paused: bool,
}

impl Detail for Autoscaler {}

/// By what each scales.
pub(super) struct Autoscalers<'w>(HashMap<Key, (&'w Ref, &'w Autoscaler)>);

impl<'w> Autoscalers<'w> {
    pub fn new(resources: &'w [Resource]) -> Self {
        let entry = |own: &'w Resource| {
            let autoscaler: &Autoscaler = own.details.get()?;
            Some((autoscaler.target.key(), (&own.id, autoscaler)))
        };
        Self(resources.iter().filter_map(entry).collect())
    }

    /// The fewest that it is scaled to while it is in use. A live object says itself how many it has, and an
    /// autoscaler leaves alone what is scaled to 0.
    pub fn least(&self, template: &Workload) -> Option<u64> {
        let (scaler, own) = self.0.get(&template.id.key()).filter(|_| template.metadata.uid.is_empty())?;
        let in_use = |own: &Autoscaler| own.least.max(u64::from(!own.is_paused));
        if *scaler.kind == *ROLLOUT {
            return Some(self.0.get(&scaler.key()).map_or(own.least, |(_, above)| in_use(above)));
        }
        (Controller::of(template).replicas != Some(0)).then(|| in_use(own))
    }

    /// How many pods it keeps running.
    pub fn wanted(&self, template: &Workload) -> u64 {
        self.least(template).unwrap_or_else(|| Controller::of(template).wanted())
    }
}
