//! Where one shape of workload may run, across all the clusters or nodes.

use std::fmt::Write;

use super::World;
use super::matching::selects;
use super::tolerating::{Due, Judge, Tolerations};
use crate::index::Index;
use crate::model::{Demand, Effect, Machine, Platform, Requirement, Taint, Toleration, Workload};
use crate::text::Text;

/// The targets of one platform. Most share their taints with others, so each distinct list is judged once.
pub(crate) struct Ground<'w> {
    pub judge: Judge<'w>,
    /// Each with the number of its list of taints.
    pub targets: Vec<(&'w Machine, usize)>,
    pub taint_lists: Vec<&'w [Taint]>,
    pub names: Index,
}

impl<'w> Ground<'w> {
    pub fn new(world: &'w World, platform: Platform) -> Self {
        let judge = Judge { platform, options: &world.rules.options };
        let mut ground = Self { judge, targets: Vec::new(), taint_lists: Vec::new(), names: Index::default() };
        let mut lists = Index::default();
        for (machine, run) in world.of(platform) {
            let mut print = String::new();
            for taint in &run.taints {
                let _ = write!(print, "{taint} {} ", taint.time_added.unwrap_or(judge.options.now).millis());
            }
            let (list, new) = lists.number(&print);
            if new {
                ground.taint_lists.push(&run.taints);
            }
            ground.names.set(machine.name.clone(), ground.targets.len());
            ground.targets.push((machine, list));
        }
        ground
    }

    pub fn taints(&self, target: usize) -> &'w [Taint] {
        self.targets.get(target).and_then(|(_, list)| self.taint_lists.get(*list)).copied().unwrap_or_default()
    }

    /// The clusters that a binding already has, and whose taints would otherwise keep it out. Karmada skips the taint
    /// check for them, so replicas can still grow there.
    pub fn exempt(&self, workload: &Workload) -> Vec<usize> {
        let has = workload.running_on.iter().filter(|_| self.judge.platform == Platform::Karmada);
        let blocked = |target: &usize| {
            self.taints(*target).iter().any(|taint| self.judge.blocks(&workload.demand.tolerations, taint))
        };
        has.filter_map(|name| self.names.get(name)).filter(blocked).collect()
    }
}

/// What one list of taints does to the workload.
pub(crate) struct Bearing<'w> {
    pub blocking: Vec<&'w Taint>,
    /// Untolerated `PreferNoSchedule` taints.
    pub dislikes: usize,
    pub due: Option<Due<'w>>,
}

/// How one target stands with the workload.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Standing {
    /// The first group, and the first of its alternatives, that wants the target.
    pub wanted_by: Option<(usize, usize)>,
    /// Whether its taints let the workload in.
    pub open: bool,
}

pub(crate) struct Layout<'w> {
    pub ground: &'w Ground<'w>,
    pub demand: &'w Demand,
    pub tolerations: Tolerations,
    bearings: Vec<Bearing<'w>>,
    /// One for each target.
    pub standings: Vec<Standing>,
    /// The first group with a target that allows the workload.
    pub group: Option<usize>,
    /// Two of the targets that could take the workload anew or keep it, in any group.
    refuges: Vec<usize>,
}

impl<'w> Layout<'w> {
    pub fn new(ground: &'w Ground<'w>, demand: &'w Demand, exempt: &[usize]) -> Self {
        let (tolerations, judge) = (demand.tolerations_in_force(), ground.judge);
        let mut bearings = Vec::new();
        for taints in &ground.taint_lists {
            bearings.push(bearing(judge, demand, &tolerations.list, taints));
        }
        let mut layout =
            Self { ground, demand, tolerations, bearings, standings: Vec::new(), group: None, refuges: Vec::new() };
        for (target, (machine, _)) in ground.targets.iter().enumerate() {
            let Some(bearing) = layout.bearing(target) else { continue };
            let (free, wanted_by) = (bearing.blocking.is_empty(), wanted_by(demand, machine));
            let open = free || exempt.contains(&target);
            if let Some((group, _)) = wanted_by.filter(|_| open) {
                if layout.refuges.len() < 2 && (free || bearing.due.is_none()) {
                    layout.refuges.push(target);
                }
                layout.group = Some(layout.group.map_or(group, |first| first.min(group)));
            }
            layout.standings.push(Standing { wanted_by, open });
        }
        layout
    }

