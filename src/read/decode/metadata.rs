//! The `metadata` of an object.

use super::super::json::key_name;
use super::super::syntax::tree::Node;
use super::{Decoder, Field, OPEN, Unknown};
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Ref, spelling};
use crate::model::{Details, Labels, Metadata, Object, Resource, TaintFault, Target, names};
use crate::position::Site;
use crate::text::Text;
use crate::time::Instant;

pub(crate) struct StrictMetadata {
    /// For `generateName`, the prefix and a `*`.
    pub name: Text,
    pub created: Option<Instant>,
    pub site: Site,
}

/// The metadata that the objects of one owner share.
#[derive(Clone)]
struct Kin {
    labels: Labels,
    owner: Option<Ref>,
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
    /// What ties the object to others. It checks nothing. The loader calls it for all but targets.
    pub fn metadata(&mut self) -> Metadata {
        let names = ["uid", "namespace", "labels", "annotations", "ownerReferences", "deletionTimestamp"];
        let fields = Node::pick_in(self.root.get("metadata"), names);
        let [uid, namespace, labels, annotations, owners, deleted] = fields;
        let wanted = self.annotations;
        let is_wanted = |key: &str| wanted.iter().any(|known| is_listed_as(key, known));
        let parts = owners.zip(labels).zip(namespace).map(|((owners, labels), namespace)| [owners, labels, namespace]);
        let Kin { labels, owner } = parts.and_then(|parts| self.recall(&parts).cloned()).unwrap_or_else(|| {
            let kin = Kin { labels: self.pairs(labels, &|_| true), owner: self.owner(owners, namespace) };
            parts.and_then(|parts| self.remember(&parts, &kin));
            kin
        });
        Metadata {
            api_version: self.texts.share(self.root.text_at("apiVersion")),
            uid: uid.map_or("", Node::text).into(),
            labels,
            annotations: self.pairs(annotations, &is_wanted),
            owner,
            is_deleting: deleted.is_some_and(|time| !time.is_null()),
            digest: 0,
        }
    }

    /// Hand-written and described pods leave the flag `controller` out.
    fn owner(&mut self, owners: Option<Node>, namespace: Option<Node>) -> Option<Ref> {
        let flagged = |flag| owners?.children().find(|owner| owner.get("controller").map(Node::text) == flag);
        let owner = flagged(Some("true")).or_else(|| flagged(None)).filter(|own| !own.text_at("kind").is_empty())?;
        Some(Ref {
            kind: self.texts.share(owner.text_at("kind")),
            name: self.texts.share(owner.text_at("name")),
            namespace: namespace.map(|namespace| self.texts.share(namespace.text())),
        })
    }

    /// Adds those of the object's annotations that go by `listed` to a target's.
    pub(in crate::read) fn annotate(&mut self, target: &mut Target, listed: &str) {
        let found = self.pairs(self.root.at("metadata.annotations"), &|key| is_listed_as(key, listed));
        target.annotations =
            target.annotations.iter().chain(found.iter()).map(|(key, value)| (key.clone(), value.clone())).collect();
    }

    /// The codes in the annotation that silences warnings. One from a later release is no fault, so only slips are.
    pub(in crate::read) fn check_codes(&mut self, codes: Node) {
        for word in codes.text().split(',').map(str::trim_ascii).filter(|word| !Code::WORDS.contains(word)) {
            if let Some(meant) = spelling::nearest_of(word, Code::WORDS) {
                let message = format_args!("no diagnostic has the code {}{}", Quoted(word), DidYouMean(Some(meant)));
                self.warn(Code::NearMissName, &Field::given(codes), message)
                    .consequence("it silences nothing")
                    .respell(word, meant);
            }
        }
    }

    fn pairs(&mut self, map: Option<Node>, is_wanted: &dyn Fn(&str) -> bool) -> Labels {
        let entries = map.into_iter().flat_map(Node::entries).filter(|(key, _)| is_wanted(key.text()));
        entries.map(|(key, value)| (self.texts.share(&key_name(key)), self.texts.share(value.text()))).collect()
    }

    /// An object of which only the name is checked.
    pub fn resource(&mut self, details: Details) -> Object {
        let [metadata] = &self.fields(&self.root(), &["metadata"], OPEN);
        let metadata = self.require(metadata);
        let [name, prefix, namespace] = &self.fields(metadata, &["name", "generateName", "namespace"], OPEN);
        let (site, name, namespace) = (self.site(name), self.lax_name(name, prefix), self.filled_text(namespace));
        Object::Resource(Resource {
            id: self.id(name, namespace),
            created: None,
            site,
            metadata: Metadata::default(),
            details,
        })
    }

    /// For `generateName`, the prefix and a `*`.
    pub(super) fn lax_name(&mut self, name: &Field<'d>, prefix: &Field<'d>) -> Text {
        match self.string(prefix).filter(|_| !name.is_given()) {
            Some(prefix) => format!("{prefix}*").into(),
            None => {
                let name = self.require(name);
                self.string(name).unwrap_or_default().into()
            }
        }
    }

    /// As strictly as the API server checks it.
    pub fn strict_metadata(&mut self, field: &Field<'d>) -> StrictMetadata {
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
        StrictMetadata { name: self.required_name(name, prefix), created: self.instant(created), site: self.site(name) }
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

/// One that is listed with a `*` at its end is a prefix.
pub(in crate::read) fn is_listed_as(annotation: &str, listed: &str) -> bool {
    listed.strip_suffix('*').map_or(annotation == listed, |start| annotation.starts_with(start))
}

/// Labels have the keys and values that taints have.
pub(super) fn label_fault<'d>(key: &Field<'d>, value: &Field<'d>) -> Option<(Field<'d>, TaintFault<'d>)> {
    if !names::is_key(key.node.text()) {
        return Some((*key, TaintFault::Key(key.node.text())));
    }
    (!value.node.is_null() && !names::is_value(value.node.text()))
        .then_some((*value, TaintFault::Value(value.node.text())))
}
