//! From a pod or a template as it is written to the spec that the scheduler sees.

use std::borrow::Cow;

use super::super::super::admission::{self, admit, extended_resource_tolerations, is_live};
use super::super::super::names::{DAEMON_SET, NAMESPACE, POD, PRIORITY_CLASS};
use super::super::super::pod::{Controller, PodDetails, PodSpec, PodTerm};
use super::super::super::resources::{self, LimitRange, PriorityClass};
use super::super::super::tolerations::{Scheduling, in_force};
use super::super::caveat::{Caveat, Refusal};
use super::super::ids::{SelectionId, SpecId};
use super::claims::Binding;
use super::resources::Requests;
use super::selectors::PodSelector;
use super::spec::{Priority, Spec};
use super::spread::Eligibility;
use super::state::Snapshot;
use crate::collections::HashMap;
use crate::diagnostic::{Key, Ref};
use crate::eval::{Scheduler, World};
use crate::model::{Constraints, Labels, Resource, ResourceList, Selector, Toleration, Workload};
use crate::text::{Text, text};

/// The labels that controllers put on all the pods of one template.
const ADDED_LABELS: [&str; 6] = [
    "pod-template-hash",
    "controller-revision-hash",
    "job-name",
    "controller-uid",
    "batch.kubernetes.io/job-name",
    "batch.kubernetes.io/controller-uid",
];

pub const POD_NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";

/// A pod after admission, which has yet to be entered in the snapshot.
#[derive(Clone)]
pub struct Draft<'w> {
    pub source: &'w Workload,
    pub labels: Cow<'w, Labels>,
    pub claims: Vec<Text>,
    tolerations: Cow<'w, [Toleration]>,
    required: Cow<'w, Selector>,
    requests: ResourceList,
    limits: Cow<'w, ResourceList>,
    /// Why admission refuses the next pod, though the owner is stored.
    objection: Option<Refusal>,
    priority: Priority,
    /// Why admission refuses it.
    pub refusal: Option<String>,
    pub caveats: Vec<Caveat>,
}

impl<'w> Draft<'w> {
    /// Whether another pod would have the same spec once it is bound.
    pub fn is_like(&self, other: &Workload) -> bool {
        let [own, other] = [self.source, other].map(|pod| {
            let PodDetails { spec, admitted, .. } = PodDetails::of(pod);
            (&pod.metadata.labels, spec, &pod.constraints.tolerations, admitted, pod.metadata.uid.is_empty())
        });
        own == other
    }

    /// A pod that is written with no labels or no requests has those of its template.
    pub fn fill_from(mut self, template: &Self) -> Self {
        if self.labels.is_empty() {
            self.labels.clone_from(&template.labels);
        }
        if PodSpec::of(self.source).requests.is_empty() {
            self.requests.fill(&template.requests);
        }
        self
    }

    /// The pod that a StatefulSet makes for one ordinal.
    pub fn with_ordinal(&self, ordinal: u32) -> Self {
        let (mut draft, id) = (self.clone(), &self.source.id);
        draft.claims.extend(Controller::of(self.source).claims(id, ordinal.into()));
        draft.labels.to_mut().insert(text!(POD_NAME_LABEL), format!("{}-{ordinal}", id.name).into());
        draft.labels.to_mut().insert(text!("apps.kubernetes.io/pod-index"), Text::of(ordinal));
        draft
    }
}

/// Makes specs.
pub struct Templates<'w> {
    world: &'w World,
    resources: HashMap<Key, &'w Resource>,
    default_priority: Option<&'w PriorityClass>,
    /// The priority that live pods show for each class.
    seen_priorities: HashMap<&'w Text, Priority>,
    has_classes: bool,
    /// By namespace.
    limit_ranges: HashMap<Text, Vec<&'w LimitRange>>,
    any_node: SelectionId,
}

