//! What two versions of an app show, with no outage played: the safeguards that it drops, and what it newly asks of
//! nodes that the input does not have.

use super::autoscalers::Autoscalers;
use super::names::{CLAIM, HOSTNAME, NODE, POD, PRIORITY_CLASS, RUNTIME_CLASS, ZONE};
use super::node::NodeDetails;
use super::pod::{Controller, PodSpec};
use super::resources::Budget;
use super::stand_in_cluster::usual_labels;
use crate::collections::{HashMap, HashSet, IndexSet};
use crate::diagnostic::phrase::Listed;
use crate::diagnostic::{Key, Ref};
use crate::eval::World;
use crate::eval::matching::selects_labels;
use crate::model::{Constraints, Requirement, Subject, Target, Workload};
use crate::outage::{Revision, RevisionEffect};
use crate::text::Text;

/// One side of a change.
struct Side<'w> {
    apps: Vec<&'w Workload>,
    autoscalers: Autoscalers<'w>,
    budgets: HashMap<Key, (&'w Ref, &'w Budget)>,
    objects: HashSet<Key>,
}

/// One version of an app.
struct Version<'w> {
    workload: &'w Workload,
    spec: &'w PodSpec,
    controller: &'w Controller,
    wanted: u64,
}

type Budgets<'w> = HashMap<Text, Vec<(&'w Ref, &'w Budget)>>;

impl<'w> Side<'w> {
    fn new(world: &'w World, workloads: &'w [Workload]) -> Self {
        let is_app = |own: &&Workload| {
            *own.constraints.target_kind == *NODE && own.metadata.owner.is_none() && own.running_on.is_empty()
        };
        let budgets = world.resources.iter().filter_map(|own| Some((own.id.key(), (&own.id, own.details.get()?))));
        let (apps, autoscalers) = (workloads.iter().filter(is_app).collect(), Autoscalers::new(&world.resources));
        Self {
            apps,
            autoscalers,
            budgets: budgets.collect(),
            objects: world.resources.iter().map(|own| own.id.key()).collect(),
        }
    }

    fn version(&self, workload: &'w Workload) -> Version<'w> {
        let (spec, controller) = (PodSpec::of(workload), Controller::of(workload));
        Version { workload, spec, controller, wanted: self.autoscalers.wanted(workload) }
    }

    fn by_namespace(&self, is_wanted: impl Fn(&Key, &Budget) -> bool) -> Budgets<'w> {
        let mut all = Budgets::default();
        for (key, own) in self.budgets.iter().filter(|(key, (_, budget))| is_wanted(key, budget)) {
            all.entry(key.namespace.clone()).or_default().push(*own);
        }
        all
    }
}

impl<'w> Version<'w> {
    fn is_like(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|Self { workload, spec, controller, wanted }| {
            (wanted, &workload.constraints, spec, &controller.labels, &controller.claim_templates)
        });
        own == other
    }

    /// The objects without which its pods do not start.
    fn uses(&self) -> impl Iterator<Item = Ref> {
        let classes = [(PRIORITY_CLASS, &self.spec.priority_class), (RUNTIME_CLASS, &self.spec.runtime_class)];
        let beside = |id: &Ref| Ref { namespace: self.workload.id.namespace.clone(), ..id.clone() };
        let classes = classes.into_iter().filter_map(|(kind, name)| Some(Ref::new(kind, name.as_ref()?)));
        self.spec.dependencies.iter().map(beside).chain(classes)
    }

    /// The topology keys by which its pods keep apart, or prefer to.
    fn spread(&self) -> IndexSet<Text> {
        let terms = self.spec.anti_affinity.iter().chain(self.spec.spread.iter().map(|own| &own.term));
        let required = terms.filter(|term| term.is_about(&self.controller.labels)).map(|term| &term.topology_key);
        let current = |key: &Text| if **key == *ZONE[1] { ZONE[0].into() } else { key.clone() };
        required.chain(&self.controller.prefers_apart).map(current).collect()
    }

    /// One that keeps a pod of it running through a drain.
    fn budget(&self, budgets: &Budgets<'w>) -> Option<&'w Ref> {
        let protects = |(_, budget): &&(&Ref, &Budget)| {
            budget.selector.as_ref().is_some_and(|own| selects_labels(own, &self.controller.labels))
                && budget.desired_healthy(Some(self.wanted)) != Some(0)
        };
        let all = budgets.get(&self.workload.id.namespace_or_default())?;
        all.iter().filter(protects).map(|(id, _)| *id).min_by_key(|id| &id.name)
    }
}

