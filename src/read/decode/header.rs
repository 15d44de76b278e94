//! What every document starts with: its `kind` and `apiVersion`, or its `items`.

use super::super::syntax::tree::Kind;
use super::{Decoder, Field, LAX, OPEN};
use crate::model::Workload;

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

    /// The workload with its name alone, and its `metadata.annotations`, `spec` and `status`.
    pub fn workload_header(&mut self, target_kind: &str) -> (Workload, [Field<'d>; 3]) {
        let [_, _, metadata, spec, status] =
            &self.fields(&self.root(), &["apiVersion", "kind", "metadata", "spec", "status"], OPEN);
        let metadata = self.require(metadata);
        let [name, prefix, namespace, annotations] =
            &self.fields(metadata, &["name", "generateName", "namespace", "annotations"], OPEN);
        let site = self.site(name);
        let name = self.lax_name(name, prefix);
        let namespace = self.filled_text(namespace);
        // The first home of a workload's layout is that of its tolerations.
        let tolerations_path = self.layout.homes.first().unwrap_or(&"");
        let mut workload = Workload { id: self.id(name, namespace), site, tolerations_path, ..Workload::default() };
        workload.constraints.target_kind = self.texts.share(target_kind);
        (workload, [*annotations, *self.require(spec), *status])
    }

    pub(in crate::read) fn check_list(&mut self) {
        let [_, items] = &self.fields(&self.root(), &["kind", "items"], LAX);
        self.expect(items, Kind::List);
    }

    pub(in crate::read) fn check_separators(&mut self) {
        if self.root.entries().filter(|(key, _)| key.text() == "kind").count() > 1 {
            self.doubled_keys(self.root);
        }
    }
}
