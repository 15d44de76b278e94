//! The pods of one owner, and what a new one would be like.

use std::cell::OnceCell;
use std::ops::Range;

use super::super::admission::{self, admit, extended_resource_tolerations, is_live};
use super::super::names::{CRON_JOB, POD};
use super::super::owner::Owner;
use super::super::pod::{Controller, Phase, PodDetails, PodSpec, PodTerm};
use super::super::resources::Lookup;
use super::super::tolerations::Scheduling;
use super::owners::Family;
use crate::diagnostic::{Ref, Report};
use crate::eval::matching::selects_labels;
use crate::eval::{Scheduler, World};
use crate::model::{Constraints, Labels, ResourceList, Toleration, Workload};
use crate::outage::{Unchecked, UncheckedType};
use crate::text::{Text, text};

/// A pod of the input, or one that is made from a template.
#[derive(Clone, Copy)]
pub(super) struct Pod<'w> {
    /// It may be that of an earlier pod of the set, which differs in nothing that is read from here.
    pub workload: &'w Workload,
    pub set: usize,
    /// Absent if it is not scheduled, or its node is not in the input.
    pub node: Option<usize>,
    /// Its place in a StatefulSet.
    pub ordinal: u64,
    /// It serves whenever its node is up.
    pub is_healthy: bool,
}

impl Pod<'_> {
    pub fn is_deleting(&self) -> bool {
        self.workload.metadata.is_deleting && *self.workload.id.kind == *POD
    }

    /// Whether it waits for a node.
    pub fn is_pending(&self) -> bool {
        self.node.is_none() && self.workload.running_on.is_empty() && !self.is_deleting()
    }
}

pub(super) struct PodSet<'w> {
    pub app: usize,
    pub owner: Owner,
    pub owner_id: Ref,
    /// The owner, or else one of the pods.
    pub template: &'w Workload,
    /// Of a new pod, after admission.
    pub constraints: Constraints,
    pub labels: &'w Labels,
    pub namespace: Text,
    /// What its RuntimeClass adds to a new pod.
    pub overhead: ResourceList,
    /// Admission refuses a new pod.
    pub is_refused: bool,
    pub pods: Range<usize>,
    pub serving: u64,
    /// How many replicas the template stands for, when the input has none of the pods.
    pub stand_ins: u64,
    /// What is unchecked whatever happens.
    pub unlocated: Option<Unchecked>,
    /// What is unchecked once a pod has to be replaced.
    pub unchecked: Vec<Unchecked>,
    /// Equal for sets with the same node selector and node affinity.
    pub selection: usize,
    /// The nodes that could take a new pod before any incident, and would not keep it serving.
    pub traps: OnceCell<Vec<usize>>,
    /// The sets that anti-affinity keeps it apart from, each with the topology key.
    pub repelled: OnceCell<Vec<(usize, &'w Text)>>,
    /// For each spread constraint, the sets that it counts.
    pub counted: OnceCell<Vec<Vec<usize>>>,
}

pub(super) fn lacking(unchecked_type: UncheckedType, object: &Ref) -> Unchecked {
    Unchecked {
        object: Some(object.clone()),
        ..Unchecked::new(unchecked_type, &format!("{object} is not in the input"))
    }
}