pub(super) fn between([before, after]: [&World; 2], [old, new]: [&[Workload]; 2]) -> Vec<Revision> {
    let [old, new] = [Side::new(before, old), Side::new(after, new)];
    let earlier: HashMap<_, _> = old.apps.iter().map(|own| (own.id.key(), *own)).collect();
    let asked: HashSet<_> = old.apps.iter().flat_map(|own| requirements(&own.constraints)).collect();
    let [all_old, all_new] = [&old, &new].map(|side| side.by_namespace(|_, _| true));
    let altered = old.by_namespace(|key, budget| new.budgets.get(key).is_none_or(|(_, own)| *own != budget));
    let has_room = |node: &Target| node.details.get::<NodeDetails>().is_some_and(|own| !own.allocatable.is_empty());
    let knows_room = after.of(NODE).any(|(node, _)| has_room(node));
    let mut revisions = Vec::new();
    for is in new.apps.iter().map(|own| new.version(own)) {
        let mut tell = |effect| revisions.push(Revision { app: is.workload.id.clone(), effect });
        let was = earlier.get(&is.workload.id.key()).map(|own| old.version(own));
        lacking([&old, &new], was.as_ref(), &is).into_iter().for_each(|phrase| tell(RevisionEffect::Lacks(phrase)));
        let Some(was) = was else {
            let unseen = unmet(&is.workload.constraints, &|own| asked.contains(own)).filter(|_| after.is_stand_in);
            unseen.into_iter().for_each(|own| tell(RevisionEffect::Unjudged(format!("is added, and needs {own}"))));
            continue;
        };
        let is_changed = !is.is_like(&was);
        if is_changed && is.workload.metadata.uid.is_empty() && *is.workload.id.kind != *POD {
            tell(RevisionEffect::RollsOut);
        }
        if is.wanted > 1 && was.wanted > 1 {
            dropped_spread(&was, &is).into_iter().for_each(|phrase| tell(RevisionEffect::DropsSpread(phrase)));
            if let Some(budget) = was.budget(if is_changed { &all_old } else { &altered })
                && is.budget(&all_new).is_none()
            {
                tell(RevisionEffect::DropsBudget(format!(
                    "is no longer protected by {budget}, so a drain can take all its pods"
                )));
            }
        }
        if is_changed && !knows_room && !after.targets.is_empty() {
            let phrase = after.is_stand_in.then(|| new_demand(&was, &is)).flatten().or_else(|| raised(&was, &is));
            phrase.into_iter().for_each(|phrase| tell(RevisionEffect::Unjudged(phrase)));
        }
    }
    revisions
}

/// Secrets and classes often come from elsewhere, so a new name of one of those draws no doubt.
fn lacking([old, new]: [&Side; 2], was: Option<&Version>, is: &Version) -> Option<String> {
    is.uses().filter(|id| !new.objects.contains(&id.key())).find_map(|id| {
        let is_new = was.is_some_and(|was| was.uses().all(|own| own != id));
        if old.objects.contains(&id.key()) {
            return Some(format!("needs {id}, which the change deletes"));
        }
        (is_new && [CLAIM, RUNTIME_CLASS].contains(&&*id.kind))
            .then(|| format!("now needs {id}, which is not in the input"))
    })
}

/// Pods in separate zones are on separate nodes, so a new spread by zone stands for one by node.
fn dropped_spread(was: &Version, is: &Version) -> Option<String> {
    let (old, new) = (was.spread(), is.spread());
    let has_new_zones = new.iter().any(|key| **key == *ZONE[0] && !old.contains(key));
    let dropped: Vec<_> = old.difference(&new).filter(|key| !(has_new_zones && ***key == *HOSTNAME)).cloned().collect();
    (!dropped.is_empty()).then(|| format!("no longer spreads its pods by {}", Listed(&dropped)))
}

fn requirements(constraints: &Constraints) -> impl Iterator<Item = &Requirement> {
    constraints.required.iter().chain(constraints.groups.iter().flat_map(|group| &group.alternatives).flatten())
}

/// A requirement that neither is known nor holds on nearly every node.
fn unmet(constraints: &Constraints, is_known: &dyn Fn(&Requirement) -> bool) -> Option<String> {
    let usual = usual_labels();
    let is_usual = |own: &Requirement| {
        own.subject == Subject::Label("kubernetes.io/os".into()) && selects_labels(std::slice::from_ref(own), &usual)
    };
    requirements(constraints).find(|own| !is_known(own) && !is_usual(own)).map(|own| format!("a node with {own}"))
}

/// Something that the labels, taints, volumes or ports of real nodes could refuse.
fn new_demand(was: &Version, is: &Version) -> Option<String> {
    let ([old, new], [was, is]) = ([was, is].map(|own| &own.workload.constraints), [was.spec, is.spec]);
    let alternatives = |own: &Constraints| own.groups.iter().map(|group| group.alternatives.len()).sum::<usize>();
    let keys = |own: &PodSpec| -> Vec<Text> {
        let terms = own.anti_affinity.iter().chain(own.spread.iter().map(|own| &own.term));
        terms.map(|term| term.topology_key.clone()).filter(|key| **key != *HOSTNAME && **key != *ZONE[0]).collect()
    };
    let signs = [
        ((1..alternatives(old)).contains(&alternatives(new)), "fewer kinds of node"),
        (
            old.tolerations.iter().any(|own| !new.tolerations.contains(own)),
            "a node without the taints that it tolerated",
        ),
        (is.host_ports.iter().any(|own| !was.host_ports.contains(own)), "a free host port"),
        (is.runtime_class.is_some() && is.runtime_class != was.runtime_class, "a node for its RuntimeClass"),
        (is.scheduler.is_some() && is.scheduler != was.scheduler, "another scheduler"),
        (is.claims_devices && !was.claims_devices, "a node with devices"),
        (keys(is).iter().any(|key| !keys(was).contains(key)), "nodes with the label by which it spreads"),
    ];
    let other = || signs.into_iter().find_map(|(applies, need)| applies.then(|| need.to_owned()));
    let need = unmet(new, &|own| requirements(old).any(|known| known == own)).or_else(other)?;
    Some(format!("now needs {need}"))
}

fn raised(was: &Version, is: &Version) -> Option<String> {
    let (old, new) = (was.spec.needs(), is.spec.needs());
    let more: Vec<_> =
        new.iter().filter(|(name, millis)| *millis > old.get(name).unwrap_or(0)).map(|own| own.0.clone()).collect();
    (!more.is_empty()).then(|| format!("now asks for more {}", Listed(&more)))
}
