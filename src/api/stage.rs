//! A fleet's apps, kept ready so that each further question costs only what its incident does.

use self_cell::self_cell;

use super::apps::Apps;
use super::cases::Cases;
use super::what_if::{WhatIf, play_out};
use crate::diagnostic::Report;
use crate::eval::World;
use crate::fleet::Fleet;
use crate::model::Workload;
use crate::outage::Incident;

self_cell!(
    struct WithCases {
        owner: (World, Vec<Workload>),
        #[covariant]
        dependent: Cases,
    }
);

self_cell!(
    struct WithApps {
        owner: WithCases,
        #[not_covariant]
        dependent: Apps,
    }
);

/// A fleet as it stood, ready for any number of questions. It does not follow later writes.
pub struct Stage {
    apps: WithApps,
    /// What was found before any incident.
    report: Report,
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Stage").finish_non_exhaustive()
    }
}

impl Fleet {
    /// Does once the work that each [`what_if`](Self::what_if) starts with.
    pub fn stage(&self) -> Stage {
        let mut report = Report::default();
        self.silence_warnings(&mut report);
        let cases = WithCases::new((self.world(), self.workloads()), |(world, workloads)| {
            Cases::new(world, workloads, &mut report)
        });
        let apps = WithApps::new(cases, |own| Apps::new(own.borrow_dependent(), &own.borrow_owner().1, &mut report));
        Stage { apps, report }
    }
}

impl Stage {
    /// [`what_if`](crate::what_if) from the fleet as it stood.
    pub fn what_if(&mut self, incidents: &[Incident]) -> WhatIf {
        let mut report = self.report.clone();
        let result = self.apps.with_dependent_mut(|cases, apps| {
            play_out(cases.borrow_dependent().main(), apps, incidents, &|_, _| {}, &mut report)
        });
        WhatIf { diagnostics: report.finish_unplaced(), ..result }
    }
}
