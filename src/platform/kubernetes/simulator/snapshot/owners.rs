//! Enters one owner and its pods in a snapshot.

use super::super::super::admission;
use super::super::super::names::{CRON_JOB, POD, ROLLOUT};
use super::super::super::owner::Owner;
use super::super::super::pod::{self, Controller, Maker, PodDetails, PodSpec};
use super::super::caveat::Caveat;
use super::super::ids::{AppId, OwnerId, PodId, SpecId};
use super::families::Family;
use super::pod::{Phase, Pod, PodOwner, PodState};
use super::state::Snapshot;
use super::templates::{Draft, POD_NAME_LABEL, Templates};
use crate::collections::HashSet;
use crate::diagnostic::Report;
use crate::model::Workload;

/// A StatefulSet's further pods that are not in the input share its template, and so have no claims of their own.
const MOST_ABSENT_ORDINALS: u64 = 1000;

/// What a snapshot has for one workload of the input.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Pod(PodId),
    /// A pod that is only a manifest, so that its place is assumed.
    Manifest(SpecId),
    /// The direct owner of some pods, with the spec of its next one.
    Owner(OwnerId, SpecId),
    /// Any other kind with a template, such as a Deployment, with the app that it is the top of.
    Template(Option<AppId>, SpecId),
}

pub struct OwnerBuilder<'b, 'w> {
    pub family: &'b Family<'w>,
    pub templates: &'b Templates<'w>,
    pub snapshot: &'b mut Snapshot<'w>,
    /// Is told of each workload that is entered.
    pub note: &'b mut dyn FnMut(&'w Workload, Subject),
}

fn is_unfinished(pod: &&Workload) -> bool {
    PodDetails::of(pod).phase != pod::Phase::Finished
}

fn is_manifest(pod: &Workload) -> bool {
    pod.running_on.is_empty() && PodDetails::of(pod).phase == pod::Phase::Unreported
}

