//! One binding from an incident until all has settled.

use super::super::binding::Binding;
use super::super::cluster::Clusters;
use super::super::scheduler::{Attempt, schedule};
use crate::model::Taint;
use crate::options::Options;
use crate::text::Text;

/// The clusters that a binding loses at one time.
pub(super) struct Wave<'c> {
    pub after_seconds: i64,
    pub clusters: Vec<Text>,
    /// That of the first of them.
    pub taint: &'c Taint,
}

pub(super) struct Course<'c> {
    /// As it ends up. One that is unsettled is shown before it returns.
    pub binding: Binding,
    pub waves: Vec<Wave<'c>>,
    /// The last run of the scheduler, with what any of them rested on.
    pub attempt: Option<Attempt>,
    /// Whether it lands on a cluster that evicts it, or could once an eviction task has ended.
    pub can_bounce: bool,
    /// The clusters that take it back and evict it, again and again.
    pub loops_on: Vec<Text>,
}

impl<'c> Course<'c> {
    /// `is_woken` says whether the incident itself has the binding scheduled again.
    pub fn of(start: &Binding, is_woken: bool, clusters: &'c dyn Clusters, options: &Options) -> Self {
        let mut course =
            Self { binding: start.clone(), waves: Vec::new(), attempt: None, can_bounce: false, loops_on: Vec::new() };
        if is_woken && start.next_eviction(clusters, options) != Some(0) {
            course.schedule(clusters, options);
        }
        let mut seconds = 0;
        loop {
            let eviction = course.binding.next_eviction(clusters, options);
            let timeouts = course.binding.eviction_tasks.iter().filter_map(|task| task.timeout(options.now));
            let timeout = timeouts.min().filter(|end| eviction.is_none_or(|due| options.now.seconds_until(*end) < due));
            if let Some(end) = timeout {
                seconds = seconds.max(options.now.seconds_until(end));
                course.binding.eviction_tasks.retain(|task| task.timeout(options.now) != timeout);
                // By itself, the end of a task that the input shows is no news, unless the binding waits for it.
                if course.binding.follows_clusters() && (course.attempt.is_some() || start.clusters.is_empty()) {
                    course.schedule(clusters, options);
                }
            } else if let Some(due) = eviction {
                seconds = seconds.max(due);
                course.evict(seconds, start, clusters, options);
                course.schedule(clusters, options);
            } else {
                course.look_for_return(clusters, options);
                return course;
            }
        }
    }

    fn schedule(&mut self, clusters: &dyn Clusters, options: &Options) {
        let mut attempt = schedule(&mut self.binding, clusters, options);
        if let Some(earlier) = &self.attempt {
            attempt.rests_on_room |= earlier.rests_on_room;
            attempt.rests_on_chance |= earlier.rests_on_chance;
        }
        self.attempt = Some(attempt);
    }

    /// Their tasks are held, so that each cluster evicts it once and the course has an end.
    fn evict(&mut self, after_seconds: i64, start: &Binding, clusters: &'c dyn Clusters, options: &Options) {
        let (mut names, mut taint) = (Vec::new(), None);
        for name in self.binding.clusters.keys() {
            let due = self.binding.deadline(name, clusters, options);
            if let Some(due) = due.filter(|due| due.after_seconds <= after_seconds) {
                names.push(name.clone());
                taint = taint.or(Some(due.taint));
                self.can_bounce |= !start.clusters.contains_key(name);
            }
        }
        names.iter().for_each(|name| self.binding.evict(name, true));
        self.waves.extend(taint.map(|taint| Wave { after_seconds, clusters: names, taint }));
    }

    /// Once its tasks end, a timed toleration lets it back onto a cluster whose time has run out.
    fn look_for_return(&mut self, clusters: &dyn Clusters, options: &Options) {
        let is_left = |name: &Text| self.waves.iter().any(|wave| wave.clusters.contains(name));
        let mut returning = self.binding.clone();
        returning.eviction_tasks.retain(|task| !is_left(&task.from_cluster));
        let mut left = self.waves.iter().flat_map(|wave| &wave.clusters).filter_map(|name| clusters.get(name));
        if left.any(|cluster| returning.untolerated(cluster.taints, options).is_none()) {
            self.can_bounce = true;
            if returning.follows_clusters() {
                schedule(&mut returning, clusters, options);
                self.loops_on = returning.clusters.keys().filter(|name| is_left(name)).cloned().collect();
            }
        }
    }
}
