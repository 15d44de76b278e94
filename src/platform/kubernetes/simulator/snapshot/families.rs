//! Sorts pods by their owners, and those by app.

use super::super::super::autoscalers::Autoscalers;
use super::super::super::names::{CRON_JOB, DEPLOYMENT, JOB, NODE, POD};
use super::super::super::owner::named_after;
use super::super::super::pod::{Controller, PodDetails};
use crate::collections::{HashMap, HashSet, IndexMap};
use crate::diagnostic::{Key, Ref};
use crate::eval::World;
use crate::eval::matching::selects_labels;
use crate::model::{Labels, Workload};

/// A longer chain of owners is taken for a cycle.
const LONGEST_CHAIN: usize = 8;

/// The pods of one direct owner. With none, the template stands for them.
pub(super) struct Family<'w> {
    /// The top owner.
    pub app: Ref,
    /// The replicas of the top owner, if that is a Deployment.
    pub app_replicas: u64,
    /// How many pods the app needs in order to serve at all.
    pub quorum: u64,
    pub owner: Ref,
    /// How many pods the owner keeps running, if it has a template.
    pub wanted: u64,
    /// An autoscaler may give it more.
    pub is_autoscaled: bool,
    /// The owner, if it is in the input and has a template.
    pub template: Option<&'w Workload>,
    /// In the order of their names.
    pub pods: Vec<&'w Workload>,
    /// A fleet has deleted some of its pods, so those that it lacks are known to be gone.
    pub has_lost_pods: bool,
}

struct Owners<'w> {
    templates: IndexMap<Key, &'w Workload>,
    /// Such as an operator's own kinds.
    others: HashMap<Key, &'w Ref>,
}

impl Owners<'_> {
    /// The object, its owner, and so on up. One that is in a cycle of owners counts as having none.
    fn chain(&self, id: &Ref) -> Vec<Ref> {
        let owner_of = |id: &Ref| match self.templates.get(&id.key()) {
            Some(template) => template.metadata.owner.clone(),
            None => self.others.get(&id.key()).copied().cloned(),
        };
        let mut chain = vec![id.clone()];
        while let Some(owner) = chain.last().and_then(owner_of) {
            let repeated = chain.iter().position(|below| below.key() == owner.key());
            if let Some(top) = repeated.or((chain.len() == LONGEST_CHAIN).then_some(0)) {
                chain.truncate(top + 1);
                break;
            }
            chain.push(owner);
        }
        chain
    }

    /// A pod with no owner, and a static pod, stand for themselves.
    fn of_pod(&self, pod: &Workload) -> Ref {
        let named =
            pod.metadata.owner.as_ref().filter(|owner| !owner.name.is_empty() && !PodDetails::of(pod).is_mirror);
        named.map_or_else(|| pod.id.clone(), |owner| self.stand_in_for(owner, &pod.metadata.labels))
    }

    /// A Deployment or a Rollout stands for a ReplicaSet of its own that is not in the input.
    fn stand_in_for(&self, owner: &Ref, labels: &Labels) -> Ref {
        let selects = |id: &Ref| {
            let selector = self.templates.get(&id.key()).map(|own| &Controller::of(own).selector);
            selector.is_some_and(|selector| labels.is_empty() || selects_labels(selector, labels))
        };
        let is_missing = !self.templates.contains_key(&owner.key());
        is_missing.then(|| named_after(owner).find(selects)).flatten().unwrap_or_else(|| owner.clone())
    }
}

/// The places of the names, in the names' order.
pub(super) fn in_order<'n>(names: impl Iterator<Item = &'n str>) -> impl Iterator<Item = usize> {
    let mut places: Vec<(&str, usize)> = names.zip(0..).collect();
    places.sort_unstable();
    places.into_iter().map(|(_, place)| place)
}