impl<'w> OwnerBuilder<'_, 'w> {
    /// The pods are not indexed yet. Nothing is entered for an owner that has no pods and can get none.
    pub fn add(mut self, app: impl FnOnce(&mut Snapshot<'w>) -> AppId, report: &mut Report) -> Option<OwnerId> {
        let family = self.family;
        let sample = family.pods.iter().copied().min_by_key(|pod| (!is_unfinished(pod), pod.metadata.is_deleting));
        let source = family.template.or(sample)?;
        let mut draft = self.templates.next_pod(source, sample);
        if let Some(why) = &draft.refusal {
            admission::report_refusal(source, why, report);
            sample?;
        }
        let kind = Owner::of(sample.unwrap_or(source));
        if kind != Owner::StatefulSet && draft.claims.is_empty() {
            draft.claims.extend(sample.iter().flat_map(|pod| &PodSpec::of(pod).claims).cloned());
        }
        let (app, template) = (app(self.snapshot), self.templates.add(draft.clone(), self.snapshot));
        let id = self.snapshot.owners.push(PodOwner {
            id: family.owner.clone(),
            kind,
            app,
            source,
            controller: Controller::of(source),
            wanted: family.wanted,
            template,
            is_refused: draft.refusal.is_some(),
            pods: Vec::new(),
            surplus: 0,
            stand_ins: 0,
            absent: Vec::new(),
            has_lost_pods: family.has_lost_pods,
            unlocated: None,
            caveats: caveats(family, kind, &draft),
        });
        self.snapshot.apps[app].owners.push(id);
        self.count_replicas(id);
        if self.snapshot.owners[id].stand_ins == 0 {
            self.add_pods(id, &draft);
        } else {
            family
                .pods
                .iter()
                .filter(|pod| is_manifest(pod))
                .for_each(|pod| (self.note)(pod, Subject::Manifest(template)));
        }
        let next = if kind == Owner::StatefulSet { self.add_absent(id, &draft) } else { None };
        family.template.into_iter().for_each(|own| (self.note)(own, Subject::Owner(id, next.unwrap_or(template))));
        Some(id)
    }

    /// Compares the pods in the input with those that the owner wants.
    fn count_replicas(&mut self, id: OwnerId) {
        let (family, owner) = (self.family, &mut self.snapshot.owners[id]);
        let wanted = if *owner.source.id.kind == *CRON_JOB { 0 } else { owner.wanted };
        let (has_template, is_job) = (family.template.is_some(), owner.kind == Owner::Job);
        let is_counted = has_template && (is_job || matches!(owner.kind, Owner::ReplicaSet | Owner::StatefulSet));
        let unfinished = || family.pods.iter().copied().filter(is_unfinished);
        if is_counted && owner.controller.replicas.is_some() && !family.is_autoscaled {
            owner.surplus = unfinished().filter(|pod| !pod.metadata.is_deleting).count() as i64 - wanted as i64;
        }
        (owner.stand_ins, owner.unlocated) = match unfinished().count() as u64 {
            _ if family.has_lost_pods => return,
            0 if wanted == 0 => return,
            // The finished pods of a Job may have completed it.
            0 if has_template && (family.pods.is_empty() || !is_job) => (wanted, Some(Caveat::PodsAssumed)),
            count if family.pods.iter().all(|pod| is_manifest(pod)) => (count, Some(Caveat::NodesAssumed)),
            count if is_counted && count < wanted => (0, Some(Caveat::SomePodsMissing)),
            _ => return,
        };
        if owner.stand_ins > 0 {
            owner.surplus = 0;
        }
    }

    fn add_pods(&mut self, id: OwnerId, next: &Draft<'w>) {
        // In the order of their names, pods that are pending take turns with the others.
        let (mut last_pending, mut last_bound) = (None::<(Draft, SpecId)>, None);
        for given in self.family.pods.iter().copied().filter(is_unfinished) {
            let (state, is_sound) = self.state_of(given, id);
            let previous = if state.is_pending() { &mut last_pending } else { &mut last_bound };
            let is_alike = |(draft, _): &&(Draft, SpecId)| {
                draft.is_like(given) && (!state.is_pending() || draft.source.constraints == given.constraints)
            };
            let spec = previous.as_ref().filter(is_alike).map(|(_, spec)| *spec).unwrap_or_else(|| {
                let draft = self.templates.admitted(given).fill_from(next);
                let add = if state.is_pending() { Templates::add } else { Templates::add_bound };
                let spec = add(self.templates, draft.clone(), self.snapshot);
                previous.insert((draft, spec)).1
            });
            let (ordinal, replacement) = self.successor(given, id, next);
            let pod =
                Pod { given: Some(given), owner: id, spec, replacement, ordinal, is_assumed: false, is_sound, state };
            let pod = self.snapshot.pods.push(pod);
            self.snapshot.owners[id].pods.push(pod);
            (self.note)(given, Subject::Pod(pod));
        }
    }

    /// Also whether the pod is sound. The node controller marks the pods of an unready node unready, whatever their
    /// own health.
    fn state_of(&mut self, given: &Workload, owner: OwnerId) -> (PodState, bool) {
        let (details, home) = (PodDetails::of(given), given.running_on.first());
        let node = home.and_then(|name| self.snapshot.groups.by_name.get(name)).copied();
        if home.is_some() && node.is_none() {
            self.snapshot.owners[owner].unlocated = Some(Caveat::NodesMissing);
        }
        let phase = match node {
            Some(_) if given.metadata.is_deleting => Phase::Terminating,
            None if given.metadata.is_deleting => Phase::Gone,
            None if home.is_none() => Phase::Unscheduled,
            Some(node) if !self.snapshot.nodes[node].status.is_up() => Phase::Ready,
            _ if details.phase == pod::Phase::Pending => Phase::Starting,
            _ if details.is_unready => Phase::Unready,
            _ => Phase::Ready,
        };
        (PodState { phase, node }, !matches!(phase, Phase::Starting | Phase::Unready))
    }

    /// A pod's ordinal, and the spec of its replacement. That of a StatefulSet's pod has the same name and claims.
    fn successor(&mut self, given: &'w Workload, id: OwnerId, next: &Draft<'w>) -> (u32, SpecId) {
        let PodOwner { kind, template, controller, .. } = self.snapshot.owners[id];
        if kind != Owner::StatefulSet {
            return (0, template);
        }
        let ordinal = given.id.name.rsplit('-').next().and_then(|last| last.parse().ok()).unwrap_or_default();
        let claims = &PodSpec::of(given).claims;
        if claims.is_empty()
            && controller.claim_templates.is_empty()
            && given.metadata.labels.get(POD_NAME_LABEL).is_none()
        {
            return (ordinal, template);
        }
        let mut draft =
            if self.family.template.is_some() { next.with_ordinal(ordinal) } else { self.templates.admitted(given) };
        if !claims.is_empty() {
            draft.claims.clone_from(claims);
        }
        (ordinal, self.templates.add(draft, self.snapshot))
    }

    /// Lists the ordinals that a StatefulSet's template stands for, or that it is known not to have made yet. It gives
    /// the spec of the first pod that does not run, or else of its only one.
    fn add_absent(&mut self, id: OwnerId, next: &Draft<'w>) -> Option<SpecId> {
        let Snapshot { owners, pods, .. } = &*self.snapshot;
        let (owner, given) = (&owners[id], || owners[id].pods.iter().map(|pod| &pods[*pod]));
        let present: HashSet<u32> = given().map(|pod| pod.ordinal).collect();
        let waiting = given().filter(|pod| pod.state.is_pending() || owner.wanted == 1);
        let waiting = waiting.min_by_key(|pod| pod.ordinal).map(|pod| pod.replacement);
        let unready = owner.pods.iter().filter(|pod| !self.snapshot.serves(**pod)).map(|pod| pods[*pod].ordinal).min();
        let first = match unready.filter(|_| owner.is_ordered()) {
            _ if self.family.template.is_none() => return waiting,
            _ if owner.stand_ins > 0 || owner.has_lost_pods => 0,
            Some(ordinal) => ordinal,
            None => return waiting,
        };
        let (start, wanted, template) = (owner.controller.first_ordinal, owner.wanted, owner.template);
        let ordinals = (start.max(first.into())..start + wanted).filter_map(|ordinal| u32::try_from(ordinal).ok());
        let ordinals = ordinals.filter(|ordinal| !present.contains(ordinal)).take(MOST_ABSENT_ORDINALS as usize);
        let has_claims = !owner.controller.claim_templates.is_empty();
        let mut spec =
            |ordinal| if has_claims { self.templates.add(next.with_ordinal(ordinal), self.snapshot) } else { template };
        let absent: Vec<_> = ordinals.map(|ordinal| (ordinal, spec(ordinal))).collect();
        let owner = &mut self.snapshot.owners[id];
        owner
            .unlocated
            .take_if(|why| *why == Caveat::SomePodsMissing && (present.len() + absent.len()) as u64 >= wanted);
        owner.absent = absent;
        waiting.or(owner.absent.first().filter(|_| owner.stand_ins <= 1).map(|(_, spec)| *spec))
    }
}

