//! The `metadata` of an object that is checked as strictly as the API server checks it.

use super::{Decoder, Field, Unknown};
use crate::diagnostic::Code;
use crate::diagnostic::phrase::Quoted;
use crate::model::{TaintFault, names};
use crate::position::Site;
use crate::text::Text;
use crate::time::Instant;

pub(crate) struct Metadata {
    /// For `generateName`, the prefix and a `*`.
    pub name: Text,
    pub created: Option<Instant>,
    pub site: Site,
}

const FIELDS: [&str; 15] = [
    "name",
    "generateName",
    "creationTimestamp",
    "labels",
    "annotations",
    "finalizers",
    "generation",
    "namespace",
    "uid",
    "resourceVersion",
    "selfLink",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "ownerReferences",
    "managedFields",
];

impl<'d> Decoder<'d> {
    pub fn strict_metadata(&mut self, field: &Field<'d>) -> Metadata {
        let field = self.require(field);
        let [name, prefix, created, labels, annotations, finalizers, generation, namespace, uid, version, ..] =
            &self.fields(field, &FIELDS, Unknown::Refused);
        self.text_map(labels, &mut Self::check_label);
        self.text_map(annotations, &mut |decoder, key, _| {
            if !names::is_key(&key.node.text().to_ascii_lowercase()) {
                decoder.error(Code::InvalidValue, key, format_args!("{}", TaintFault::Key(key.node.text())));
            }
        });
        self.texts(finalizers);
        self.integer(generation);
        for field in [namespace, uid, version] {
            self.string(field);
        }
        Metadata { name: self.required_name(name, prefix), created: self.instant(created), site: self.site(name) }
    }

    pub(super) fn required_name(&mut self, name: &Field<'d>, prefix: &Field<'d>) -> Text {
        let (given, generated) = (self.string(name).unwrap_or_default(), self.string(prefix).unwrap_or_default());
        let (field, word) = if given.is_empty() && !generated.is_empty() { (prefix, generated) } else { (name, given) };
        let is_prefix = word != given;
        let is_valid = names::is_subdomain(if is_prefix { word.trim_end_matches('-') } else { word });
        if self.require(field).is_given() && !is_valid && field.node.scalar().is_some() {
            self.error(
                Code::InvalidValue,
                field,
                format_args!("{} is no valid name: {}", Quoted(word), names::SUBDOMAIN_RULE),
            );
        }
        if is_prefix { format!("{word}*").into() } else { word.into() }
    }

    pub(super) fn check_label(&mut self, key: &Field<'d>, value: &Field<'d>) {
        if let Some((field, fault)) = label_fault(key, value) {
            self.error(Code::InvalidValue, &field, format_args!("{fault}"));
        }
    }
}

/// Labels have the keys and values that taints have.
pub(super) fn label_fault<'d>(key: &Field<'d>, value: &Field<'d>) -> Option<(Field<'d>, TaintFault<'d>)> {
    if !names::is_key(key.node.text()) {
        return Some((*key, TaintFault::Key(key.node.text())));
    }
    (!value.node.is_null() && !names::is_value(value.node.text()))
        .then_some((*value, TaintFault::Value(value.node.text())))
}