/// A manifest that has fewer replicas than its live pods stands for them, as it is not known which of those will go.
fn drop_scaled_down(families: &mut IndexMap<Key, Family>, owners: &Owners, autoscalers: &Autoscalers) {
    if owners.templates.values().all(|own| !own.metadata.uid.is_empty()) {
        return;
    }
    let manifest_above = |family: &Family| {
        let top = *owners.templates.get(&owners.chain(&family.owner).pop()?.key())?;
        let is_fixed = top.metadata.uid.is_empty() && autoscalers.least(top).is_none();
        Some((top.id.key(), Controller::of(top).replicas.filter(|_| is_fixed && *top.id.kind != *JOB)?))
    };
    let mut live = HashMap::<Key, u64>::default();
    for (family, (top, _)) in families.values().filter_map(|own| Some((own, manifest_above(own)?))) {
        let is_live =
            |pod: &&&Workload| !pod.metadata.uid.is_empty() && !pod.metadata.is_deleting && !pod.running_on.is_empty();
        *live.entry(top).or_default() += family.pods.iter().filter(is_live).count() as u64;
    }
    families.retain(|_, own| manifest_above(own).is_none_or(|(top, replicas)| live.get(&top) <= Some(&replicas)));
}

/// By namespace, app and owner, without those that are `taken` or belong to something that is.
pub(super) fn families<'w>(world: &'w World, workloads: &[&'w Workload], taken: &HashSet<Key>) -> Vec<Family<'w>> {
    let ours = || workloads.iter().copied().filter(|workload| *workload.constraints.target_kind == *NODE);
    let owned = world.resources.iter().filter_map(|other| Some((other.id.key(), other.metadata.owner.as_ref()?)));
    let templates = ours().filter(|own| *own.id.kind != *POD).map(|template| (template.id.key(), template));
    let owners = Owners { templates: templates.collect(), others: owned.collect() };
    let autoscalers = Autoscalers::new(&world.resources);
    let family = |owner: Ref| {
        let template = owners.templates.get(&owner.key()).copied();
        Family {
            app: owner.clone(),
            app_replicas: 0,
            quorum: 1,
            owner,
            wanted: template.map_or(1, |own| autoscalers.wanted(own)),
            is_autoscaled: template.is_some_and(|own| autoscalers.least(own).is_some()),
            template,
            pods: Vec::new(),
            has_lost_pods: false,
        }
    };
    let mut families = IndexMap::<Key, Family>::default();
    for pod in ours().filter(|own| *own.id.kind == *POD && !taken.contains(&own.id.key())) {
        let owner = owners.of_pod(pod);
        families.entry(owner.key()).or_insert_with(|| family(owner)).pods.push(pod);
    }
    for owner in world.owners_of_lost_pods.iter().map(|owner| owners.stand_in_for(owner, &Labels::default())) {
        families.entry(owner.key()).or_insert_with(|| family(owner)).has_lost_pods = true;
    }
    families.values_mut().for_each(|family| family.pods.sort_by(|a, b| a.id.name.cmp(&b.id.name)));
    drop_scaled_down(&mut families, &owners, &autoscalers);
    let with_pods: HashSet<Key> =
        families.values().flat_map(|own| owners.chain(&own.owner)).map(|id| id.key()).collect();
    for (key, template) in owners.templates.iter().filter(|(key, _)| !with_pods.contains(key)) {
        let chain = owners.chain(&template.id);
        let mut above = chain.iter().skip(1).filter(|id| owners.templates.contains_key(&id.key())).peekable();
        let is_top = above.peek().is_none();
        // An owner with no pods at all stands for everything below it, unless it is a CronJob.
        let is_covered = above.any(|id| *id.kind != *CRON_JOB && !with_pods.contains(&id.key()));
        if is_top || (!is_covered && Controller::of(template).wanted() > 0) {
            families.insert(key.clone(), family(template.id.clone()));
        }
    }
    let (mut kept, mut keys) = (Vec::new(), Vec::new());
    for (key, family) in families {
        let mut chain = owners.chain(&family.owner);
        if let (false, Some(top)) = (chain.iter().any(|id| taken.contains(&id.key())), chain.pop()) {
            let template = owners.templates.get(&top.key());
            let app_replicas = template.filter(|_| *top.kind == *DEPLOYMENT).map_or(0, |top| autoscalers.wanted(top));
            let quorum = template
                .filter(|top| Controller::of(top).needs_majority)
                .map_or(1, |top| autoscalers.wanted(top) / 2 + 1);
            let app = template.map_or(top, |template| template.id.clone());
            keys.push(format!("{}\0{}\0{}\0{}\0{}", key.namespace, app.kind, app.name, key.kind, key.name));
            kept.push(Some(Family { app, app_replicas, quorum, ..family }));
        }
    }
    in_order(keys.iter().map(String::as_str)).filter_map(|place| kept.get_mut(place)?.take()).collect()
}