    pub fn bearing(&self, target: usize) -> Option<&Bearing<'w>> {
        self.bearings.get(self.ground.targets.get(target)?.1)
    }

    /// Where the target allows the workload, its rank: lower is better.
    pub fn rank(&self, target: usize) -> Option<usize> {
        let Standing { wanted_by, open } = *self.standings.get(target)?;
        let (_, alternative) = wanted_by.filter(|(group, _)| open && Some(*group) == self.group)?;
        match self.demand.platform {
            Platform::Karmada => Some(alternative),
            Platform::Kubernetes => Some(self.bearing(target)?.dislikes),
        }
    }

    /// Whether no target but this one allows the workload.
    pub fn is_stranded(&self, target: usize) -> bool {
        self.refuges.iter().all(|refuge| *refuge == target)
    }

    /// Each target that the workload runs on and is evicted from, by name and by place.
    pub fn evictions<'a>(&self, workload: &'a Workload) -> Vec<(&'a Text, usize, Due<'w>)> {
        let due = |name: &'a Text| {
            let target = self.ground.names.get(name)?;
            Some((name, target, self.bearing(target)?.due?))
        };
        workload.running_on.iter().filter_map(due).collect()
    }

    /// The tolerations by which the workload is evicted.
    pub fn evicting_tolerations(&self) -> &[Toleration] {
        self.demand.applied_tolerations.as_deref().unwrap_or(&self.tolerations.list)
    }

    /// Each requirement that keeps the workload off `machine`, with a number of its own and its group's name.
    pub fn unmet(&self, machine: &Machine, visit: &mut dyn FnMut(usize, &Text, &'w Requirement)) {
        let demand = self.demand;
        let mut number = 0;
        let mut walk = |group: &Text, selector: &'w [Requirement]| {
            for requirement in selector {
                if !requirement.holds(machine) {
                    visit(number, group, requirement);
                }
                number += 1;
            }
        };
        walk(&Text::default(), &demand.required);
        for group in demand.groups.iter().filter(|_| first_group(demand, machine).is_none()) {
            for alternative in &group.alternatives {
                walk(&group.name, alternative);
            }
        }
    }
}

/// The kubelet, which is all that checks a pinned pod, heeds only `NoExecute`.
fn bearing<'w>(judge: Judge, demand: &Demand, tolerations: &[Toleration], taints: &'w [Taint]) -> Bearing<'w> {
    let due = judge.eviction(taints, demand.applied_tolerations.as_deref().unwrap_or(tolerations));
    let mut bearing = Bearing { blocking: Vec::new(), dislikes: 0, due };
    for taint in taints {
        if taint.effect == Effect::PreferNoSchedule {
            bearing.dislikes += usize::from(judge.taken(tolerations, taint).is_none());
        } else if judge.blocks(tolerations, taint) && (!demand.pinned || taint.effect == Effect::NoExecute) {
            bearing.blocking.push(taint);
        }
    }
    bearing
}

fn wanted_by(demand: &Demand, machine: &Machine) -> Option<(usize, usize)> {
    if selects(&demand.required, machine) { first_group(demand, machine) } else { None }
}

fn first_group(demand: &Demand, machine: &Machine) -> Option<(usize, usize)> {
    let first = |(number, group): (usize, &crate::model::Group)| {
        Some((number, group.alternatives.iter().position(|selector| selects(selector, machine))?))
    };
    if demand.groups.is_empty() { Some((0, 0)) } else { demand.groups.iter().enumerate().find_map(first) }
}
