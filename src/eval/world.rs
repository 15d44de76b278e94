//! Every target of an input, after one run of the controllers.

use super::{Controllers, Reconciled, Trigger};
use crate::model::{Resource, TaintPolicy, Target};
use crate::options::Options;

pub(crate) struct World {
    pub options: Options,
    pub controllers: Controllers,
    pub resources: Vec<Resource>,
    /// As they were given.
    pub targets: Vec<Target>,
    /// One for each target.
    pub runs: Vec<Reconciled>,
}

impl World {
    /// Runs the controllers on every target, as their restart would.
    pub fn reconcile(&mut self) {
        let Self { controllers, targets, options, .. } = self;
        self.runs =
            targets.iter().map(|target| controllers.reconcile(target, options.now, Trigger::Policies)).collect();
    }

    pub fn all(&self) -> impl Iterator<Item = (&Target, &Reconciled)> {
        self.targets.iter().zip(&self.runs)
    }

    pub fn of(&self, kind: &'static str) -> impl Iterator<Item = (&Target, &Reconciled)> {
        self.all().filter(move |(target, _)| *target.kind == *kind)
    }

    pub fn policies(&self) -> impl Iterator<Item = (&Resource, &dyn TaintPolicy)> {
        self.resources.iter().filter_map(|resource| Some((resource, resource.details.as_policy()?)))
    }
}
