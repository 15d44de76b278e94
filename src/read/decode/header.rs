//! What every document starts with: its `kind` and `apiVersion`, or its `items`.

use super::super::syntax::tree::Kind;
use super::{Decoder, Field, Unknown};
use crate::diagnostic::Severity;

const OPEN: Unknown = Unknown::Suspected(Severity::Warning);

impl<'d> Decoder<'d> {
    /// Checks `kind` and `apiVersion` against the ones that the object is read as.
    pub(in crate::read) fn check_type(&mut self, api_version: &str, required: bool) {
        let values = self.root.pick(["kind", "apiVersion"]);
        for ((name, expected), value) in [("kind", self.kind), ("apiVersion", api_version)].into_iter().zip(values) {
            let field = Field::of(self.root, name, value);
            if required {
                self.require(&field);
            }
            if self.string(&field).is_some_and(|word| word != expected) {
                self.check_word(&field, &[expected], None);
            }
        }
    }

    pub(in crate::read) fn check_list(&mut self) {
        let [_, items] = &self.fields(&self.root(), &["kind", "items"], OPEN);
        self.expect(items, Kind::List);
    }

    pub(in crate::read) fn check_separators(&mut self) {
        if self.root.entries().filter(|(key, _)| key.text() == "kind").count() > 1 {
            self.doubled_keys(self.root);
        }
    }
}
