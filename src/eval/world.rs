//! Every target of an input, after one run of the controllers.

use super::{Controllers, Reconciled, Trigger};
use crate::collections::HashMap;
use crate::diagnostic::Ref;
use crate::model::{Resource, Taint, TaintPolicy, Target};
use crate::options::Options;

pub(crate) struct World {
    pub options: Options,
    pub controllers: Controllers,
    pub resources: Vec<Resource>,
    /// As they were given.
    pub targets: Vec<Target>,
    /// One for each target.
    pub runs: Vec<Reconciled>,
    /// By its place, the taints that a target is left with where its platform holds back some of those of its run.
    pub withheld: HashMap<usize, Vec<Taint>>,
    /// In a fleet, the owners of the workloads that it has deleted. What those lack is gone, and not just left out.
    pub owners_of_lost_pods: Vec<Ref>,
    /// The runs are those of a restart of the controllers, and not just the taints that a fleet holds.
    pub is_reconciled: bool,
    /// The input has no targets, and these are made up.
    pub is_stand_in: bool,
}

impl World {
    /// With no runs yet.
    pub fn new(targets: Vec<Target>, resources: Vec<Resource>, controllers: Controllers, options: Options) -> Self {
        let (runs, withheld, owners_of_lost_pods, is_reconciled, is_stand_in) = Default::default();
        Self {
            options,
            controllers,
            resources,
            targets,
            runs,
            withheld,
            owners_of_lost_pods,
            is_reconciled,
            is_stand_in,
        }
    }

    /// With their places. The stand-in of a pool is left out, unless there is nothing else.
    pub fn real_targets(&self) -> impl Iterator<Item = (usize, &Target)> {
        let has_others = self.targets.iter().any(|target| target.pool.is_none());
        self.targets.iter().enumerate().filter(move |(_, target)| target.pool.is_none() || !has_others)
    }

    /// The taints that workloads meet on a target.
    pub fn taints_in_force(&self, place: usize) -> &[Taint] {
        self.withheld.get(&place).or(self.runs.get(place).map(|run| &run.taints)).map_or(&[], Vec::as_slice)
    }

    /// Runs the controllers on every target, as their restart would.
    pub fn reconcile(&mut self) {
        let Self { controllers, targets, options, .. } = self;
        self.runs =
            targets.iter().map(|target| controllers.reconcile(target, options.now, Trigger::Policies)).collect();
        self.is_reconciled = true;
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
