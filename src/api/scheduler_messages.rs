//! Sets what a scheduler said beside what the input shows.

use super::advice;
use super::placements::{Placement, Placements};
use super::reason::Reason;
use crate::collections::{HashMap, HashSet, IndexSet};
use crate::diagnostic::Ref;
use crate::diagnostic::phrase::Listed;
use crate::eval::World;
use crate::model::{BlameType, Effect, SchedulerMessage, Taint};
use crate::platform;
use crate::text::Text;

/// A workload, its placement, and whether it is pending.
type Subject<'p> = (&'p Ref, &'p Placement, bool);

/// Gives `placed` each distinct message, and advice on the taints that they name.
pub(super) fn explain(world: &World, messages: Vec<SchedulerMessage>, placed: &mut Placements) {
    let (mut by_name, mut pending) = (HashMap::<&Text, Vec<Subject>>::default(), Vec::new());
    for placement in placed.placements.iter().filter(|_| !messages.is_empty()) {
        for (place, id) in placement.workloads.iter().enumerate() {
            let subject = (id, placement, placement.pending.binary_search(&place).is_ok());
            by_name.entry(&id.name).or_default().push(subject);
            pending.extend(subject.2.then_some(subject));
        }
    }
    let mut seen = HashSet::<Text>::default();
    for mut message in messages {
        let Some(platform) = platform::of_kind(message.target_kind) else { continue };
        let fits = |(id, ..): &&Subject| {
            let is_within = |namespace: &Text| *namespace == id.namespace_or_default();
            message.workload.as_ref().is_some_and(|own| own.kind == id.kind && own.namespace.iter().all(is_within))
        };
        let named = message.workload.as_ref().and_then(|id| by_name.get(&id.name));
        let named: Vec<_> = named.into_iter().flatten().filter(fits).copied().collect();
        let subjects = if message.workload.is_some() { &named } else { &pending };
        let subject = subjects.first().filter(|_| subjects.len() == 1).copied();
        match (subject, &mut message.workload) {
            (Some((id, ..)), Some(own)) => own.clone_from(id),
            (Some((id, ..)), None) => message.comparison.push(format!("It is taken to be about {id}.")),
            (None, _) => {}
        }
        let mut identity = message.workload.as_ref().map(Ref::to_string).unwrap_or_default();
        message.blames.iter().for_each(|blame| identity += &blame.text);
        if !seen.insert(identity.into()) {
            continue;
        }
        let has_targets = world.of(message.target_kind).next().is_some();
        match subject {
            Some((id, _, false)) => message.comparison.push(format!("{id} no longer waits, so this is history.")),
            Some((_, placement, true)) if has_targets => compare(&mut message, placement),
            _ if message.blames.iter().all(|blame| blame.blame_type == BlameType::Other) => {}
            _ => message.next.insert(0, platform.placement_input()),
        }
        for key in message.blames.iter().filter_map(|blame| blame.key.as_ref()) {
            if placed.advice.iter().all(|given| given.key != *key) {
                let carried = advice::gather(world, &|taint| taint.key == *key).pop();
                let taint = Taint::new(key, "", Effect::NoSchedule);
                placed.advice.extend(carried.or_else(|| platform.advise(world, &taint, None)));
            }
        }
        placed.messages.push(message);
    }
}

/// A scheduler counts a target under the first check that it fails, and the order of those has changed. So the counts
/// are only held to be no higher than ours.
fn compare(message: &mut SchedulerMessage, Placement { allowed, blocked, .. }: &Placement) {
    let noun = message.target_kind.to_ascii_lowercase();
    let count = |holds: &dyn Fn(&Reason) -> bool| -> usize {
        blocked.iter().filter(|group| group.reasons.iter().any(holds)).map(|group| group.targets.len()).sum()
    };
    let (given, mut differences) = (allowed.len() + count(&|_| true), Vec::new());
    if let Some(total) = message.total.filter(|total| *total != given) {
        differences.push(format!("It counts {total} {noun}(s), and the input has {given}."));
    }
    let (mut unexplained, mut is_vague) = (0_usize, false);
    for blame in &message.blames {
        let found = count(&|reason| match reason {
            Reason::Taint { taint, .. } => {
                blame.blame_type == BlameType::Taint
                    && blame.key.as_ref().is_none_or(|key| *key == taint.key)
                    && blame.value.as_deref().is_none_or(|value| value == taint.value())
            }
            Reason::Selector { .. } => blame.blame_type == BlameType::Selector,
        });
        is_vague |= blame.blame_type == BlameType::Taint && blame.key.is_none();
        if blame.blame_type == BlameType::Other {
            unexplained = unexplained.saturating_add(blame.count.unwrap_or(given));
        } else if found < blame.count.unwrap_or(1) {
            differences.push(format!("It says \"{}\", and in the input that holds for {found}.", blame.text));
        }
    }
    if allowed.len() > unexplained {
        differences.push(format!("In the input, taints and selectors allow {}.", Listed(allowed)));
    }
    message.agrees = Some(differences.is_empty());
    let verdict = if !differences.is_empty() {
        "The input differs: it may be partial, or things have changed since.".into()
    } else if allowed.is_empty() {
        format!("The input agrees: taints and selectors allow no {noun}.")
    } else {
        format!("The input agrees: taints and selectors allow {}, so the cause there is another.", Listed(allowed))
    };
    message.comparison.push(verdict);
    message.comparison.append(&mut differences);
    let mut taints = IndexSet::<Text>::default();
    for reason in blocked.iter().flat_map(|group| &group.reasons).filter(|_| is_vague) {
        if let Reason::Taint { taint, .. } = reason {
            taints.insert(taint.to_string().into());
        }
    }
    if !taints.is_empty() {
        let taints: Vec<_> = taints.into_iter().collect();
        message.comparison.push(format!("The taints that block it are {}.", Listed(&taints)));
    }
}