impl<'w> Templates<'w> {
    pub fn new(world: &'w World, workloads: &'w [Workload], snapshot: &mut Snapshot<'w>) -> Self {
        let classes = world.resources.iter().filter_map(|own| own.details.get::<PriorityClass>());
        let seen = |own: &'w PodSpec| {
            Some((
                own.priority_class.as_ref()?,
                Priority { value: own.priority?, is_known: true, preempts: !own.never_preempts },
            ))
        };
        let mut limit_ranges = HashMap::<_, Vec<_>>::default();
        for (id, range) in world.resources.iter().filter_map(|own| Some((&own.id, own.details.get::<LimitRange>()?))) {
            limit_ranges.entry(id.namespace_or_default()).or_default().push(range);
        }
        Self {
            world,
            has_classes: classes.clone().next().is_some(),
            limit_ranges,
            resources: resources::index(&world.resources),
            default_priority: classes.filter(|class| class.is_global_default).min_by_key(|class| class.value),
            seen_priorities: workloads.iter().map(PodSpec::of).filter_map(seen).collect(),
            any_node: snapshot.groups.add_selection(&Selector::new(), &Constraints::default()),
        }
    }

    pub fn find(&self, key: &Key) -> Option<&'w Resource> {
        self.resources.get(key).copied()
    }

    /// The pod or template as admission leaves it.
    pub fn admitted(&self, source: &'w Workload) -> Draft<'w> {
        let (spec, options, is_pod) = (PodSpec::of(source), &self.world.options, *source.id.kind == *POD);
        let mut draft = Draft {
            source,
            labels: Cow::Borrowed(if is_pod { &source.metadata.labels } else { &Controller::of(source).labels }),
            claims: spec.claims.clone(),
            tolerations: in_force(source, options),
            required: Cow::Borrowed(&source.constraints.required),
            requests: spec.needs(),
            limits: Cow::Borrowed(&spec.limits),
            objection: None,
            priority: self.priority(source),
            refusal: None,
            caveats: Vec::new(),
        };
        match admission::applies_to(source, options).then(|| admit(source, options, &|key| self.find(key))) {
            Some(Ok(admitted)) => {
                (draft.tolerations, draft.required) = (admitted.tolerations.list.into(), Cow::Owned(admitted.required));
                draft.requests.add(&admitted.overhead, 1);
                draft.caveats.extend(admitted.missing.into_iter().map(Caveat::Missing));
            }
            Some(Err(why)) => draft.refusal = Some(why),
            None => {}
        }
        draft
    }

    /// The next pod of a template. One of its pods shows what controllers and admission add.
    pub fn next_pod(&self, template: &'w Workload, sample: Option<&'w Workload>) -> Draft<'w> {
        let mut draft = self.admitted(template);
        let sample = sample.filter(|sample| !std::ptr::eq(*sample, template));
        if let Some(sample) = sample {
            let added = sample.metadata.labels.iter().filter(|(key, _)| ADDED_LABELS.contains(&&***key));
            for (key, value) in added.filter(|(key, _)| Controller::of(template).labels.get(key).is_none()) {
                draft.labels.to_mut().insert(key.clone(), value.clone());
            }
            learn_requests(&mut draft, PodSpec::of(sample));
        }
        if !(*template.id.kind == *POD && is_live(template)) {
            draft.objection = self.apply_limit_ranges(&mut draft).or_else(|| self.objection(&draft, sample));
        }
        draft.objection = self.deletion(template).or(draft.objection);
        let mut by_plugin = extended_resource_tolerations(PodSpec::of(template));
        by_plugin.retain(|toleration| !draft.tolerations.contains(toleration));
        match sample.filter(|pod| is_live(pod)) {
            Some(live) => learn_constraints(&mut draft, &live.constraints, by_plugin),
            None if is_live(template) || by_plugin.is_empty() => {}
            None => {
                let scheduler = Scheduler { profile: &Scheduling, options: &self.world.options };
                let is_let_in =
                    |taint| scheduler.blocks(&draft.tolerations, taint) && !scheduler.blocks(&by_plugin, taint);
                if self.world.runs.iter().flat_map(|run| &run.taints).any(is_let_in) {
                    draft.caveats.push(Caveat::ExtendedResourcePlugin);
                }
            }
        }
        draft
    }

    fn apply_limit_ranges(&self, draft: &mut Draft) -> Option<Refusal> {
        let (containers, mut is_refused) = (PodSpec::of(draft.source).containers as i64, false);
        for range in self.limit_ranges.get(&draft.source.id.namespace_or_default())? {
            let [requests, limits, max] = [&range.requests, &range.limits, &range.max].map(|each| {
                let mut all = ResourceList::default();
                all.add(each, containers);
                all
            });
            draft.requests.fill(&requests);
            draft.limits.to_mut().fill(&limits);
            is_refused |=
                max.iter().any(|(name, most)| draft.requests.get(name).max(draft.limits.get(name)) > Some(most));
        }
        is_refused.then_some(Refusal::LimitRange)
    }

    /// An owner that has one of its own is made anew.
    fn deletion(&self, template: &Workload) -> Option<Refusal> {
        let namespace = self.find(&Ref::new(NAMESPACE, &template.id.namespace_or_default()).key());
        if namespace.is_some_and(|own| own.metadata.is_deleting) {
            return Some(Refusal::Deleting(NAMESPACE));
        }
        let is_topmost = *template.id.kind != *POD && template.metadata.owner.is_none();
        (is_topmost && template.metadata.is_deleting).then_some(Refusal::Deleting("owner"))
    }

    /// A pod that runs and meets a level that its template does not shows that a webhook mends it.
    fn objection(&self, draft: &Draft, sample: Option<&Workload>) -> Option<Refusal> {
        let namespace = self.find(&Ref::new(NAMESPACE, &draft.source.id.namespace_or_default()).key());
        let enforced = namespace.and_then(|own| own.metadata.labels.get("pod-security.kubernetes.io/enforce"));
        let violation = |own: &Workload| {
            let mut levels = ["baseline", "restricted"].into_iter().zip(PodSpec::of(own).violations);
            levels
                .find(|(level, _)| enforced.is_some_and(|own| **own == **level))
                .and_then(|(level, field)| Some(Refusal::PodSecurity(level, field?)))
        };
        let is_mended = sample.is_some_and(|pod| is_live(pod) && violation(pod).is_none());
        let class = PodSpec::of(draft.source).priority_class.as_ref().filter(|name| !name.starts_with("system-"));
        let lacks_class =
            self.has_classes && class.is_some_and(|name| self.find(&Ref::new(PRIORITY_CLASS, name).key()).is_none());
        violation(draft.source).filter(|_| !is_mended).or(lacks_class.then_some(Refusal::PriorityClass))
    }

    fn priority(&self, source: &Workload) -> Priority {
        let spec = PodSpec::of(source);
        let known = |value, never: bool| Priority { value, is_known: true, preempts: !never && !spec.never_preempts };
        let of_class = |class: &PriorityClass| known(class.value, class.never_preempts);
        match (spec.priority, &spec.priority_class) {
            (Some(value), _) => known(value, false),
            (None, None) => self.default_priority.filter(|_| !is_live(source)).map_or(known(0, false), of_class),
            (None, Some(name)) if **name == *"system-cluster-critical" => known(2_000_000_000, false),
            (None, Some(name)) if **name == *"system-node-critical" => known(2_000_001_000, false),
            (None, Some(name)) => {
                let class = self.find(&Ref::new(PRIORITY_CLASS, name).key()).and_then(|own| own.details.get());
                let seen = || self.seen_priorities.get(name).map(|seen| known(seen.value, !seen.preempts));
                class.map(of_class).or_else(seen).unwrap_or(Priority { is_known: false, ..known(0, false) })
            }
        }
    }

    /// Enters the spec of a pod that is bound already.
    pub fn add_bound(&self, draft: Draft<'w>, snapshot: &mut Snapshot<'w>) -> SpecId {
        let spec = self.spec(draft, snapshot);
        snapshot.add_spec(spec)
    }

    /// Enters the spec of a pod that is to be scheduled.
    pub fn add(&self, draft: Draft<'w>, snapshot: &mut Snapshot<'w>) -> SpecId {
        let selection = snapshot.groups.add_selection(&draft.required, &draft.source.constraints);
        let mut spec = Spec { selection, is_pinned: draft.source.constraints.pinned, ..self.spec(draft, snapshot) };
        let Snapshot { selectors, affinity, spreads, groups, .. } = snapshot;
        let select = |term: &PodTerm| PodSelector::of_term(term, &spec.labels, &spec.namespace, false);
        for term in &spec.written.affinity {
            let all = selectors.add(spec.written.affinity.iter().map(select).collect());
            groups.add_key(&term.topology_key);
            spec.affinity.push(affinity.add(all, &term.topology_key, selectors));
        }
        for constraint in &spec.written.spread {
            // Unlike a term's, a constraint's empty selector counts no pods.
            let mut selector = select(&constraint.term);
            selector.labels.take_if(|labels| labels.is_empty());
            let eligibility = Eligibility {
                topology_key: constraint.term.topology_key.clone(),
                all_keys: spec.written.spread.iter().map(|own| own.term.topology_key.clone()).collect(),
                selection: if constraint.honors_affinity { selection } else { self.any_node },
                tolerations: constraint.honors_taints.then_some(spec.tolerations),
            };
            groups.add_key(&eligibility.topology_key);
            spec.spread.push(spreads.add(selectors.add(vec![selector]), eligibility, selectors));
        }
        for claim in &spec.claims {
            if let Binding::Bound((_, volume)) = snapshot.claims.claims[*claim].binding {
                snapshot.groups.add_keys_of(volume.node_affinity.as_deref().unwrap_or_default());
            }
        }
        snapshot.add_spec(spec)
    }

    /// What a pod holds, and whom it repels.
    fn spec(&self, draft: Draft<'w>, snapshot: &mut Snapshot<'w>) -> Spec<'w> {
        let (written, id) = (PodSpec::of(draft.source), &draft.source.id);
        let (namespace, Snapshot { selectors, affinity, groups, claims, taints, .. }) =
            (id.namespace_or_default(), snapshot);
        let repel = |term: &PodTerm| {
            let selector = selectors.add(vec![PodSelector::of_term(term, &draft.labels, &namespace, true)]);
            groups.add_key(&term.topology_key);
            let id = affinity.add(selector, &term.topology_key, selectors);
            affinity.terms[id].repels = true;
            id
        };
        let anti_affinity = written.anti_affinity.iter().map(repel).collect();
        let mut claims: Vec<_> = draft.claims.iter().map(|name| claims.add(name, id, &|key| self.find(key))).collect();
        claims.sort_unstable();
        claims.dedup();
        Spec {
            written,
            namespace,
            labels: draft.labels,
            tolerations: taints.add_tolerations(draft.tolerations),
            selection: self.any_node,
            is_pinned: false,
            only_node: None,
            requests: Requests::of(&draft.requests),
            limits: draft.limits,
            refusal: draft.objection,
            priority: draft.priority,
            claims,
            affinity: Vec::new(),
            anti_affinity,
            spread: Vec::new(),
            selected_by: Vec::new(),
        }
    }
}

