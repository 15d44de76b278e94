//! Every cluster and node of an input, after one run of the controllers.

use super::{Rules, Run};
use crate::model::{Machine, Platform, Policy};
use crate::options::Options;

pub(crate) struct World {
    pub rules: Rules,
    /// As they were given.
    pub machines: Vec<Machine>,
    /// One for each machine.
    pub runs: Vec<Run>,
}

impl World {
    pub fn new(machines: Vec<Machine>, policies: Vec<Policy>, options: &Options) -> Self {
        let mut rules = Rules::new(policies, options);
        let runs = machines.iter().map(|machine| rules.run(machine)).collect();
        Self { rules, machines, runs }
    }

    pub fn of(&self, platform: Platform) -> impl Iterator<Item = (&Machine, &Run)> {
        self.machines.iter().zip(&self.runs).filter(move |(machine, _)| machine.platform == platform)
    }
}
