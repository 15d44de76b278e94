//! Which kind a piece with no `kind` is part of, and where in it.

use super::super::syntax::graft::first_step;
use super::super::syntax::tree::{Kind, Node};
use super::super::{ApiResource, Catalog, Excerpts, Likeness, Role};

pub(super) type Entry<'t> = (&'t str, Node<'t>);

/// A kind, and the path in it of the map that holds a piece's keys.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub known: &'static ApiResource,
    pub path: &'static str,
    /// The place of the entry that led here.
    pub entry: usize,
    /// Another platform's kind fits as well.
    pub is_guess: bool,
}

/// What follows the first word of an API group. The kinds of one platform share it, and the core kinds have none.
pub(super) fn domain(api_version: &str) -> &str {
    first_step(api_version.split_once('/').map_or("", |(group, _)| group)).1
}

pub(super) fn value_at<'t>(entries: &[Entry<'t>], path: &str) -> Option<Node<'t>> {
    let (step, rest) = first_step(path);
    let (_, value) = entries.iter().find(|(key, _)| *key == step)?;
    if rest.is_empty() { Some(*value) } else { value.at(rest) }
}

/// What is left of `path` inside the map at `outer`.
pub(super) fn inside<'p>(path: &'p str, outer: &str) -> Option<&'p str> {
    if outer.is_empty() { Some(path) } else { path.strip_prefix(outer)?.strip_prefix('.') }
}

/// The path of the map that holds this entry, if the entry leads to one of `keys` at `home`.
fn holder(home: &'static str, keys: &[&str], (key, value): Entry) -> Option<&'static str> {
    let mut rest = home;
    while !rest.is_empty() {
        let (step, after) = first_step(rest);
        let map = if after.is_empty() { Some(value) } else { value.at(after) };
        if step == key && map.is_some_and(|map| map.has_any(keys)) {
            return home.strip_suffix(rest).map(|path| path.trim_end_matches('.'));
        }
        rest = after;
    }
    keys.contains(&key).then_some(home)
}

/// Keeps the home with the highest score. Of equals, the first counts.
pub(super) struct Choice<'c> {
    best: Option<(Home, usize, usize)>,
    /// The domain of the other objects in the input.
    company: &'c str,
}

impl<'c> Choice<'c> {
    pub fn new(company: &'c str) -> Self {
        Self { best: None, company }
    }

    /// Taints and tolerations whose keys or effects are a platform's own speak for its kinds.
    pub fn offer(&mut self, mut home: Home, (score, is_marked): (usize, bool), items: &mut dyn Iterator<Item = Node>) {
        let own = domain(home.known.api_version);
        // The keys of a core kind start with its name.
        let kind = home.known.kind.to_ascii_lowercase();
        let is_own = |key: &str| if own.is_empty() { key.starts_with(&kind) } else { key.contains(own) };
        let effects = home.known.excerpts.effects;
        let is_named =
            items.filter(|item| is_own(item.text_at("key")) || effects.contains(&item.text_at("effect"))).count() > 0;
        if !effects.is_empty() && !is_marked && !is_named && own != self.company {
            return;
        }
        let (score, liking) = (score * 2 + usize::from(is_named) * 3, usize::from(own == self.company));
        if let Some((best, most, best_liking)) = &mut self.best {
            home.is_guess = score == *most && (best.is_guess || own != domain(best.known.api_version));
            best.is_guess |= home.is_guess;
            if (score, liking) <= (*most, *best_liking) {
                return;
            }
        }
        self.best = Some((home, score, liking));
    }

    pub fn made(self) -> Option<Home> {
        self.best.map(|(home, ..)| home)
    }
}

/// Where to look for a home.
#[derive(Clone, Copy)]
pub(super) struct Search<'s> {
    pub company: &'s str,
    /// The piece lies within other keys.
    pub is_deep: bool,
    pub allows: &'s dyn Fn(&ApiResource) -> bool,
}

impl Catalog {
    /// The home of the first entry that has one. The kind that needs the fewest keys around it wins, and then the one
    /// with the most marks.
    pub(super) fn home_of(&self, map: Node, entries: &[Entry], search: Search) -> Option<Home> {
        entries.iter().enumerate().find_map(|(place, &entry)| {
            let mut choice = Choice::new(search.company);
            for known in self.iter().filter(|known| (search.allows)(known)) {
                let Excerpts { homes, marks, list, .. } = known.excerpts;
                let count = if search.is_deep { 1 } else { homes.len() };
                for &(home, keys) in homes.iter().take(count) {
                    let is_far = |path: &&str| search.is_deep && (*path != home || entry.1.scalar().is_some());
                    let Some(path) = holder(home, keys, entry).filter(|path| !is_far(path)) else { continue };
                    let at = |whole: &str| value_at(entries, inside(whole, path).unwrap_or(whole));
                    let steps = path.split('.').filter(|step| !step.is_empty()).count();
                    let signs = marks.iter().filter(|mark| at(mark).is_some()).count();
                    if signs == 0 && matches!(known.role, Role::Policy) {
                        continue;
                    }
                    let score = (8 - steps.min(8)) * 100 + signs * 3 + (known.recognize)(map) as usize;
                    let home = Home { known, path, entry: place, is_guess: false };
                    choice.offer(home, (score, signs > 0), &mut at(list).into_iter().flat_map(Node::children));
                }
            }
            choice.made()
        })
    }

    /// The kind of workload whose status has these conditions.
    pub(super) fn workload_with(&self, conditions: &[Node]) -> Option<&'static ApiResource> {
        let is_own = |known: &ApiResource, item: &Node| known.excerpts.conditions.contains(&item.text_at("type"));
        let is_target = self.by_conditions(conditions).is_some_and(|(_, likeness)| likeness == Likeness::Sure);
        self.iter().find(|known| !is_target && conditions.iter().any(|item| is_own(known, item)))
    }

    /// The home of a bare list. What could be either taints or tolerations is taken for taints.
    pub(super) fn home_of_list(&self, items: &[Node], company: &str) -> Option<Home> {
        let are_taints = !items.iter().any(|item| item.has_any(&["operator", "tolerationSeconds"]));
        let mut choice = Choice::new(company);
        for known in self.iter().filter(|known| known.as_target().is_some() == are_taints) {
            let home = Home { known, path: known.excerpts.list, entry: 0, is_guess: false };
            if !home.path.is_empty() {
                choice.offer(home, (0, false), &mut items.iter().copied());
            }
        }
        choice.made()
    }
}

/// A selector's expression has `values`, or a key and an operator that no toleration has.
pub(super) fn is_taint_or_toleration(item: Node) -> bool {
    let is_like =
        item.has_any(&["effect", "tolerationSeconds"]) || matches!(item.text_at("operator"), "Exists" | "Equal");
    item.kind() == Kind::Map && is_like && !item.has_any(&["kind", "values"])
}
