//! How each app fares on one side of a change: as things are, in each outage, and in each drain.

use super::apps::Case;
use super::failure_domains::{Domain, FailureDomain, failure_domains, merge_alike};
use super::incidents::can_drain;
use crate::collections::IndexMap;
use crate::diagnostic::{Key, Report};
use crate::eval::World;
use crate::limits::OUTCOMES_IN_ALL;
use crate::model::Workload;
use crate::outage::{AppOutcome, Drain, DrainStatus, Outcome, Reach};
use crate::text::{Text, text};

/// Past so many assumed replicas times nodes, one node stands for all that are like it.
const OUTCOMES_BY_NAME: u64 = 5000;

/// What the loss of one target or zone does to an app.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    pub is_of_zone: bool,
    pub risk: Risk,
    pub outcome: Outcome,
    /// How many replicas serve once all has settled.
    pub serving: u64,
    pub after_seconds: Option<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Risk {
    None,
    /// It is interrupted, or may be.
    Gap,
    /// It is down for good.
    Lost,
}

pub(super) struct Prospects {
    pub calm: AppOutcome,
    /// By each target and zone whose loss touches it.
    pub losses: IndexMap<Text, Loss>,
    /// The nodes that it keeps from being drained, each with why its pod stays.
    pub blocked: IndexMap<Text, String>,
}

impl Prospects {
    pub fn risk(&self, domain: &Text) -> Risk {
        self.losses.get(domain).map_or(Risk::None, |loss| loss.risk)
    }

    /// The worst that the loss of any target does, or else that of any zone.
    pub fn worst_risk(&self, of_zone: bool) -> Risk {
        self.losses.values().filter(|own| own.is_of_zone == of_zone).map(|own| own.risk).max().unwrap_or(Risk::None)
    }
}

#[derive(Default)]
pub(super) struct Survey {
    pub apps: IndexMap<Key, Prospects>,
    /// How many targets and zones were lost in turn: all that there are, or none if that is past the limit.
    pub outages: usize,
}

impl Survey {
    pub fn new(world: &World, workloads: &[Workload]) -> Self {
        let mut all = Case::new(world, workloads, &mut Report::default());
        let calm = all.lose(&[], None, Reach::Every, Report::default()).apps;
        let fresh = |calm: AppOutcome| {
            (calm.app.key(), Prospects { calm, losses: IndexMap::default(), blocked: IndexMap::default() })
        };
        let mut survey = Self { apps: calm.into_iter().map(fresh).collect(), ..Self::default() };
        let [mut targets, zones] = [FailureDomain::Target, FailureDomain::Zone].map(|by| failure_domains(world, &by).0);
        let (count, unlocated) = (
            targets.len() + zones.len(),
            survey
                .apps
                .values()
                .filter(|own| own.calm.is_unlocated())
                .map(|own| own.calm.before.serving.max(1))
                .sum::<u64>(),
        );
        if unlocated.saturating_mul(targets.len() as u64) > OUTCOMES_BY_NAME {
            targets = merge_alike(targets, &all.interchangeable());
        }
        if !survey.apps.is_empty() && survey.try_outages(world, [&targets, &zones], &mut all) {
            survey.try_drains(world, &targets, &mut all);
            survey.outages = count;
        }
        survey
    }

    pub fn forget_outages(&mut self) {
        self.outages = 0;
        self.apps.values_mut().for_each(|app| (app.losses, app.blocked) = Default::default());
    }

    /// False past the limit.
    fn try_outages(&mut self, world: &World, [targets, zones]: [&[Domain]; 2], all: &mut Case) -> bool {
        let mut outcomes = 0;
        for (domains, is_of_zone) in [(targets, false), (zones, true)] {
            for domain in domains {
                if outcomes > OUTCOMES_IN_ALL {
                    self.forget_outages();
                    return false;
                }
                let name = domain_name(world, domain, is_of_zone);
                for app in all.lose(&domain.places, None, Reach::Verdicts, Report::default()).apps {
                    outcomes += 1;
                    let Some(own) = self.apps.get_mut(&app.app.key()) else { continue };
                    let risk = match app.survives {
                        _ if own.calm.is_lost() => Risk::None,
                        Some(true) => Risk::None,
                        _ if app.is_lost() => Risk::Lost,
                        _ => Risk::Gap,
                    };
                    let (outcome, serving, after_seconds) = (app.outcome, app.after.serving, app.after_seconds);
                    let loss = Loss { is_of_zone, risk, outcome, serving, after_seconds };
                    let worst = own.losses.entry(name.clone()).or_insert(loss);
                    if (loss.risk, worst.serving) > (worst.risk, loss.serving) {
                        *worst = loss;
                    }
                }
            }
        }
        true
    }

    /// A pod with no controller makes kubectl refuse before it evicts any, which would hide what else holds the node.
    fn try_drains(&mut self, world: &World, targets: &[Domain], all: &mut Case) {
        let is_node = |place: &usize| world.targets.get(*place).is_some_and(can_drain);
        for domain in targets.iter().filter(|own| own.places.iter().all(is_node)) {
            let mut drain = |force| {
                all.lose(&domain.places, Some(Drain { force, ..Drain::default() }), Reach::Drains, Report::default())
                    .drain
            };
            let mut tries = drain(false);
            if tries.iter().any(|node| node.status == DrainStatus::Refused) {
                tries.append(&mut drain(true));
            }
            for pod in tries.into_iter().flat_map(|node| node.left) {
                let Some(own) = self.apps.get_mut(&pod.app.key()) else { continue };
                own.blocked.insert(domain_name(world, domain, false), pod.summary);
            }
        }
    }
}

/// The names of a stand-in cluster mean nothing to anyone.
fn domain_name(world: &World, Domain { name, alike, .. }: &Domain, is_zone: bool) -> Text {
    match (world.is_stand_in, is_zone) {
        (true, true) => text!("a zone"),
        (true, false) => text!("a node"),
        (false, true) => format!("zone {name}").into(),
        (false, false) if alike.is_empty() => name.clone(),
        (false, false) => format!("{name} (or one of {} like it)", alike.len()).into(),
    }
}
