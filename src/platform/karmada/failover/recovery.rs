//! Follows each app through an incident.

use std::cell::OnceCell;

use super::super::binding::Binding;
use super::super::cluster::Clusters;
use super::super::lint::switches;
use super::super::propagation::{App, Members, View, apps};
use super::super::scheduler::schedule;
use super::outcome::{Incident, has_deleting_cluster, is_unlocated, with_users};
use super::overbooking::Demand;
use super::sample::Sample;
use super::stuck;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::Key;
use crate::eval::World;
use crate::model::{Target, Workload};
use crate::outage::{Aftermath, Forecast, Reach, Recovery};
use crate::text::Text;

pub(in super::super) struct Failover<'w> {
    members: Members,
    apps: Vec<App<'w>>,
    /// The apps on each cluster, by their places in `apps`.
    residents: HashMap<Text, Vec<usize>>,
    /// Those that lose a cluster with no incident.
    leaving: Vec<usize>,
    /// Those with a binding that gives something up as soon as the scheduler is woken for it.
    stale: OnceCell<Vec<usize>>,
    /// Those that could be on other clusters than they were given.
    unlocated: Vec<usize>,
    /// For those that have one, by their places.
    samples: OnceCell<HashMap<usize, Sample<'w>>>,
}

impl<'w> Failover<'w> {
    /// Nothing if the input has no app of Karmada's.
    pub fn new(world: &'w World, workloads: &'w [Workload], taken: &mut HashSet<Key>) -> Option<Self> {
        let (members, calm) = (Members::new(world, workloads), Aftermath::new(world));
        let apps = apps(world, workloads, &members);
        let (mut residents, mut leaving) = (HashMap::<Text, Vec<usize>>::default(), Vec::new());
        let clusters = View::new(&members, &calm);
        for (place, app) in apps.iter().enumerate() {
            taken.extend([app.id.key()].into_iter().chain(app.given.map(|binding| binding.id.key())));
            let bindings = || with_users(&apps, app).map(|app| &app.binding);
            for name in bindings().flat_map(|binding| binding.clusters.keys()).chain(app.required_on.keys()) {
                residents.entry(name.clone()).or_default().push(place);
            }
            let is_leaving = |binding: &Binding| {
                binding.next_eviction(&clusters, &world.options).is_some() || has_deleting_cluster(binding, &clusters)
            };
            leaving.extend(bindings().any(is_leaving).then_some(place));
        }
        let unlocated = (0..).zip(&apps).filter(|(_, app)| is_unlocated(app)).map(|(place, _)| place).collect();
        (!apps.is_empty()).then_some(Self {
            members,
            apps,
            residents,
            leaving,
            stale: OnceCell::new(),
            unlocated,
            samples: OnceCell::new(),
        })
    }

    /// The stale apps that a change to these clusters wakes, wherever they run.
    fn woken(&self, calm: &View, retainted: &HashMap<&Text, &Target>) -> Vec<usize> {
        let is_stale = |App { binding, given, .. }: &App| {
            given.is_some() && binding.follows_clusters() && {
                let mut anew = binding.clone();
                schedule(&mut anew, calm, &calm.aftermath.world.options);
                binding.clusters.iter().any(|(name, had)| anew.clusters.get(name).is_none_or(|has| has < had))
            }
        };
        let has = |place: &usize, test: &dyn Fn(&App) -> bool| {
            self.apps.get(*place).is_some_and(|app| with_users(&self.apps, app).any(test))
        };
        let stale = self.stale.get_or_init(|| (0..self.apps.len()).filter(|place| has(place, &is_stale)).collect());
        stale.iter().copied().filter(|place| has(place, &|app| app.binding.is_concerned_by_any(retainted))).collect()
    }
}

impl Recovery for Failover<'_> {
    fn follow(&mut self, aftermath: &mut Aftermath, reach: Reach, forecast: &mut Forecast) {
        let (world, calm) = (aftermath.world, Aftermath::new(aftermath.world));
        let (before, after) = (View::new(&self.members, &calm), View::new(&self.members, aftermath));
        let struck = || aftermath.struck();
        let is_retainted = |target: &&Target| {
            let [was, is] = [&before, &after].map(|view| view.get(&target.name).map(|cluster| cluster.taints));
            was != is
        };
        let retainted = struck().filter(is_retainted).map(|target| (&target.name, target)).collect();
        let mut places: Vec<usize> = match reach {
            Reach::Every => (0..self.apps.len()).collect(),
            Reach::Affected | Reach::Verdicts | Reach::Drains => {
                let residents = struck().filter_map(|target| self.residents.get(&target.name)).flatten();
                let is_exposed = |place: &&usize| {
                    self.apps.get(**place).is_some_and(|app| app.binding.is_concerned_by_any(&retainted))
                };
                residents
                    .chain(&self.leaving)
                    .chain(self.unlocated.iter().filter(is_exposed))
                    .copied()
                    .chain(self.woken(&before, &retainted))
                    .collect()
            }
        };
        places.sort_unstable();
        places.dedup();
        let sample = |(place, app)| Some((place, Sample::of(app, &before)?));
        let samples = (reach != Reach::Every)
            .then(|| self.samples.get_or_init(|| self.apps.iter().enumerate().filter_map(sample).collect()));
        let names = &struck().map(|target| &target.name).collect();
        let parts: Vec<_> = places.iter().map(|place| Some(samples?.get(place)?.part(names, &self.members))).collect();
        let views: Vec<_> = parts
            .iter()
            .map(|part| part.as_ref().map(|own| [&calm, &*aftermath].map(|at| View::new(&own.members, at))))
            .collect();
        let mut incident = Incident {
            apps: &self.apps,
            before: &before,
            after: &after,
            retainted,
            idle: Vec::new(),
            demand: Demand::default(),
        };
        let mut outcomes = Vec::with_capacity(places.len());
        for ((app, part), views) in places.iter().filter_map(|place| self.apps.get(*place)).zip(&parts).zip(&views) {
            [incident.before, incident.after] = views.as_ref().map_or([&before, &after], <[_; 2]>::each_ref);
            let mut outcome = incident.outcome(part.as_ref().map_or(app, |own| &own.app), outcomes.len());
            part.iter().for_each(|own| own.complete(&mut outcome));
            outcomes.push(outcome);
        }
        incident.demand.check(&after, &mut outcomes, &mut forecast.report);
        incident.idle.sort_by_cached_key(|cluster| cluster.target.name.clone());
        incident.idle.dedup_by(|a, b| a.target.name == b.target.name);
        stuck::advise(&incident.idle, world, forecast);
        let evicts = outcomes.iter().any(|(app, _)| app.evicted > 0);
        let fires = aftermath.changed.values().any(|(_, run)| switches::rests_on_policy(run));
        if let Some(rules) = world.controllers.get().filter(|_| evicts || fires) {
            switches::note(rules, evicts, &mut forecast.report);
        }
        forecast.apps.extend(outcomes.into_iter().map(|(app, passage)| app.conclude(passage)));
    }
}
