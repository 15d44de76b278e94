//! A cluster's status lags, so apps that fail over together are each judged on the same room.

use super::super::cluster::{ClusterDetails, Clusters, ONE_POD, PODS};
use super::super::names::CLUSTER;
use crate::collections::IndexMap;
use crate::diagnostic::{Code, Ref, Report};
use crate::model::ResourceList;
use crate::outage::{AppOutcome, Unchecked, UncheckedType};
use crate::text::Text;

/// What the apps ask of each cluster, beyond what they had there.
#[derive(Default)]
pub(super) struct Demand(IndexMap<Text, ResourceList>);

impl Demand {
    pub fn add(&mut self, app: &AppOutcome, requests: &ResourceList) {
        for name in &app.to {
            let [before, after] = [&app.before, &app.after]
                .map(|state| state.clusters.as_ref().and_then(|clusters| clusters.get(name)).copied().unwrap_or(0));
            let (pods, asked) = (after.saturating_sub(before).cast_signed(), self.0.entry(name.clone()).or_default());
            asked.add(requests, pods);
            asked.update(&PODS, |own| own.saturating_add(pods * ONE_POD));
        }
    }

    /// Warns of each cluster that is asked for more than it has free, and tells the apps that go there.
    pub fn check(self, clusters: &dyn Clusters, apps: &mut [AppOutcome], report: &mut Report) {
        let mut overbooked = Vec::new();
        for (name, asked) in &self.0 {
            let Some(cluster) = clusters.get(name).map(|cluster| cluster.target) else { continue };
            let Some(free) = &ClusterDetails::of(cluster).free else { continue };
            let short = asked.iter().filter(|(resource, millis)| *millis > free.get(resource).unwrap_or(0).max(0));
            overbooked.extend(short.map(|(resource, _)| resource).min().map(|resource| (cluster, resource)));
        }
        overbooked.sort_by_cached_key(|(cluster, _)| cluster.name.clone());
        for (cluster, resource) in overbooked {
            let (name, id) = (&cluster.name, Ref::new(CLUSTER, &cluster.name));
            let message = format_args!("the apps that move to {name} ask for more {resource} than it has free");
            let finding = report.warn(Code::Overbooked, cluster.site, message);
            finding.about(&id).consequence("some of their pods will stay Pending");
            for app in apps.iter_mut().filter(|app| app.to.contains(name)) {
                let summary = "it moves to a cluster that is overbooked, so its pods may stay Pending";
                app.unchecked
                    .push(Unchecked { object: Some(id.clone()), ..Unchecked::new(UncheckedType::Room, summary) });
            }
        }
    }
}