/// A new pod asks for what its template does, even if the old one was resized. It also gets what admission gave the
/// old one: injected containers, and defaults for the resources that the template leaves out.
fn learn_requests(draft: &mut Draft, sample: &PodSpec) {
    if sample.requests.is_empty() && sample.overhead.is_empty() {
        return;
    }
    let seen = sample.needs();
    draft.requests.fill(&seen);
    if sample.limits != *draft.limits {
        draft.limits.to_mut().fill(&sample.limits);
    }
    if sample.containers > PodSpec::of(draft.source).containers || !sample.overhead.is_empty() {
        draft.requests.raise_to(&seen);
    } else if seen.iter().any(|(name, millis)| draft.requests.get(name) < Some(millis)) {
        draft.caveats.push(Caveat::RequestsRaised);
    }
}

/// A live pod shows what admission adds, where the input and the options do not.
fn learn_constraints(draft: &mut Draft, seen: &Constraints, mut by_plugin: Vec<Toleration>) {
    let lacks_objects = draft.caveats.extract_if(.., |caveat| matches!(caveat, Caveat::Missing(_))).count() > 0;
    if lacks_objects && !draft.source.constraints.pinned && *draft.source.id.kind != *DAEMON_SET {
        (draft.tolerations, draft.required) = (seen.tolerations.clone().into(), Cow::Owned(seen.required.clone()));
    }
    by_plugin.retain(|toleration| seen.tolerations.contains(toleration) && !draft.tolerations.contains(toleration));
    if !by_plugin.is_empty() {
        draft.tolerations.to_mut().append(&mut by_plugin);
    }
    let is_like = |a: &Toleration, b: &Toleration| (&a.key, &a.value, &a.effect) == (&b.key, &b.value, &b.effect);
    let has_tolerations = seen.tolerations.iter().all(|a| draft.tolerations.iter().any(|b| is_like(a, b)));
    let has_labels =
        seen.required.iter().all(|a| draft.required.iter().any(|b| a.subject == b.subject && a.values == b.values));
    if !has_tolerations || !has_labels {
        draft.caveats.push(Caveat::Webhook);
    }
}