impl<'w> PodSet<'w> {
    /// With no pods yet.
    pub fn new(family: &Family<'w>, world: &World, find: Lookup, report: &mut Report) -> Option<Self> {
        let sample = family.pods.iter().copied().min_by_key(|pod| (pod.metadata.is_deleting, &pod.id.name));
        let template = family.template.or(sample)?;
        let labels = sample.map(|pod| &pod.metadata.labels).filter(|labels| !labels.is_empty());
        let mut set = Self {
            app: 0,
            owner: Owner::of(sample.unwrap_or(template)),
            owner_id: family.owner.clone(),
            template,
            constraints: template.constraints.clone(),
            labels: labels.unwrap_or(&Controller::of(template).labels),
            namespace: template.id.namespace_or_default(),
            overhead: ResourceList::default(),
            is_refused: false,
            pods: 0..0,
            serving: 0,
            stand_ins: 0,
            unlocated: None,
            unchecked: Vec::new(),
            selection: 0,
            traps: OnceCell::new(),
            repelled: OnceCell::new(),
            counted: OnceCell::new(),
        };
        match admit(template, &world.options, find) {
            Ok(admitted) => {
                (set.constraints.tolerations, set.constraints.required) =
                    (admitted.tolerations.list, admitted.required);
                set.overhead = admitted.overhead;
                set.learn_from(sample.filter(|pod| is_live(pod)), &admitted.missing, world);
            }
            Err(why) => {
                admission::report_refusal(template, &why, report);
                set.is_refused = sample.is_some();
                sample?;
            }
        }
        set.count_replicas(family);
        set.list_unchecked(family);
        Some(set)
    }

    /// A live pod shows what admission adds, where the input and the options do not.
    fn learn_from(&mut self, live: Option<&Workload>, missing: &[Ref], world: &World) {
        let mut note = |summary| self.unchecked.push(Unchecked::new(UncheckedType::Admission, summary));
        let own = &mut self.constraints;
        let mut by_plugin = extended_resource_tolerations(PodSpec::of(self.template));
        by_plugin.retain(|toleration| !own.tolerations.contains(toleration));
        let Some(Workload { constraints: seen, .. }) = live else {
            let scheduler = Scheduler { profile: &Scheduling, options: &world.options };
            let mut taints = world.runs.iter().flat_map(|run| &run.taints);
            let is_let_in = |taint| scheduler.blocks(&own.tolerations, taint) && !scheduler.blocks(&by_plugin, taint);
            if !by_plugin.is_empty() && taints.any(is_let_in) {
                note("the plugin ExtendedResourceToleration, which is taken to be off, would let it onto more nodes");
            }
            return self.unchecked.extend(missing.iter().map(|id| lacking(UncheckedType::Admission, id)));
        };
        if !missing.is_empty() && !own.pinned && self.owner != Owner::DaemonSet {
            (own.tolerations, own.required) = (seen.tolerations.clone(), seen.required.clone());
        }
        own.tolerations.extend(by_plugin.into_iter().filter(|toleration| seen.tolerations.contains(toleration)));
        let is_like = |a: &Toleration, b: &Toleration| (&a.key, &a.value, &a.effect) == (&b.key, &b.value, &b.effect);
        if !seen.tolerations.iter().all(|a| own.tolerations.iter().any(|b| is_like(a, b)))
            || !seen
                .required
                .iter()
                .all(|a| own.required.iter().any(|b| (&a.subject, &a.values) == (&b.subject, &b.values)))
        {
            note("its pods have tolerations or a node selector that its template lacks, perhaps from a webhook");
        }
    }

    fn count_replicas(&mut self, family: &Family) {
        let wanted = if *self.template.id.kind == *CRON_JOB { 0 } else { Controller::of(self.template).wanted() };
        let is_manifest = |pod: &&Workload| pod.running_on.is_empty() && PodDetails::of(pod).phase == Phase::Unreported;
        let is_job = self.owner == Owner::Job;
        let is_counted =
            matches!(self.owner, Owner::ReplicaSet | Owner::StatefulSet) || (is_job && self.has_template());
        let unfinished = family.pods.iter().filter(|pod| PodDetails::of(pod).phase != Phase::Finished);
        let summary = match unfinished.count() as u64 {
            0 if wanted == 0 => return,
            // The finished pods of a Job may have completed it.
            0 if self.has_template() && (family.pods.is_empty() || !is_job) => {
                self.stand_ins = wanted;
                "its pods are not in the input, so where they run is assumed"
            }
            count if family.pods.iter().all(is_manifest) => {
                self.stand_ins = count;
                "its pods name no node, so where they run is assumed"
            }
            count if is_counted && count < wanted => return self.lack_pods(),
            _ => return,
        };
        self.unlocated = Some(Unchecked::new(UncheckedType::Location, summary));
    }

