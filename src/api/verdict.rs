//! Puts each difference down to an app, and sums them up.

use super::app_change::{AppDiff, AppDiffType, ChangeVerdict, retimed};
use super::ownership::Ownership;
use super::placement_diff::WorkloadDiff;
use super::placements::Eviction;
use super::uncompared::Uncompared;
use crate::collections::{HashMap, HashSet, IndexMap, IndexSet};
use crate::diagnostic::{Key, Ref};
use crate::eval::{Scheduler, World};
use crate::model::{Taint, Workload};
use crate::outage::{AppOutcome, Revision, RevisionEffect};
use crate::platform;

/// What a comparison has found about apps so far.
pub(super) struct Findings<'f> {
    pub apps: Vec<AppDiff>,
    pub uncompared: Vec<Uncompared>,
    /// How each app stands after the change.
    pub calm: &'f IndexMap<Key, AppOutcome>,
}

/// The apps that a workload is a part of: its top owner, or those that it places as a policy.
pub(super) struct Membership {
    owners: Ownership,
    claimed: HashMap<Key, Vec<Ref>>,
}

impl Membership {
    pub fn new(workloads: &[Workload], apps: &IndexMap<Key, AppOutcome>) -> Self {
        let mut claimed = HashMap::<_, Vec<_>>::default();
        for (app, policy) in apps.values().filter_map(|own| Some((&own.app, own.policy.as_ref()?))) {
            claimed.entry(policy.key()).or_default().push(app.clone());
        }
        Self { owners: Ownership::of(workloads), claimed }
    }

    pub fn apps(&self, workloads: &[Ref]) -> Vec<Ref> {
        let mut apps = IndexMap::default();
        for id in workloads {
            let top = self.owners.top(id);
            let own = self.claimed.get(&top.key()).map_or(std::slice::from_ref(top), Vec::as_slice);
            apps.extend(own.iter().map(|app| (app.key(), app.clone())));
        }
        apps.into_values().collect()
    }
}

impl Findings<'_> {
    fn with(&self, is_it: impl Fn(&AppDiff) -> bool) -> HashSet<Key> {
        self.apps.iter().filter(|own| is_it(own)).map(|own| own.app.key()).collect()
    }

    pub fn add_revisions(&mut self, revisions: Vec<Revision>) {
        let fragile = self.with(|own| own.diff_type <= AppDiffType::NoLongerSurvives);
        let worse = self.with(|own| own.verdict == ChangeVerdict::Worse);
        for Revision { app, effect } in revisions {
            let key = app.key();
            let is_stuck = self.calm.get(&key).is_some_and(|own| own.has_pending && own.after.serving == 0);
            match effect {
                RevisionEffect::RollsOut if is_stuck && !worse.contains(&key) => {
                    self.uncompared.push(Uncompared::of(&app, "changes, and fits on no node before or after"))
                }
                RevisionEffect::DropsSpread(summary) if !fragile.contains(&key) => {
                    self.apps.push(AppDiff::new(AppDiffType::SpreadDropped, &app, summary))
                }
                RevisionEffect::DropsBudget(summary) => {
                    self.apps.push(AppDiff::new(AppDiffType::BudgetDropped, &app, summary))
                }
                RevisionEffect::Unjudged(phrase) => {
                    self.uncompared.push(Uncompared::of(&app, format!("{phrase}, which only real nodes can judge")))
                }
                RevisionEffect::Lacks(phrase) if !worse.contains(&key) => {
                    self.uncompared.push(Uncompared::of(&app, phrase))
                }
                _ => {}
            }
        }
    }

    /// What is not an app, such as a policy that claims nothing in the input, is known by its placement alone.
    pub fn add_placements(&mut self, placements: &[WorkloadDiff]) {
        let mut told = self.with(|own| own.verdict == ChangeVerdict::Worse);
        for WorkloadDiff { apps, stranded, blocked, evicted_from, .. } in placements {
            for app in apps {
                let is_narrowed = blocked.len() + evicted_from.len() > 0 && !self.calm.contains_key(&app.key());
                if *stranded && told.insert(app.key()) {
                    self.apps.push(AppDiff::new(AppDiffType::Stranded, app, "can be placed nowhere".into()));
                } else if is_narrowed && told.insert(app.key()) {
                    self.uncompared.push(Uncompared::of(app, "places apps otherwise, and they are not in the input"));
                }
            }
        }
    }

    pub fn add_evictions(&mut self, evictions: &[Eviction], members: &Membership) {
        let mut told = self.with(|own| own.verdict == ChangeVerdict::Worse);
        for Eviction { workload, target, .. } in evictions.iter().filter(|own| own.stranded || own.evicted_everywhere) {
            for app in members.apps(std::slice::from_ref(workload)).iter().filter(|app| told.insert(app.key())) {
                let summary = format!("is evicted from {target}, with nowhere to stay");
                self.apps.push(AppDiff::new(AppDiffType::Stranded, app, summary));
            }
        }
    }

    /// No outage shows the tolerations of what is not an app, so they are held against each taint that a policy adds.
    pub fn add_tolerations(&mut self, after: &World, [old, new]: [&[Workload]; 2], members: &Membership) {
        let taints: IndexSet<(&str, &Taint)> =
            after.policies().flat_map(|(_, own)| own.taints().iter().map(|taint| (own.target_kind(), taint))).collect();
        let tops = old.iter().filter(|own| !taints.is_empty() && own.metadata.owner.is_none());
        let (earlier, options): (HashMap<_, _>, _) =
            (tops.map(|own| (own.id.key(), own)).collect(), &after.options.with_policies_on());
        for is in new.iter().filter(|_| !earlier.is_empty()) {
            let (key, kind) = (is.id.key(), &is.constraints.target_kind);
            let Some((was, profile)) = earlier.get(&key).zip(platform::profile_for(kind)) else { continue };
            if was.constraints.tolerations == is.constraints.tolerations
                || self.calm.contains_key(&key)
                || members.claimed.contains_key(&key)
            {
                continue;
            }
            let tolerations = [*was, is].map(|own| profile.tolerations_in_force(own, options).list);
            for &(_, taint) in taints.iter().filter(|(own, _)| **own == **kind) {
                let due = |own: &Vec<_>| Scheduler { profile, options }.eviction(std::slice::from_ref(taint), own);
                let times = tolerations.each_ref().map(|own| due(own).map(|due| due.after_seconds));
                if times[0] != times[1] {
                    let summary = format!("under {taint}, what it places {}", retimed(times));
                    self.apps.push(AppDiff::new(AppDiffType::EvictionChanged, &is.id, summary));
                    if times[1].is_none() {
                        self.uncompared.push(Uncompared::of(&is.id, "places apps that are not in the input"));
                    }
                }
            }
        }
    }

    /// `differs` says that something other than the apps does.
    pub fn verdict(&self, differs: bool) -> ChangeVerdict {
        let open = (!self.uncompared.is_empty()).then_some(ChangeVerdict::NotCompared);
        let others = open.into_iter().chain(differs.then_some(ChangeVerdict::Neutral));
        self.apps.iter().map(|own| own.verdict).chain(others).min().unwrap_or(ChangeVerdict::Same)
    }
}