/// What is unchecked once the owner has to replace a pod.
fn caveats(family: &Family, kind: Owner, draft: &Draft) -> Vec<Caveat> {
    let (mut caveats, source) = (draft.caveats.clone(), draft.source);
    if kind == Owner::Unknown {
        caveats.push(Caveat::UnknownOwner(family.owner.kind.clone()));
    } else if kind.replaces_pods() && *source.id.kind == *POD {
        caveats.extend(source.metadata.owner.clone().map(Caveat::Missing));
    }
    match Controller::of(source).maker {
        Maker::Template if kind != Owner::Unknown && *source.id.kind != *ROLLOUT => {
            caveats.push(Caveat::UnknownOwner(source.id.kind.clone()))
        }
        Maker::Operator if kind != Owner::Unknown => caveats.push(Caveat::Operator),
        _ => {}
    }
    if kind.replaces_pods() && kind != Owner::DaemonSet {
        let spec = PodSpec::of(source);
        let signs = [
            (PodDetails::of(source).is_described, Caveat::Described),
            (Controller::of(source).has_unchecked_failures, Caveat::JobFailurePolicy),
            (spec.has_inline_disk, Caveat::InlineDisk),
            (spec.has_host_path, Caveat::HostPath),
        ];
        caveats.extend(signs.into_iter().filter_map(|(applies, caveat)| applies.then_some(caveat)));
    }
    caveats
}
