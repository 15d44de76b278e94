//! Has the loader keep a copy of each object, with only the fields that were read of it.

use serde_json::{Value, json};

use super::digest::{self, DIGEST};
use super::inventory::Written;
use super::json::Paths;
use super::loader::Loader;
use super::mask::{Aliases, Copier};
use super::syntax::describe::EXCERPT;
use super::syntax::tree::Node;
use super::{ApiResource, Role, Schema};
use crate::diagnostic::Ref;

/// What `Decoder::metadata` reads of all but targets, beside the annotations.
const TIES: Schema = Schema {
    values: &["metadata.uid", EXCERPT],
    maps: &[("metadata", &Schema::METADATA), ("metadata.ownerReferences[]", &Schema::OWNER)],
};
/// Of a kind that has no decoder, only the ties are read.
static UNREAD: Schema = Schema::of(&[]);

impl Loader<'_> {
    /// Each `Written` then has a trimmed manifest, unless its object is made of a command or of bare conditions.
    pub fn trimming(mut self) -> Self {
        self.aliases = Some(Aliases::default());
        self
    }

    pub(super) fn is_trimming(&self) -> bool {
        self.aliases.is_some()
    }

    /// The fields of `schema`, and those that `more` gives. It is null unless the loader is trimming.
    pub(super) fn copy(
        &mut self,
        root: Node,
        schema: &'static Schema,
        more: &dyn Fn() -> Vec<String>,
        faults: &[usize],
    ) -> Value {
        let Some(aliases) = &mut self.aliases else { return Value::Null };
        self.masks.of(schema, more).map_or(Value::Null, |mask| Copier { root, mask, faults, aliases }.copy(root, mask))
    }

    /// `faults` are the decoder's.
    pub(super) fn trimmed(&mut self, root: Node, known: Option<&ApiResource>, mut faults: Vec<usize>) -> Value {
        let catalog = self.catalog;
        let more = || match known.filter(|known| known.as_target().is_some()) {
            Some(known) => catalog.fields(known),
            None => {
                let annotations = catalog.annotations().iter().map(|key| format!("metadata.annotations{{{key}}}"));
                annotations.chain(TIES.paths()).collect()
            }
        };
        faults.sort_by_cached_key(|place| *place);
        let mut copy = self.copy(root, known.map_or(&UNREAD, |known| known.schema), &more, &faults);
        let Some(aliases) = &mut self.aliases else { return copy };
        for (key, usual) in [("kind", known.map(|own| own.kind)), ("apiVersion", known.map(|own| own.api_version))] {
            copy.set(key, root.get(key).map(Node::text).or(usual));
        }
        for (path, is_idle) in [
            ("metadata.generateName", root.has_any(&["metadata.name"])),
            ("metadata.creationTimestamp", !known.is_some_and(|known| matches!(known.role, Role::Policy))),
            ("metadata.annotations", *copy.at("metadata.annotations") == json!({})),
        ] {
            is_idle.then(|| copy.set(path, Value::Null));
        }
        // In a text, a live object with no status looks cut off.
        if root.source_text().is_none() && root.has_any(&["spec.containers"]) && !root.has_any(&["status"]) {
            copy.set("status", json!({}));
        }
        known.into_iter().for_each(|known| (known.redact)(root, &mut copy, aliases));
        copy
    }

    /// Keeps the copy of an object that the API server would refuse.
    pub(super) fn keep_refused(&mut self, manifest: Value) {
        if self.is_trimming() {
            let source = self.session.source;
            self.inventory.written.push(Written {
                id: Written::refused(),
                is_unnamed: false,
                source,
                extent: None,
                manifest,
            });
        }
    }

    /// An object that is read as several, which were written from `start` on, needs only one copy.
    pub(super) fn keep_one_copy(&mut self, start: usize) {
        if self.is_trimming() {
            let copies = self.inventory.written.split_off(start);
            self.inventory.written.extend(copies.into_iter().min_by_key(|own| own.id == Written::refused()));
        }
    }

    /// Keeps the copy of the object that was last found to be of a kind with no decoder. Nothing selects an Event.
    pub(super) fn keep_unread(&mut self, node: Node) -> Option<()> {
        let last = self.inventory.unread.last().filter(|last| self.is_trimming() && *last.id.kind != *"Event")?;
        let (id, api_version): (Ref, _) = (last.id.clone(), last.metadata.api_version.clone());
        let (mut manifest, source) = (self.trimmed(node, None, Vec::new()), self.session.source);
        manifest.set(DIGEST, digest::of_unread(node));
        manifest.set("kind", &*id.kind);
        manifest.set("apiVersion", &*api_version);
        self.inventory.written.push(Written { id, is_unnamed: false, source, extent: None, manifest });
        Some(())
    }
}