    pub fn lack_pods(&mut self) {
        self.unlocated.get_or_insert(Unchecked::new(UncheckedType::Location, "some of its pods are not in the input"));
    }

    fn list_unchecked(&mut self, family: &Family) {
        let spec = self.spec();
        if self.owner == Owner::Unknown {
            let summary = format!("whether a {} replaces its pods is not known", family.owner.kind);
            self.unchecked.push(Unchecked::new(UncheckedType::Owner, &summary));
        } else if self.owner.replaces_pods() && family.template.is_none() {
            self.unchecked.extend(self.template.metadata.owner.iter().map(|id| lacking(UncheckedType::Owner, id)));
        }
        let mut note = |unchecked_type, summary| self.unchecked.push(Unchecked::new(unchecked_type, summary));
        if !self.owner.replaces_pods() || self.owner == Owner::DaemonSet {
            return;
        }
        spec.unmodelled.iter().for_each(|summary| note(UncheckedType::Scheduling, summary));
        if PodDetails::of(self.template).is_described {
            note(UncheckedType::Scheduling, "`kubectl describe` does not show all that the scheduler looks at");
        }
        if Controller::of(self.template).has_unchecked_failures {
            note(
                UncheckedType::Owner,
                "whether its podFailurePolicy or backoffLimitPerIndex ends the Job is not checked",
            );
        }
        if spec.has_inline_disk {
            note(UncheckedType::Volume, "whether other nodes can attach its inline disk is not checked");
        }
        if spec.has_host_path {
            note(UncheckedType::Volume, "whether other nodes have what it reads from a hostPath is not checked");
        }
        if spec.has_ephemeral_volume {
            note(UncheckedType::Volume, "where its ephemeral volumes can be made is not checked");
        }
    }

    pub fn has_template(&self) -> bool {
        *self.template.id.kind != *POD
    }

    pub fn spec(&self) -> &'w PodSpec {
        PodSpec::of(self.template)
    }

    /// What a pod or its replacement takes of a node. A live pod's own requests include those that admission added.
    pub fn needs(&self, pod: &Pod) -> ResourceList {
        let own = PodSpec::of(pod.workload);
        let mut needs = if own.requests.is_empty() { self.spec() } else { own }.needs();
        if own.overhead.is_empty() {
            needs.add(&self.overhead, 1);
        }
        needs.update(&text!("pods"), |_| 1000);
        needs
    }

    pub fn claims(&self, pod: &Pod) -> Vec<Text> {
        let own = &PodSpec::of(pod.workload).claims;
        if *pod.workload.id.kind == *POD && !own.is_empty() {
            return own.clone();
        }
        let made = Controller::of(self.template).claims(&self.template.id, pod.ordinal);
        self.spec().claims.iter().cloned().chain(made).collect()
    }

    /// The sets that its anti-affinity or spread depends on, once a `Placer` has looked for them.
    pub fn peers(&self) -> impl Iterator<Item = usize> {
        let repelled = self.repelled.get().into_iter().flatten().map(|(set, _)| *set);
        repelled.chain(self.counted.get().into_iter().flatten().flatten().copied())
    }

    /// Whether one of its own terms selects the pods of `other`.
    pub fn selects(&self, term: &PodTerm, other: &Self) -> bool {
        let is_shared = |key: &Text| self.labels.get(key).is_none_or(|own| other.labels.get(key) == Some(own));
        let is_near = |listed: &Vec<Text>| {
            listed.contains(&other.namespace) || (listed.is_empty() && self.namespace == other.namespace)
        };
        term.namespaces.as_ref().is_none_or(is_near)
            && term.selector.as_ref().is_some_and(|selector| selects_labels(selector, other.labels))
            && term.match_label_keys.iter().all(is_shared)
    }
}
