//! Finds nodes for the new pods of one set, by the scheduler's filters. It knows none of its scores.

use super::super::pod::{PodTerm, Spread};
use super::super::volumes::Volumes;
use super::cluster::{Cluster, Domains};
use super::occupancy::{Occupancy, Presence};
use super::pod_set::{Pod, PodSet};
use super::scene::Scene;
use crate::collections::{HashMap, HashSet};
use crate::eval::wants;
use crate::model::{ResourceList, Target};
use crate::text::Text;

/// What keeps a pod off a node, in the order in which the filters run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Obstacle<'w> {
    Selector,
    Taints,
    /// With its place among the filters of the pod's volumes.
    Volume(usize),
    Room,
    HostPort(&'w Text),
    /// With the topology key.
    AntiAffinity(&'w Text),
    Spread(&'w Text),
}

/// What is particular to one pod of a set.
pub(super) struct Request {
    pub needs: ResourceList,
    pub volumes: Volumes,
}

impl Request {
    pub fn of(cluster: &Cluster, set: &PodSet, pod: &Pod) -> Self {
        let volumes = Volumes::of(&set.claims(pod), &set.template.id, &|key| cluster.resource(key));
        Self { needs: set.needs(pod), volumes }
    }
}

/// Every real node lists these, so where one is missing, it is not known. Any other is one that the node lacks.
pub(super) const ALWAYS_LISTED: [&str; 4] = ["cpu", "memory", "pods", "ephemeral-storage"];

/// The first resource of which there is too little.
pub(super) fn shortage<'n>(free: Option<&ResourceList>, needs: &'n ResourceList) -> Option<&'n Text> {
    let free = free?;
    let is_short = |name: &str, millis| free.get(name).map_or(!ALWAYS_LISTED.contains(&name), |left| left < millis);
    needs.iter().find(|(name, millis)| *millis > 0 && is_short(name, *millis)).map(|(name, _)| name)
}

/// One spread constraint, and the pods that it counts in each domain.
struct Skew<'w> {
    constraint: &'w Spread,
    counts: HashMap<&'w Text, usize>,
    counts_itself: bool,
    /// The count of the emptiest domain.
    least: usize,
}

/// Where a pod can go.
pub(super) struct Found {
    pub node: usize,
    /// Other nodes would do as well.
    pub is_tie: bool,
}

pub(super) struct Placer<'a, 'w> {
    scene: &'a Scene<'a, 'w>,
    set: &'a PodSet<'w>,
    /// The nodes that the set selects, by the domains of its first spread constraint.
    candidates: Domains,
    skews: Vec<Skew<'w>>,
    /// For each topology key of an anti-affinity, the domains that are taken, and whether its own pods take one.
    taken: Vec<(&'w Text, HashSet<&'w Text>, bool)>,
    /// The sets of other apps that its anti-affinity or spread depends on.
    pub peers: Vec<usize>,
    /// The nodes where other pods were in the way in the last search.
    pub full: Vec<usize>,
    /// Each search starts one node on, so that pods are dealt out.
    turn: usize,
}

fn rotated<T>(items: &[T], by: usize) -> impl Iterator<Item = &T> {
    let (head, tail) = items.split_at_checked(by % items.len().max(1)).unwrap_or_default();
    tail.iter().chain(head)
}

impl<'a, 'w> Placer<'a, 'w> {
    pub fn new(
        scene: &'a Scene<'a, 'w>,
        (number, set): (usize, &'a PodSet<'w>),
        occupancy: &Occupancy<'_, 'w>,
    ) -> Self {
        let spread = if set.constraints.pinned { &[] } else { set.spec().spread.as_slice() };
        let candidates = scene.cluster.domains(Some(set), spread.first().map(|first| &first.term.topology_key));
        let (skews, taken, peers, full) = Default::default();
        let mut placer = Self { scene, set, candidates, skews, taken, peers, full, turn: number };
        if !set.constraints.pinned {
            placer.count_repelled(number, occupancy);
            placer.count_spread(number, occupancy);
        }
        placer.peers.retain(|peer| scene.cluster.sets.get(*peer).is_some_and(|peer| peer.app != set.app));
        placer
    }

