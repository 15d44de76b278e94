//! What pods ask of a node, and what the node has.

use std::cmp::Ordering;

use crate::model::ResourceList;
use crate::text::{Text, text};

/// Every real node lists the first three, so where one of those is missing, its amount is not known, and nor is that of
/// the fourth. A node lacks any other resource that it does not list.
const STANDARD: [Text; 4] = [text!("pods"), text!("cpu"), text!("memory"), text!("ephemeral-storage")];

/// What one pod asks for, in thousandths. It asks for one of `pods`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requests {
    standard: [i64; 4],
    extended: Vec<(Text, i64)>,
}

impl Requests {
    pub fn of(list: &ResourceList) -> Self {
        let mut standard = STANDARD.each_ref().map(|name| list.get(name).unwrap_or_default());
        standard[0] = 1000;
        let extended = list.iter().filter(|(name, millis)| *millis > 0 && !STANDARD.contains(name));
        Self { standard, extended: extended.map(|(name, millis)| (name.clone(), millis)).collect() }
    }

    pub fn get(&self, resource: &str) -> i64 {
        let extended = self.extended.iter().map(|(name, millis)| (name.clone(), *millis));
        STANDARD
            .into_iter()
            .zip(self.standard)
            .chain(extended)
            .find(|(name, _)| **name == *resource)
            .map_or(0, |own| own.1)
    }

    /// Its CPU and memory.
    pub fn size(&self) -> [i64; 2] {
        let [_, cpu, memory, _] = self.standard;
        [cpu, memory]
    }

    /// The most of each resource that any of them asks for.
    pub fn most<'r>(mut all: impl Iterator<Item = &'r Self>) -> Option<Self> {
        let mut most = all.next()?.clone();
        all.for_each(|own| most.raise_to(own));
        Some(most)
    }

    /// Takes the other's amount of each resource where that is the larger.
    pub fn raise_to(&mut self, other: &Self) {
        self.standard.iter_mut().zip(other.standard).for_each(|(own, other)| *own = other.max(*own));
        for (name, millis) in &other.extended {
            match self.extended.iter_mut().find(|(own, _)| own == name) {
                Some((_, own)) => *own = (*own).max(*millis),
                None => self.extended.push((name.clone(), *millis)),
            }
        }
    }
}

/// The sum of what some pods ask for. It is too wide to overflow, so taking a pod away always undoes adding it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requested {
    standard: [i128; 4],
    /// In the order of their names, and without those of which nothing is asked.
    extended: Vec<(Text, i128)>,
}

impl Requested {
    pub fn count(&mut self, requests: &Requests, is_added: bool) {
        let signed = |millis: i64| if is_added { i128::from(millis) } else { -i128::from(millis) };
        self.standard.iter_mut().zip(requests.standard).for_each(|(sum, millis)| *sum += signed(millis));
        for (name, millis) in &requests.extended {
            let place = self.extended.partition_point(|(own, _)| own < name);
            match self.extended.get_mut(place).filter(|(own, _)| own == name) {
                Some((_, sum)) => *sum += signed(*millis),
                None => self.extended.insert(place, (name.clone(), signed(*millis))),
            }
            self.extended.retain(|(_, sum)| *sum != 0);
        }
    }
}

/// One resource of which a node has too little, in thousandths.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shortage {
    pub resource: Text,
    pub requested: i64,
    pub free: i64,
}

/// The greater of two is the nearer miss.
impl Ord for Shortage {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| i128::from(a.free) * i128::from(b.requested);
        let rest = |own: &Self| (own.resource.clone(), own.requested);
        cross(self, other).cmp(&cross(other, self)).then_with(|| rest(self).cmp(&rest(other)))
    }
}

impl PartialOrd for Shortage {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A node's `status.allocatable`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity<'w> {
    standard: [Option<i64>; 4],
    all: Option<&'w ResourceList>,
}

impl<'w> Capacity<'w> {
    pub fn of(all: Option<&'w ResourceList>) -> Self {
        let [pods, cpu, memory, storage] = STANDARD.each_ref().map(|name| all?.get(name));
        Self { standard: [pods, cpu, memory, storage.or(pods.and(cpu).and(memory).and(Some(0)))], all }
    }

    pub fn listed(&self) -> Option<&'w ResourceList> {
        self.all
    }

    /// Whether the node gives its amount of everything that the pod asks for.
    pub fn is_known_for(&self, requests: &Requests) -> bool {
        self.standard.iter().zip(requests.standard).all(|(has, wanted)| has.is_some() || wanted == 0)
    }

    /// Shows `visit` each resource of which too little is left. A pod that asks for none of a resource is never short.
    #[inline]
    pub fn find_shortages(&self, held: &Requested, requests: &Requests, mut visit: impl FnMut(Shortage)) {
        static NAMES: [Text; 4] = STANDARD;
        let mut compare = |resource: &Text, has: i64, held: i128, requested: i64| {
            let free = (i128::from(has) - held).max(0) as i64;
            if free < requested {
                visit(Shortage { resource: resource.clone(), requested, free });
            }
        };
        for ((name, has), (held, wanted)) in
            NAMES.iter().zip(self.standard).zip(held.standard.iter().zip(requests.standard))
        {
            if let Some(has) = has {
                compare(name, has, *held, wanted);
            }
        }
        let Some(all) = self.all else { return };
        for (name, wanted) in &requests.extended {
            let held = held.extended.iter().find(|(own, _)| own == name).map_or(0, |(_, sum)| *sum);
            compare(name, all.get(name).unwrap_or_default(), held, *wanted);
        }
    }

    /// How full the node is: its shares of CPU and memory that are asked for, and then its number of pods.
    pub fn load(&self, held: &Requested) -> (u32, u32) {
        let ([_, cpu, memory, _], [pods, held_cpu, held_memory, _]) =
            (self.standard, held.standard.map(|sum| sum as i64));
        let share = |held: i64, has: Option<i64>| has.map_or(0.0, |has| (held as f64 / has as f64).min(1.0));
        (((share(held_cpu, cpu) + share(held_memory, memory)) * 1e6) as u32, (pods / 1000) as u32)
    }
}
