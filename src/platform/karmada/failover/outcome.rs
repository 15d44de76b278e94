//! What one incident does to one app.

use std::collections::{BTreeMap, BTreeSet};

use super::super::binding::{Binding, TASK_SECONDS, TargetClusters};
use super::super::cluster::{Cluster, ClusterDetails, Clusters};
use super::super::placement::{Placement, Strategy};
use super::super::propagation::{App, View};
use super::course::Course;
use super::overbooking::{Demand, Gain};
use super::serving::{Move, Share};
use super::{reasons, stuck};
use crate::collections::HashMap;
use crate::diagnostic::phrase::Listed;
use crate::eval::{Unchecked, UncheckedType};
use crate::model::Target;
use crate::outage::{AppOutcome, AppState, OutcomeReason, Passage, ReasonType, is_up};
use crate::text::Text;

pub(super) fn has_deleting_cluster(binding: &Binding, clusters: &dyn Clusters) -> bool {
    binding.clusters.keys().filter_map(|name| clusters.get(name)).any(|own| ClusterDetails::of(own.target).is_deleting)
}

/// Whether it has no binding, and room or a tie chose the clusters that it is taken to have.
pub(super) fn is_unlocated(app: &App) -> bool {
    let chooses = |own: &Placement| !own.spread_constraints.is_empty() || own.strategy != Strategy::Duplicated;
    app.given.is_none()
        && (app.attempt.rests_on_room || app.attempt.rests_on_chance)
        && app.binding.placement.as_deref().is_some_and(chooses)
}

/// The apps that it follows as a dependency.
fn users<'a, 'w>(apps: &'a [App<'w>], app: &'a App) -> impl Iterator<Item = &'a App<'w>> {
    app.required_by.iter().filter_map(|place| apps.get(*place))
}

pub(super) fn with_users<'a, 'w>(apps: &'a [App<'w>], app: &'a App<'w>) -> impl Iterator<Item = &'a App<'w>> {
    [app].into_iter().chain(users(apps, app))
}

pub(super) struct Incident<'i> {
    pub apps: &'i [App<'i>],
    pub before: &'i View<'i>,
    pub after: &'i View<'i>,
    /// The clusters whose taints it changes.
    pub retainted: HashMap<&'i Text, &'i Target>,
    /// The clusters that are down, keep some app, and evict none.
    pub idle: Vec<Cluster<'i>>,
    pub demand: Demand,
}

fn serves(name: &Text, clusters: &dyn Clusters) -> bool {
    clusters.get(name).is_some_and(|cluster| is_up(cluster.target))
}

