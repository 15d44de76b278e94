//! An app that is duplicated on very many clusters fares on each by itself. So an incident on a few of them is followed
//! on those, on the odd ones, and on two of the plain ones, which stand for all the rest.

use std::collections::BTreeSet;

use super::super::binding::{Binding, CopyStatus};
use super::super::cluster::{ClusterDetails, Clusters};
use super::super::propagation::{App, Members, View};
use super::super::scheduler::schedule;
use super::serving::Move;
use crate::collections::IndexSet;
use crate::outage::{AppOutcome, Passage};
use crate::text::Text;

/// An app with no more plain clusters than these is followed on all.
const FEWEST_PLAIN: usize = 32;

pub(super) struct Sample<'w> {
    /// The app without its plain clusters.
    core: App<'w>,
    /// Those that it has and keeps, and on which it serves alike.
    plain: IndexSet<Text>,
    /// The others that it has or could get.
    odd: Vec<Text>,
    /// On each plain one: what the binding has, what the cluster reports, and how many serve.
    each: (u64, Option<CopyStatus>, u64),
}

/// The part of an app that one incident is followed on.
pub(super) struct Part<'w> {
    pub app: App<'w>,
    pub members: Members,
    /// The replicas that serve on the clusters that are left out.
    rest: u64,
}

fn is_per_cluster(binding: &Binding) -> bool {
    let placement = binding.placement.as_ref().filter(|own| own.spread_constraints.is_empty() && own.groups.is_empty());
    placement.is_some() && binding.is_duplicated()
}

impl<'w> Sample<'w> {
    pub fn of(app: &App<'w>, calm: &View) -> Option<Self> {
        let (binding, options) = (&app.binding, &calm.aftermath.world.options);
        let is_alone = app.required_by.is_empty() && app.required_on.is_empty() && binding.eviction_tasks.is_empty();
        let mut all = app.uses.iter().filter_map(|(_, own)| own.as_ref()).chain([binding]);
        (binding.clusters.len() > FEWEST_PLAIN && is_alone && all.all(is_per_cluster)).then_some(())?;
        let mut anew = binding.clone();
        schedule(&mut anew, calm, options);
        let moving = Move { app, was: &binding.clusters, is: &anew.clusters, settled: &|own| own.clusters.clone() };
        let (mut plain, mut first) = (IndexSet::default(), None);
        for (name, replicas) in binding.clusters.iter().filter(|(name, own)| anew.clusters.get(*name) == Some(own)) {
            let share = moving.share(name, [calm, calm]);
            let stays = binding.deadline(name, calm, options).is_none()
                && calm.get(name).is_some_and(|own| !ClusterDetails::of(own.target).is_stand_in);
            let likeness = ((*replicas, binding.copies.get(name).copied(), share.before), share.doubt);
            if stays && share.before > 0 && share.shortfall.is_none() && *first.get_or_insert(likeness) == likeness {
                plain.insert(name.clone());
            }
        }
        let mut core = app.clone();
        core.binding.clusters.retain(|name, _| !plain.contains(name));
        core.binding.copies.retain(|name, _| !plain.contains(name));
        let all = binding.clusters.keys().chain(anew.clusters.keys());
        let odd = all.filter(|name| !plain.contains(*name)).cloned().collect();
        (plain.len() > FEWEST_PLAIN).then_some(Self { core, plain, odd, each: first?.0 })
    }

    pub fn part(&self, struck: &BTreeSet<&Text>, members: &Members) -> Part<'w> {
        let spared = self.plain.iter().filter(|name| !struck.contains(name)).take(2);
        let names: BTreeSet<_> = struck.iter().copied().chain(spared).chain(&self.odd).collect();
        let (mut app, (replicas, copy, serving), mut left_out) = (self.core.clone(), self.each, self.plain.len());
        for &name in names.iter().filter(|name| self.plain.contains(**name)) {
            app.binding.clusters.insert(name.clone(), replicas);
            app.binding.copies.extend(copy.map(|copy| (name.clone(), copy)));
            left_out -= 1;
        }
        Part { app, members: members.among(names), rest: serving * left_out as u64 }
    }
}

impl Part<'_> {
    /// Adds what serves elsewhere, and keeps only the clusters that the incident changes.
    pub fn complete(&self, (outcome, passage): &mut (AppOutcome, Passage)) {
        let AppOutcome { before, after, from, to, .. } = outcome;
        for state in [before, after] {
            state.serving += self.rest;
            state.clusters.iter_mut().for_each(|all| all.retain(|name, _| from.contains(name) || to.contains(name)));
        }
        passage.lowest += self.rest;
    }
}
