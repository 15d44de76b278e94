//! Copies the listed fields out of a tree. Any other is left out, so a field that nobody thought of stays private.

use serde_json::{Map, Value};

use super::Schema;
use super::decode::metadata::is_listed_as;
use super::json::key_name;
use super::syntax::plain::Scalar;
use super::syntax::tree::{Kind, Node};
use super::writer::UNQUOTED;
use crate::collections::IndexSet;
use crate::diagnostic::spelling;
use crate::text::Text;

/// What stands for a value that is left out.
pub(super) const OMITTED: &str = "omitted";

/// The paths of a `Schema`, as a tree. A list has the mask of its items.
#[derive(Default)]
pub(super) struct Mask {
    /// A name that ends in `*` is a prefix.
    fields: Vec<(Text, Mask)>,
    keeps_scalar: bool,
}

impl Mask {
    pub fn add(&mut self, path: &str) {
        let (steps, key) = path.split_once('{').map_or((path, None), |(steps, key)| (steps, key.strip_suffix('}')));
        let key = key.map(|key| if key.is_empty() { "*" } else { key });
        let mut mask = Some(self);
        for name in steps.split('.').map(|step| step.trim_end_matches("[]")).chain(key) {
            mask = mask.and_then(|Self { fields, .. }| {
                if fields.iter().all(|(own, _)| **own != *name) {
                    fields.push((name.into(), Self::default()));
                }
                fields.iter_mut().find(|(own, _)| **own == *name).map(|(_, inner)| inner)
            });
        }
        mask.into_iter().for_each(|mask| mask.keeps_scalar = true);
    }

    pub fn field(&self, key: &str) -> Option<&Self> {
        self.fields.iter().find(|(name, _)| is_listed_as(key, name)).map(|(_, inner)| inner)
    }

    /// Drops the other fields.
    pub fn retain(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.retain(item)),
            Value::Object(map) => map.retain(|key, inner| self.field(key).map(|mask| mask.retain(inner)).is_some()),
            _ => {}
        }
    }

    /// The field of that name at any depth.
    fn find(&self, key: &str) -> Option<&Self> {
        let own = self.fields.iter().find(|(name, _)| **name == *key).map(|(_, inner)| inner);
        own.or_else(|| self.fields.iter().find_map(|(_, inner)| inner.find(key)))
    }
}

/// The mask of each schema that has been met, by its address.
#[derive(Default)]
pub(super) struct Masks(Vec<(&'static Schema, Mask)>);

impl Masks {
    /// `more` gives further paths, and is called only the first time.
    pub fn of(&mut self, schema: &'static Schema, more: &dyn Fn() -> Vec<String>) -> Option<&Mask> {
        let place = self.0.iter().position(|(own, _)| std::ptr::eq(*own, schema)).unwrap_or(self.0.len());
        if place == self.0.len() {
            let mut mask = Mask::default();
            schema.paths().iter().chain(&more()).for_each(|path| mask.add(path));
            self.0.push((schema, mask));
        }
        self.0.get(place).map(|(_, mask)| mask)
    }
}

/// Numbers that stand for addresses, of which answers ask only whether two are the same.
#[derive(Default)]
pub(crate) struct Aliases(IndexSet<Text>);

impl Aliases {
    pub fn of(&mut self, address: &str) -> Value {
        format!("{OMITTED}://{}", self.0.insert_full(address.into()).0 + 1).into()
    }
}

/// Copies one object.
pub(super) struct Copier<'c> {
    pub root: Node<'c>,
    pub mask: &'c Mask,
    /// The places in `root` at which there are findings, in order. The copy has the same faults.
    pub faults: &'c [usize],
    pub aliases: &'c mut Aliases,
}

impl Copier<'_> {
    pub fn copy(&mut self, node: Node, mask: &Mask) -> Value {
        let text = node.text();
        match node.scalar() {
            None if node.kind() == Kind::List => node.children().map(|item| self.copy(item, mask)).collect(),
            None => self.map(node, mask).into(),
            Some(Scalar::Null) => Value::Null,
            Some(Scalar::String) if !mask.keeps_scalar => OMITTED.into(),
            Some(Scalar::String) if text.contains("://") && !text.starts_with(['{', '[']) => self.aliases.of(text),
            Some(Scalar::String) => text.into(),
            // Decoders tell `True` from `true`, so the spelling stays.
            Some(_) => format!("{UNQUOTED}{}", if mask.keeps_scalar { text } else { "0" }).into(),
        }
    }

    fn map(&mut self, map: Node, mask: &Mask) -> Map<String, Value> {
        let (mut copy, nothing) = (Map::new(), Mask::default());
        for (key, value) in map.entries() {
            let name = key_name(key);
            let inner = mask.field(&name).or_else(|| {
                let first = *self.faults.get(self.faults.partition_point(|&at| at < key.place_in(self.root)))?;
                let meant = || mask.field(spelling::nearest(&name, mask.fields.iter().map(|(name, _)| &**name))?);
                let misplaced = || self.mask.find(&name).filter(|_| value.scalar().is_none());
                let is_at_key = first == key.place_in(self.root);
                (first < value.place_in(self.root) + value.size())
                    .then(|| is_at_key.then(|| meant().or_else(misplaced)).flatten().unwrap_or(&nothing))
            });
            if let Some(inner) = inner {
                copy.insert(name.into(), self.copy(value, inner));
            }
        }
        copy
    }
}