impl<'i> Incident<'i> {
    fn course(&self, binding: &Binding) -> Course<'i> {
        let follows = binding.follows_clusters() && binding.is_concerned_by_any(&self.retainted);
        let is_woken = follows || has_deleting_cluster(binding, self.after);
        Course::of(binding, is_woken, self.after, &self.after.aftermath.world.options)
    }

    /// It is not concluded yet, as other apps may take its room. `place` is the one that it will have among them.
    pub fn outcome(&mut self, app: &App, place: usize) -> (AppOutcome, Passage) {
        let course = self.course(&app.binding);
        let followed: Vec<_> = users(self.apps, app).map(|user| (user, self.course(&user.binding))).collect();
        let (mut was, mut is) = (app.binding.clusters.clone(), course.binding.clusters.clone());
        let add = |all: &mut TargetClusters, more: &TargetClusters| {
            more.keys().for_each(|name| _ = all.entry(name.clone()).or_insert(0));
        };
        for (before, after) in followed.iter().map(|(user, course)| (&user.binding.clusters, &course.binding.clusters))
        {
            add(&mut was, before);
            add(&mut is, after);
        }
        [&mut was, &mut is].into_iter().for_each(|all| add(all, &app.required_on));
        let is_lost =
            |name: &&Text| !is.contains_key(*name) || (serves(name, self.before) && !serves(name, self.after));
        let gained = is.iter().filter(|(name, replicas)| was.get(*name).is_none_or(|had| had < replicas));
        let courses = || [(app, &course)].into_iter().chain(followed.iter().map(|(user, course)| (*user, course)));
        let waves = || courses().flat_map(|(_, course)| &course.waves);
        let is_evicted = |name: &&Text| !is.contains_key(*name) && waves().any(|wave| wave.clusters.contains(name));
        let own_evictions = course.waves.iter().map(|wave| wave.clusters.len()).sum::<usize>();
        let settled = &|used: &Binding| self.course(used).binding.clusters;
        let moving = Move { app, was: &was, is: &is, settled };
        let names = was.keys().chain(is.keys().filter(|name| !was.contains_key(*name)));
        let shares: BTreeMap<_, _> = names.map(|name| (name, moving.share(name, [self.before, self.after]))).collect();
        let state = |clusters: &TargetClusters, count: fn(&Share) -> u64| AppState {
            serving: shares.values().map(count).sum(),
            clusters: Some(clusters.clone()),
        };
        let mut outcome = AppOutcome {
            app: app.id.clone(),
            policy: app.policy.clone(),
            before: state(&was, |share| share.before),
            after: state(&is, |share| share.after),
            evicted: if followed.is_empty() { own_evictions } else { was.keys().filter(is_evicted).count() },
            after_seconds: waves().map(|wave| wave.after_seconds).max(),
            from: was.keys().filter(is_lost).cloned().collect(),
            to: gained.map(|(name, _)| name.clone()).collect(),
            exact: courses().all(|(app, course)| is_exact(app, course)),
            unchecked: app.unchecked.clone(),
            ..AppOutcome::default()
        };
        let is_stranded = !was.is_empty() && was.keys().all(|name| !serves(name, self.before));
        outcome.reasons.extend((outcome.before.serving == 0).then(|| reasons::not_running(app, is_stranded)));
        outcome.reasons.extend(reasons::evictions(&course));
        let idle = self.tell_of_staying(&course.binding, &mut outcome);
        reasons::tell_of_scheduling(app, &course, &mut outcome);
        reasons::tell_of_gaps(app, &course, self.after, &mut outcome);
        if !followed.is_empty() && outcome.from.len() + outcome.to.len() > 0 {
            let mut names: Vec<_> = followed.iter().map(|(user, _)| Text::of(&user.id)).collect();
            names.sort_by_cached_key(Text::clone);
            names.dedup();
            let summary = format!("follows {} as a dependency", Listed(&names));
            outcome.reasons.push(OutcomeReason::new(ReasonType::Rescheduled, summary));
        }
        let first_wave = waves().map(|wave| wave.after_seconds).min();
        let passage = self.passage(app, &shares, first_wave, &mut outcome);
        reasons::tell_of_shortfalls(app, &shares, &mut outcome);
        let gain = |(name, share): (&&Text, &Share)| {
            let foreseen = if app.given.is_none() { share.after - share.new } else { 0 };
            let gain = || Gain {
                app: place,
                replicas: share.asked,
                started: share.new,
                foreseen,
                requests: app.binding.requests.clone(),
            };
            (share.asked > 0 && serves(name, self.after) && app.binding.replicas.is_some())
                .then(|| ((*name).clone(), gain()))
        };
        let gains: Vec<_> = shares.iter().filter_map(gain).collect();
        gains.into_iter().for_each(|(name, gain)| self.demand.add(&name, gain));
        self.idle.extend(idle);
        (outcome, Passage { is_unsettled: courses().any(|(_, course)| !course.loops_on.is_empty()), ..passage })
    }

    /// A copy on a cluster that is up stays until its successor is healthy, unless it is purged directly.
    fn passage(
        &self,
        app: &App,
        shares: &BTreeMap<&Text, Share>,
        first_wave: Option<i64>,
        outcome: &mut AppOutcome,
    ) -> Passage {
        let is_direct = first_wave.is_some() && app.binding.placement.as_ref().is_some_and(|own| own.purges_directly);
        let (mut steady, mut sure, mut handed_over, mut has_dead) = (0, 0, 0, false);
        for (name, share) in shares {
            let (kept, is_up) = (share.after - share.new, serves(name, self.after));
            let is_left = outcome.after.clusters.as_ref().is_some_and(|all| !all.contains_key(*name));
            steady += kept.min(share.before);
            sure += if share.is_unreported || (share.doubt.is_some() && !outcome.from.is_empty()) {
                0
            } else {
                kept.min(share.before)
            };
            handed_over += if is_up && is_left && first_wave.is_some() && !is_direct { share.before } else { 0 };
            has_dead |= !is_up && share.before > 0;
        }
        let mut seconds = first_wave.filter(|_| has_dead).unwrap_or(0);
        if is_direct && has_dead && !outcome.to.is_empty() {
            seconds = seconds.saturating_add(TASK_SECONDS);
            let summary = format!(
                "starts nowhere for {TASK_SECONDS}s more: with purgeMode Directly, it waits for a cluster that is down to remove the old copy"
            );
            outcome.reasons.push(OutcomeReason::new(ReasonType::Terminating, summary));
        }
        let is_touched = !outcome.from.is_empty();
        let doubts: BTreeSet<_> = shares.values().filter_map(|share| share.doubt.filter(|_| is_touched)).collect();
        outcome.unchecked.extend(doubts.into_iter().map(|summary| Unchecked::new(UncheckedType::Scheduling, summary)));
        let is_exposed = self.is_exposed(app);
        let doubts = [
            (is_exposed, "its binding is not in the input, and it could be on just the clusters that are struck"),
            (
                steady > 0 && sure == 0 && outcome.unchecked.is_empty(),
                "its binding does not show that the copies which are left are healthy",
            ),
            (app.binding.is_deleting, "its binding is being deleted, and its copies with it"),
        ];
        let doubts = doubts.into_iter().filter(|(applies, _)| *applies);
        outcome.unchecked.extend(doubts.map(|(_, summary)| Unchecked::new(UncheckedType::Location, summary)));
        let can_pause = *app.id.kind == *"Job";
        let rests_on_successor = steady == 0 && (handed_over > 0 || can_pause) && outcome.after.serving > 0;
        let is_in_doubt = is_exposed
            || app.binding.is_deleting
            || (steady > 0 && sure == 0)
            || (rests_on_successor && (app.rests_on_gate || !outcome.unchecked.is_empty()))
            || (app.unclaimed.is_some() && !outcome.unchecked.is_empty());
        Passage { lowest: steady + handed_over, seconds, is_in_doubt, can_pause, is_unsettled: false }
    }

    /// Whether the real scheduler could have put all of an app with no binding on clusters that the incident harms.
    fn is_exposed(&self, app: &App) -> bool {
        let Some(placement) = app.binding.placement.as_ref().filter(|_| is_unlocated(app)) else { return false };
        let options = &self.after.aftermath.world.options;
        let is_harmed = |own: &&&Target| !is_up(own) || app.binding.deadline(&own.name, self.after, options).is_some();
        let candidates = self.retainted.values().filter(|own| placement.may_select(app.binding.group(), own));
        let fewest = match placement.strategy {
            Strategy::Duplicated | Strategy::StaticWeight { .. } => app.binding.clusters.len(),
            _ => placement.spread_constraints.iter().map(|own| own.min_groups).min().unwrap_or(1),
        };
        let is_spared = |own: Cluster| {
            placement.may_select(app.binding.group(), own.target)
                && self.retainted.get(&own.target.name).is_none_or(|struck| !is_harmed(&struck))
        };
        candidates.filter(is_harmed).nth(fewest.saturating_sub(1)).is_some() && self.before.iter().any(is_spared)
    }

    /// Of the clusters that it keeps, though they are down or have gained a taint. It gives those that evict nothing.
    fn tell_of_staying(&self, binding: &Binding, outcome: &mut AppOutcome) -> Vec<Cluster<'i>> {
        let (options, mut kept, mut idle) = (&self.after.aftermath.world.options, Vec::new(), Vec::new());
        for name in binding.clusters.keys() {
            let Some((was, is)) = self.before.get(name).zip(self.after.get(name)) else { continue };
            if !is_up(is.target) && stuck::evicts_nothing(is, options) {
                idle.push(is);
            }
            if !is_up(is.target) || is.taints.iter().any(|taint| !taint.is_among(was.taints)) {
                kept.push(is);
            }
        }
        outcome.reasons.extend(stuck::reasons(&kept, options));
        idle
    }
}

fn is_exact(app: &App, course: &Course) -> bool {
    let mut attempts = course.attempt.iter().chain([&app.attempt]);
    !course.can_bounce && attempts.all(|attempt| !attempt.rests_on_room && !attempt.rests_on_chance)
}
