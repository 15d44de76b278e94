//! Puts a piece back under the keys that lead to it, has its kind's decoder read that, and says what was done.

use super::super::decode::Field;
use super::super::json::Paths;
use super::super::loader::{Context, Loader};
use super::super::syntax::describe::{CUT_OFF, EXCERPT, PART};
use super::super::syntax::graft::{Part, first_step, graft};
use super::super::syntax::tree::{Kind, Node};
use super::super::{ApiResource, Likeness, Role, Scope};
use super::statuses::is_condition;
use super::table::{Entry, Home, Search, inside, is_taint_or_toleration, value_at};
use crate::diagnostic::{Code, Severity, spelling};
use crate::model::Object;
use crate::position::Site;
use crate::taints::taint_exists;

const HEADER: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];
/// A map with more keys that lead somewhere is no excerpt that a person made, and searching it would be slow.
const MANY: usize = 64;

impl Loader<'_> {
    pub(in crate::read) fn kindless(&mut self, node: Node, context: Context) {
        let (catalog, guess) = (self.catalog, self.catalog.guess(node));
        let conditions = node.get("conditions").filter(|_| node.get("status").is_none());
        let is_whole = |&(known, likeness): &(&ApiResource, Likeness)| {
            (matches!(known.role, Role::Policy) && node.has_any(&["apiVersion", "metadata"]))
                || (likeness == Likeness::Sure && node.has_any(&["metadata.name"]))
        };
        let stand_in = catalog.iter().find_map(|known| (known.stand_in)(node));
        let may_be_piece = self.scope != Scope::Documents && stand_in.is_none() && guess.filter(is_whole).is_none();
        if may_be_piece && (self.pieces(node, "", &|_| true) || self.workload_status(node) || self.lone_item(node)) {
        } else if let Some(conditions) = conditions {
            self.bare_status(node, conditions, context);
        } else if let Some((code, reason)) = stand_in {
            self.refuse(code, node, format_args!("{reason}; {}", self.what_to_paste()));
        } else if self.scope == Scope::Documents && guess.is_none_or(|(_, likeness)| likeness != Likeness::Sure) {
            self.refuse(Code::MissingField, node, format_args!("this has no `kind`, and a fleet needs one"));
        } else if let Some((known, _)) = guess {
            if known.as_target().is_some() && !node.has_any(&["metadata.name"]) {
                self.note_status(known, node);
            }
            let before = self.inventory.targets.len();
            self.known(node, known, context);
            if let Some(target) = self.inventory.targets.get_mut(before) {
                target.unknown.is_told = target.unnamed && target.unknown.is_any();
            }
        } else if is_condition(node) {
            self.lone_condition(node, context);
        } else if !node.is_null() {
            let advice = self.what_to_paste();
            let message = format_args!("this has no `kind`, and no key that tells what it is part of; {advice}");
            self.refuse(Code::UnrecognizedInput, node, message);
        }
    }

    /// The bare conditions in a list make one status together, and its taints or tolerations one list.
    pub(in crate::read) fn items(&mut self, list: Node, context: Context) {
        let (mut conditions, mut bare) = (Vec::new(), Vec::new());
        for item in list.children() {
            if is_condition(item) {
                conditions.push(item);
            } else if self.scope != Scope::Documents && is_taint_or_toleration(item) {
                bare.push(item);
            } else {
                self.object(item, context);
            }
        }
        if !conditions.is_empty() {
            self.bare_conditions(list, &conditions, context);
        }
        if !bare.is_empty() {
            self.bare_list(list, &bare);
        }
    }

    /// With no `---` between them, a target's keys can share a document with a whole workload, and the reverse.
    pub(in crate::read) fn pieces_beside(&mut self, node: Node, whole: &ApiResource) {
        let has_stray = node.entries().any(|(key, _)| key.place_among(&HEADER) == HEADER.len());
        if has_stray && self.scope != Scope::Documents && matches!(whole.role, Role::Target(_) | Role::Workload { .. })
        {
            let mut entries = entries(node);
            entries.retain(|(key, _)| !HEADER.contains(key));
            let allows = |known: &ApiResource| known.as_target().is_some() != whole.as_target().is_some();
            self.place_entries(node, &mut entries, "", &allows);
        }
    }

    /// Reads every piece in a value, which lies at `trail` in its document. Says whether there was one.
    fn pieces(&mut self, node: Node, trail: &str, allows: &dyn Fn(&ApiResource) -> bool) -> bool {
        let (mut entries, mut found) = (entries(node), false);
        if node.kind() == Kind::List {
            for (place, item) in node.children().enumerate() {
                found |= item.scalar().is_none() && self.pieces(item, &format!("{trail}[{place}]"), allows);
            }
        }
        found |= self.place_entries(node, &mut entries, trail, allows);
        for (key, value) in entries.into_iter().filter(|(_, value)| value.scalar().is_none()) {
            found |= self.pieces(value, &joined(trail, key), allows);
        }
        found
    }

    /// Takes the entries that it places out of the list.
    fn place_entries<'t>(
        &mut self,
        map: Node<'t>,
        entries: &mut Vec<Entry<'t>>,
        trail: &str,
        allows: &dyn Fn(&ApiResource) -> bool,
    ) -> bool {
        let before = entries.len();
        for _ in 0..MANY {
            let search = Search { company: self.progress.company, is_deep: !trail.is_empty(), allows };
            let Some(home) = self.catalog.home_of(map, entries, search) else { break };
            let Some(&(entry_key, sign)) = entries.get(home.entry) else { break };
            if is_shorthand(entry_key, sign) && home.known.as_target().is_some() {
                entries.remove(home.entry);
                let site = Site { source: Some(self.session.source), span: sign.span() };
                let message = format_args!("this has no `kind`, and is taken for a group from which targets are made");
                self.session.report.add(Severity::Info, Code::Excerpt, site, message);
                self.stand_in(home.known, map, "group", ("", map));
                continue;
            }
            let (fields, mut paths) = (home.known.schema.paths(), Vec::new());
            let is_target = home.known.as_target().is_some();
            let has_metadata = value_at(entries, "metadata").is_some();
            // The entry that led here comes first, so that it is not the one left over from two with one key.
            entries.swap(0, home.entry);
            entries.retain(|&(key, value)| {
                let path = match key {
                    _ if value.is(sign) => joined(home.path, key),
                    "name" | "namespace" | "labels" if !has_metadata && (is_target || trail.is_empty()) => {
                        joined("metadata", key)
                    }
                    "metadata" | "spec" | "status" if trail.is_empty() => key.into(),
                    _ if belongs(home, &fields, key) => joined(home.path, key),
                    "conditions" if trail.is_empty() => joined("status", key),
                    _ => return true,
                };
                let is_new = paths.iter().all(|(taken, _)| *taken != path);
                // Helm values write nothing as `{}` or `[]`, whichever the field takes.
                paths.extend(is_new.then(|| (path, (!value.is_empty()).then_some(value))));
                !is_new
            });
            let parts = paths.iter().filter_map(|(path, value)| Some((path.as_str(), Part::Value((*value)?))));
            self.excerpt(home, (sign.key_from(map).unwrap_or(sign), map), parts.collect(), trail);
        }
        entries.len() < before
    }

    fn workload_status(&mut self, node: Node) -> bool {
        let (path, status) = node.get("status").map_or(("status", node), |status| ("", status));
        let conditions: Vec<_> = status.get("conditions").into_iter().flat_map(Node::children).collect();
        let known = self.catalog.workload_with(&conditions);
        known.map(|known| self.part_of(known, node, (path, Part::Value(node)))).is_some()
    }

    pub(super) fn part_of(&mut self, known: &'static ApiResource, node: Node, part: (&'static str, Part)) {
        self.excerpt(Home { known, path: part.0, entry: 0, is_guess: false }, (node, node), vec![part], "");
    }

    fn bare_list(&mut self, node: Node, items: &[Node]) {
        if let Some(home) = self.catalog.home_of_list(items, self.progress.company) {
            self.excerpt(home, (node, node), vec![(home.path, Part::List(items))], "");
        }
    }

    /// `jq '.spec.taints[]'` prints one list as several values. A taint that comes again starts the next.
    fn lone_item(&mut self, node: Node) -> bool {
        if !is_taint_or_toleration(node) {
            return false;
        }
        let counts = |own: &Self| (own.session.source, own.inventory.targets.len(), own.inventory.workloads.len());
        let before = counts(self);
        self.bare_list(node, &[node]);
        let (after, inventory) = (counts(self), &mut self.inventory);
        if self.progress.lone_item == Some(before) {
            let follows = |earlier: Site| earlier.source == Some(before.0);
            if let ([.., earlier, new], true) = (inventory.targets.as_mut_slice(), after.1 > before.1)
                && (earlier.unnamed && earlier.kind == new.kind && follows(earlier.site))
                && earlier.taints.len() < MANY
                && !new.taints.iter().any(|taint| taint_exists(&earlier.taints, taint))
            {
                earlier.taints.append(&mut new.taints);
                inventory.targets.pop();
                inventory.join_last_written();
            } else if let ([.., earlier, new], true) = (inventory.workloads.as_mut_slice(), after.2 > before.2)
                && (earlier.id.name.starts_with('(') && earlier.id.kind == new.id.kind && follows(earlier.site))
            {
                earlier.constraints.tolerations.append(&mut new.constraints.tolerations);
                earlier.toleration_sites.append(&mut new.toleration_sites);
                inventory.workloads.pop();
                inventory.join_last_written();
            }
        }
        self.progress.lone_item = Some(counts(self));
        true
    }

    /// `anchor` is where the note points, and `whole` is all of the piece.
    fn excerpt(&mut self, home: Home, (anchor, whole): (Node, Node), parts: Vec<(&str, Part)>, trail: &str) {
        let Home { known, is_guess, .. } = home;
        self.progress.has_guessed |= is_guess && self.progress.company.is_empty();
        if !is_guess {
            self.progress.meet(known);
        }
        let (is_workload, mut parts) = (matches!(known.role, Role::Workload { .. }), parts);
        let bare = graft(anchor, &parts);
        let shows = |path: &str| bare.root().is_some_and(|root| root.has_any(&[path]));
        let is_named = shows("metadata.name") || shows("metadata.generateName");
        let name = if is_workload && !is_named { self.made_up_name(trail) } else { String::new() };
        let holder = known.layout.homes.first().and_then(|path| path.rsplit_once('.')).unwrap_or_default().0;
        if is_workload {
            parts.push((holder, Part::Map));
            parts.extend((!is_named).then_some(("metadata.name", Part::Word(&name))));
        }
        let stand_in = format!("unnamed-{}", self.inventory.resources.len() + 1);
        if matches!(known.role, Role::Policy) && !is_named {
            parts.push(("metadata.name", Part::Word(&stand_in)));
        }
        let (severity, unknown) = match known.role {
            Role::Workload { .. } if self.scope == Scope::Taints => {
                (Severity::Info, "it has no taints, and `place` reads it")
            }
            Role::Workload { .. } if !shows("spec") && home.path != holder => {
                (Severity::Warning, "its tolerations and selectors are unknown, and it is placed as if it had none")
            }
            Role::Target(_) if is_named => {
                (Severity::Info, "the taints, labels and conditions that it omits are unknown")
            }
            Role::Target(_) => {
                (Severity::Info, "its name is unknown, as are the taints, labels and conditions that it omits")
            }
            Role::Policy => {
                (Severity::Info, "it is applied as shown, and other conditions or selectors would change that")
            }
            _ => {
                (Severity::Info, "what it omits is unknown, and other tolerations or selectors would change the answer")
            }
        };
        let site = Site { source: Some(self.session.source), span: anchor.span() };
        let at = if home.path.is_empty() { "" } else { &format!("`{}` of ", home.path) };
        let doubt = if is_guess { ", though another kind would fit" } else { "" };
        let message = format_args!("this has no `kind`, and is taken for {at}a {}{doubt}; {unknown}", known.kind);
        self.session.report.add_unless_last(severity, Code::Excerpt, site, message);
        if self.scope == Scope::Taints && is_workload {
            return;
        }
        let (tree, catalog) = (graft(anchor, &parts), self.catalog);
        let Some(root) = tree.root() else { return };
        let mut decoder = self.decoder(root, Some(known), Context::NESTED);
        let mut object = known.read(&mut decoder);
        if let Object::Target(target) = &mut object {
            catalog.annotations_on(known.kind).for_each(|listed| decoder.annotate(target, listed));
            let (unknown, is_whole) = (&mut target.unknown, shows("metadata.uid") && shows("status.conditions"));
            unknown.labels |= !shows("metadata.labels") && !shows("metadata.uid");
            if !is_whole {
                unknown.taints |= bare.root().is_none_or(|root| root.at("spec.taints").is_none());
                unknown.cordon |= !shows("spec.unschedulable");
                (unknown.conditions, unknown.fields, unknown.is_told) = (true, true, true);
            }
            target.site = if is_named { target.site } else { decoder.site(&Field::given(anchor)) };
        }
        let (refused, faults) = (decoder.refused, decoder.faults);
        self.note_digest(&mut object, root, known);
        let mut manifest = self.trimmed(root, Some(known), faults);
        if is_workload && !manifest.is_null() {
            manifest.set(EXCERPT, if severity == Severity::Warning { CUT_OFF } else { PART });
        }
        self.keep(object, manifest, whole.extent(), refused);
    }

    /// A workload with no name goes by the keys around it, or else by a number.
    fn made_up_name(&self, trail: &str) -> String {
        let (stem, reach) = if trail.is_empty() { ("unnamed", usize::MAX) } else { (trail, MANY * MANY) };
        let mut earlier = self.inventory.workloads.iter().rev().take(reach).map(|workload| &*workload.id.name);
        let number = |name: &str| match name.strip_prefix('(')?.strip_prefix(stem)?.strip_suffix(')')? {
            "" => Some(1),
            number => number.strip_prefix(' ')?.parse::<u32>().ok(),
        };
        earlier.find_map(number).map_or(format!("({stem})"), |last| format!("({stem} {})", u64::from(last) + 1))
    }
}

