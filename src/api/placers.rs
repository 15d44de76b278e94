//! Narrows what taints and selectors allow by the other filters of each platform's scheduler.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::collections::{HashMap, IndexMap, IndexSet};
use crate::eval::{Detail, Feasibility, Judgement, Narrowing, Placer, World};
use crate::model::Workload;
use crate::platform::{self, PLATFORMS};
use crate::text::Text;

type Shared<'w> = Option<RefCell<Box<dyn Placer + 'w>>>;

/// The placer of each platform that has one. It is made when it is first asked.
pub(super) struct Placers<'w> {
    world: &'w World,
    workloads: &'w [Workload],
    by_platform: Vec<OnceCell<Shared<'w>>>,
}

impl<'w> Placers<'w> {
    pub fn new(world: &'w World, workloads: &'w [Workload]) -> Self {
        Self { world, workloads, by_platform: PLATFORMS.iter().map(|_| OnceCell::new()).collect() }
    }

    /// Asks the placer for a kind of target, if there is one and the input has such targets.
    pub fn ask<T>(&self, feasibility: &Feasibility, ask: impl FnOnce(&mut dyn Placer) -> T) -> Option<T> {
        let kind = feasibility.candidates.targets.first().map(|(target, _)| &target.kind)?;
        let is_its = |own: &&dyn platform::ControlPlane| own.profile().is_some_and(|own| *own.target_kind() == **kind);
        let (platform, made) = PLATFORMS.iter().zip(&self.by_platform).find(|(platform, _)| is_its(platform))?;
        let placer = made.get_or_init(|| platform.placer(self.world, self.workloads).map(RefCell::new)).as_ref()?;
        Some(ask(&mut **placer.borrow_mut()))
    }

    /// Splits workloads that taints and selectors place alike into those that every filter does, and shows each lot to
    /// `visit` until that says to stop.
    pub fn split(
        &self,
        feasibility: &Feasibility,
        alike: &[&'w Workload],
        detail: Detail,
        visit: &mut dyn FnMut(&Feasibility, &[&'w Workload]) -> bool,
    ) {
        if alike.is_empty() {
            return;
        }
        match self.ask(feasibility, |placer| lots(placer, feasibility, alike, detail)) {
            Some(lots) => _ = lots.into_iter().all(|(narrowing, lot)| visit(&feasibility.narrowed(narrowing), &lot)),
            None => _ = visit(feasibility, alike),
        }
    }

    /// The same for those of the workloads that are being evicted.
    pub fn split_evicted(
        &self,
        feasibility: &Feasibility,
        alike: &[&'w Workload],
        visit: &mut dyn FnMut(&Feasibility, &[&'w Workload]),
    ) {
        let evicted: Vec<_> = alike.iter().copied().filter(|own| feasibility.evictions(own).next().is_some()).collect();
        if !evicted.is_empty() {
            self.split(feasibility, &evicted, Detail::Verdicts, &mut |feasibility, lot| {
                (visit(feasibility, lot), true).1
            });
        }
    }

    /// Whether a workload has a place or needs none, and nothing evicts it. That takes no look at other targets.
    pub fn is_settled(&self, feasibility: &Feasibility, workload: &Workload) -> bool {
        let is_safe =
            |name: &Text| feasibility.candidates.place_of(name).is_some_and(|own| feasibility.eviction(own).is_none());
        let is_settled = |placer: &mut dyn Placer| {
            let homes = placer.homes(workload);
            if homes.is_empty() { placer.is_idle(workload) } else { homes.into_iter().all(is_safe) }
        };
        feasibility.evictions(workload).next().is_none() && self.ask(feasibility, is_settled) == Some(true)
    }

    /// What every filter says of one workload, on every target.
    pub fn narrow<'f>(&self, feasibility: Feasibility<'f>, workload: &'w Workload) -> Feasibility<'f> {
        let lots = self.ask(&feasibility, |placer| lots(placer, &feasibility, &[workload], Detail::Everywhere));
        lots.and_then(|mut lots| lots.pop())
            .map(|(narrowing, _)| feasibility.narrowed(narrowing))
            .unwrap_or(feasibility)
    }
}

/// The pods of a daemon stay together, as each is tied to its own target.
fn lots<'w>(
    placer: &mut dyn Placer,
    feasibility: &Feasibility,
    alike: &[&'w Workload],
    detail: Detail,
) -> Vec<(Narrowing, Vec<&'w Workload>)> {
    let (mut judgements, mut by_class) = (IndexSet::<Rc<Judgement>>::default(), HashMap::default());
    let mut lots = IndexMap::<(usize, Vec<usize>), (Narrowing, Vec<&Workload>)>::default();
    for &workload in alike {
        let number = *by_class.entry(placer.class(workload)).or_insert_with(|| {
            judgements.insert_full(placer.judge(workload, &|target| feasibility.is_open(target), detail).into()).0
        });
        let Some(judgement) = judgements.get_index(number) else { continue };
        // A comparison tells of a new taint or selector even where the workload runs, as its next replica meets that.
        let is_closed = |target: &usize| {
            judgement.rejection(*target).is_some() || (detail != Detail::Verdicts && !feasibility.is_open(*target))
        };
        let homes = placer.homes(workload).into_iter().filter_map(|name| feasibility.candidates.place_of(name));
        let mut kept: Vec<_> = homes.filter(|own| is_closed(own) && feasibility.eviction(*own).is_none()).collect();
        kept.sort_unstable();
        kept.dedup();
        let key = (number, if workload.is_tied() { Vec::new() } else { kept.clone() });
        let (narrowing, lot) = lots
            .entry(key)
            .or_insert_with(|| (Narrowing { judgement: judgement.clone(), ..Narrowing::default() }, Vec::new()));
        if lot.is_empty() || workload.is_tied() {
            narrowing.kept.append(&mut kept);
        }
        if feasibility.evictions(workload).next().is_some() {
            narrowing.stranded.extend(placer.is_stranded(workload).map(|is_stranded| (workload.id.key(), is_stranded)));
        }
        lot.push(workload);
    }
    lots.values_mut().for_each(|(narrowing, _)| narrowing.kept.sort_unstable());
    lots.into_values().collect()
}
