//! The apps of every platform, ready for any number of incidents.

use super::cases::{Cases, keep_worse, warn_of};
use super::incidents::Rehearsal;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Ref, Report};
use crate::eval::World;
use crate::model::{Resource, Unread, Workload};
use crate::outage::{Aftermath, Drain, DrainStatus, Forecast, Incident, OpenCase, Reach, Recovery, Targets};
use crate::platform::PLATFORMS;

pub(super) type Progress<'p> = &'p dyn Fn(usize, usize);
type Played<'w> = Option<(Aftermath<'w>, Forecast)>;

/// The apps of one world.
pub(super) struct Case<'w> {
    rehearsal: Rehearsal<'w>,
    recoveries: Vec<Box<dyn Recovery + 'w>>,
}

impl<'w> Case<'w> {
    pub fn new(world: &'w World, workloads: &'w [Workload], report: &mut Report) -> Self {
        let (mut taken, mut recoveries) = (HashSet::default(), Vec::new());
        for platform in PLATFORMS {
            recoveries.extend(platform.recovery(world, workloads, &mut taken, report));
        }
        Self { rehearsal: Rehearsal::new(world), recoveries }
    }

    fn follow(&mut self, aftermath: &mut Aftermath, reach: Reach, report: Report) -> Forecast {
        let mut forecast = Forecast { report, ..Forecast::default() };
        self.recoveries.iter_mut().for_each(|recovery| recovery.follow(aftermath, reach, &mut forecast));
        forecast
    }

    /// Drains the targets at those places if `drain` says how, and otherwise takes them down.
    pub fn lose(&mut self, places: &[usize], drain: Option<Drain>, reach: Reach, report: Report) -> Forecast {
        let mut aftermath = self.rehearsal.lose(places, drain);
        self.follow(&mut aftermath, reach, report)
    }

    pub fn interchangeable(&self) -> HashMap<usize, usize> {
        self.recoveries.iter().flat_map(|recovery| recovery.interchangeable()).collect()
    }

    /// A node stays cordoned once its drain has begun.
    fn play(
        &mut self,
        incidents: &[Incident],
        reach: Reach,
        progress: Progress<'w>,
        report: &mut Report,
    ) -> Played<'w> {
        let mut aftermath = Aftermath { progress, ..self.rehearsal.play(incidents, report)? };
        let mut forecast = self.follow(&mut aftermath, reach, std::mem::take(report));
        *report = std::mem::take(&mut forecast.report);
        let begun =
            aftermath.drains.iter().zip(&forecast.drain).filter(|(_, own)| own.status != DrainStatus::NotReached);
        let begun: Vec<_> = begun.map(|((place, _), _)| *place).collect();
        for (place, state) in
            self.rehearsal.strike_all(&Incident::Cordon { targets: Targets::default() }, &begun).changed
        {
            aftermath.changed.entry(place).or_insert(state);
        }
        Some((aftermath, forecast))
    }
}

/// Each app gets the worse of its cases.
pub(super) struct Apps<'w> {
    main: Case<'w>,
    other: Option<(Case<'w>, &'w OpenCase)>,
}

impl<'w> Apps<'w> {
    pub fn new(cases: &'w Cases, workloads: &'w [Workload], report: &mut Report) -> Self {
        let other =
            cases.other.as_ref().map(|(world, open)| (Case::new(world, workloads, &mut Report::default()), open));
        Self { main: Case::new(cases.main(), workloads, report), other }
    }

    pub fn interchangeable(&self) -> HashMap<usize, usize> {
        self.main.interchangeable()
    }

    pub fn lose(&mut self, places: &[usize], drain: Option<Drain>, reach: Reach, report: Report) -> Forecast {
        let mut forecast = self.main.lose(places, drain, reach, report);
        if let Some((other, open)) = &mut self.other
            && keep_worse(&mut forecast.apps, other.lose(places, drain, reach, Report::default()).apps, open)
        {
            warn_of(open, &mut forecast.report);
        }
        forecast
    }

    /// Nothing, with errors in the report, unless every incident can happen.
    pub fn play(
        &mut self,
        incidents: &[Incident],
        reach: Reach,
        progress: Progress<'w>,
        report: &mut Report,
    ) -> Played<'w> {
        let (aftermath, mut forecast) = self.main.play(incidents, reach, progress, report)?;
        if let Some((other, open)) = &mut self.other
            && let Some((_, otherwise)) = other.play(incidents, reach, &|_, _| {}, &mut Report::default())
            && keep_worse(&mut forecast.apps, otherwise.apps, open)
        {
            warn_of(open, report);
        }
        Some((aftermath, forecast))
    }
}

/// The objects that look as if they make pods, and are neither one of the `apps` nor a part of something else.
pub(super) fn left_out<'w, 'a>(world: &'w World, apps: impl Iterator<Item = &'a Ref>) -> Vec<&'w Resource> {
    let is_suspect = |own: &&Resource| {
        own.metadata.owner.is_none() && own.details.get::<Unread>().is_some_and(|unread| unread.looks_like_workload)
    };
    let mut suspects: Vec<_> = world.resources.iter().filter(is_suspect).collect();
    if !suspects.is_empty() {
        let apps: HashSet<_> = apps.map(Ref::key).collect();
        suspects.retain(|own| !apps.contains(&own.id.key()));
    }
    suspects
}