/// A key with nothing after it may be where the text was cut, but `null` says that there is nothing.
fn entries(map: Node<'_>) -> Vec<Entry<'_>> {
    map.entries()
        .filter(|(_, value)| !value.is_null() || !value.text().is_empty())
        .map(|(key, value)| (key.text(), value))
        .collect()
}

/// Taints as the tools that make targets write them, and no manifest does: as specs, or as a map of them.
fn is_shorthand(key: &str, taints: Node) -> bool {
    key == "taints"
        && taints.children().last().is_some_and(|last| last.text().contains(':'))
        && !taints.has_any(&["key"])
}

fn joined(path: &str, key: &str) -> String {
    format!("{path}{}{key}", if path.is_empty() { "" } else { "." })
}

/// Whether a key beside the one that led to `home` is a field there, or a slip of one that matters.
fn belongs(home: Home, fields: &[String], key: &str) -> bool {
    let is_field = |field: &String| {
        let step = inside(field, home.path).map(|rest| first_step(rest).0);
        step.is_some_and(|step| step.trim_end_matches(['[', ']', '{', '}']) == key)
    };
    let mut homes = home.known.excerpts.homes.iter();
    let is_item_field = |path: &&str| inside(path, home.path).is_some_and(|rest| rest.ends_with(&format!("[].{key}")));
    fields.iter().any(is_field)
        || home.known.layout.homes.iter().any(is_item_field)
        || homes.any(|(path, keys)| *path == home.path && spelling::nearest_of(key, keys).is_some())
}