    fn node(&self, node: usize) -> Option<&'w Target> {
        Some(self.scene.cluster.nodes.get(node)?.target)
    }

    fn domain(&self, node: usize, key: &str) -> Option<&'w Text> {
        self.node(node)?.labels.get(key)
    }

    /// The sets of one namespace lie together.
    fn selected_by(&self, term: &PodTerm) -> Vec<usize> {
        let (sets, own) = (&self.scene.cluster.sets, &self.set.namespace);
        let near = if term.namespaces.as_ref().is_some_and(Vec::is_empty) {
            sets.partition_point(|set| set.namespace < *own)..sets.partition_point(|set| set.namespace <= *own)
        } else {
            0..sets.len()
        };
        near.filter(|other| sets.get(*other).is_some_and(|other| self.set.selects(term, other))).collect()
    }

    /// Anti-affinity works both ways, and a Terminating pod still counts.
    fn count_repelled(&mut self, own: usize, occupancy: &Occupancy<'_, 'w>) {
        let (cluster, set) = (self.scene.cluster, self.set);
        let repelled = set.repelled.get_or_init(|| {
            let mut found = Vec::new();
            for term in &set.spec().anti_affinity {
                found.extend(self.selected_by(term).into_iter().map(|other| (other, &term.topology_key)));
            }
            for (number, other) in cluster.repelling.iter().filter_map(|&at| Some((at, cluster.sets.get(at)?))) {
                let terms = other.spec().anti_affinity.iter().filter(|term| number != own && other.selects(term, set));
                found.extend(terms.map(|term| (number, &term.topology_key)));
            }
            found
        });
        for &(other, key) in repelled {
            let there = occupancy.pods_of(other).filter(|(pod, _)| occupancy.presence(*pod) != Presence::Gone);
            let domains = there.filter_map(|(_, pod)| self.domain(pod.node?, key)).collect();
            self.taken.push((key, domains, other == own));
            self.peers.push(other);
        }
    }

    /// A Terminating pod does not count.
    fn count_spread(&mut self, own: usize, occupancy: &Occupancy<'_, 'w>) {
        let spread = &self.set.spec().spread;
        let counted = self.set.counted.get_or_init(|| spread.iter().map(|each| self.selected_by(&each.term)).collect());
        for (constraint, sets) in spread.iter().zip(counted) {
            let mut counts = HashMap::default();
            for (number, pod) in sets.iter().flat_map(|set| occupancy.pods_of(*set)) {
                let node = pod.node.filter(|node| self.is_eligible(constraint, *node));
                if let Some(domain) = node.and_then(|node| self.domain(node, &constraint.term.topology_key)) {
                    *counts.entry(domain).or_default() += usize::from(occupancy.presence(number) == Presence::Running);
                }
            }
            self.skews.push(Skew { constraint, counts, counts_itself: sets.contains(&own), least: 0 });
            self.peers.extend(sets);
        }
        self.find_emptiest();
    }

    /// Whether the constraint looks at a node. By default it does even if the node is dead.
    fn is_eligible(&self, constraint: &Spread, node: usize) -> bool {
        self.set.spec().spread.iter().all(|each| self.domain(node, &each.term.topology_key).is_some())
            && (!constraint.honors_taints || self.scene.cluster.tolerates(self.set, self.scene.taints(node)))
            && (!constraint.honors_affinity || self.node(node).is_some_and(|node| wants(&self.set.constraints, node)))
    }

    /// With fewer domains than `minDomains`, the emptiest has no pods.
    fn find_emptiest(&mut self) {
        let mut skews = std::mem::take(&mut self.skews);
        for Skew { constraint, counts, least, .. } in &mut skews {
            let key = &constraint.term.topology_key;
            let domains = self.scene.cluster.domains(constraint.honors_affinity.then_some(self.set), Some(key));
            let members =
                domains.iter().filter_map(|nodes| nodes.iter().find(|node| self.is_eligible(constraint, **node)));
            let each = members.map(|node| self.domain(*node, key).and_then(|domain| counts.get(domain)));
            let mut filled = each.map(|count| count.copied().filter(|count| *count > 0));
            let found = filled.try_fold((0, usize::MAX), |(seen, least), count| Some((seen + 1, least.min(count?))));
            *least = found.filter(|(seen, _)| *seen >= constraint.min_domains.max(1)).map_or(0, |(_, least)| least);
        }
        self.skews = skews;
    }

    fn is_within(&self, skew: &Skew, node: usize) -> bool {
        let Skew { constraint, counts, counts_itself, least } = skew;
        self.domain(node, &constraint.term.topology_key).is_some_and(|domain| {
            let count = counts.get(domain).copied().unwrap_or_default() + usize::from(*counts_itself);
            count.saturating_sub(*least) <= constraint.max_skew
        })
    }

    /// For a node that the set selects. A pod that names its node goes past the scheduler.
    pub fn obstacle(&self, node: usize, request: &Request, occupancy: &Occupancy) -> Option<Obstacle<'w>> {
        let target = self.node(node).filter(|_| !self.set.constraints.pinned)?;
        if !self.scene.cluster.tolerates(self.set, self.scene.taints(node)) {
            return Some(Obstacle::Taints);
        }
        let is_taken = |(key, domains, _): &&(&Text, HashSet<&Text>, bool)| {
            self.domain(node, key).is_some_and(|domain| domains.contains(domain))
        };
        let mut ports = self.set.spec().host_ports.iter();
        let volume = request.volumes.filters.iter().position(|(filter, _)| !filter.passes(target));
        volume
            .map(Obstacle::Volume)
            .or_else(|| shortage(occupancy.free(node), &request.needs).map(|_| Obstacle::Room))
            .or_else(|| ports.find(|port| occupancy.is_port_taken(node, port)).map(|own| Obstacle::HostPort(&own.port)))
            .or_else(|| self.taken.iter().find(is_taken).map(|(key, ..)| Obstacle::AntiAffinity(key)))
            .or_else(|| {
                let skew = self.skews.iter().find(|skew| !self.is_within(skew, node))?;
                Some(Obstacle::Spread(&skew.constraint.term.topology_key))
            })
    }

    /// Among the nodes that are `wanted`. The error is the furthest that the pod got on any of them.
    pub fn find(
        &mut self,
        request: &Request,
        occupancy: &Occupancy,
        wanted: &dyn Fn(usize) -> bool,
        seeks_tie: bool,
    ) -> Result<Found, Obstacle<'w>> {
        let (mut found, mut furthest, mut full) = (None, Obstacle::Selector, Vec::new());
        let obstacle =
            |node| if wanted(node) { self.obstacle(node, request, occupancy) } else { Some(Obstacle::Taints) };
        let is_open = |nodes: &&Vec<usize>| {
            self.skews.first().zip(nodes.first()).is_none_or(|(skew, node)| self.is_within(skew, *node))
        };
        let open = rotated(&self.candidates, self.turn).filter(is_open);
        for &node in open.flat_map(|nodes| rotated(nodes, self.turn)) {
            match (obstacle(node), found) {
                (None, None) if seeks_tie => found = Some(node),
                (None, _) => return Ok(Found { node: found.unwrap_or(node), is_tie: true }),
                (Some(obstacle), _) => {
                    furthest = furthest.max(obstacle);
                    full.extend((obstacle >= Obstacle::Room).then_some(node));
                }
            }
        }
        if let Some(node) = found {
            return Ok(Found { node, is_tie: false });
        }
        let all = (!self.skews.is_empty()).then(|| self.scene.cluster.domains(Some(self.set), None));
        for &node in all.iter().flat_map(|all| all.iter().flatten()) {
            furthest = furthest.max(obstacle(node).unwrap_or(furthest));
            if matches!(furthest, Obstacle::Spread(_)) {
                break;
            }
        }
        self.full = full;
        Err(furthest)
    }

    /// Puts a new pod on a node, and gives its number.
    pub fn bind(&mut self, pod: Pod<'w>, node: usize, occupancy: &mut Occupancy<'_, 'w>) -> usize {
        let target = self.node(node);
        let domain = |key: &str| target?.labels.get(key);
        for (key, domains, _) in self.taken.iter_mut().filter(|(.., is_own)| *is_own) {
            domains.extend(domain(key));
        }
        for skew in self.skews.iter_mut().filter(|skew| skew.counts_itself) {
            domain(&skew.constraint.term.topology_key)
                .into_iter()
                .for_each(|own| *skew.counts.entry(own).or_default() += 1);
        }
        self.find_emptiest();
        self.turn = match self.candidates.as_slice() {
            [nodes] => nodes.partition_point(|earlier| *earlier <= node),
            _ => self.turn + 1,
        };
        occupancy.add(Pod { node: Some(node), ..pod })
    }

    /// The nodes that would take a new pod by its tolerations and selectors, and then not keep it serving.
    pub fn traps(&self) -> Vec<usize> {
        let (scene, set) = (self.scene, self.set);
        let is_trap = |node: &&usize| {
            self.node(**node).is_some_and(|target| scene.cluster.allows(set, target, scene.taints(**node)))
                && !scene.is_safe(**node, &set.constraints.tolerations)
        };
        let unchanged = scene.cluster.traps(set).iter().filter(|node| !scene.struck.contains_key(*node));
        let struck = scene.struck_by_taints.passed_by(scene.cluster.scheduler, &set.constraints);
        unchanged.chain(struck.iter().filter(is_trap)).copied().collect()
    }
}
