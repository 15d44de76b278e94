//! What an API server does to an object before it stores it.

use serde_json::{Map, Value};

use super::Fleet;
use super::reading::Trust;
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Key, Ref};
use crate::error::Error;
use crate::model::{Object, names};
use crate::platform::{self, Admission, CATALOG, MADE_UP_UID};
use crate::read::json::{Paths, to_value};
use crate::read::{Document, Source};
use crate::text::Text;
use crate::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Write {
    Create,
    Replace,
    /// Create or replace, whatever the version.
    Apply,
    /// Store as it is: a real server has admitted it.
    Observe,
}

/// What only the server sets, and no update changes.
const KEPT: [&str; 4] =
    ["metadata.uid", "metadata.creationTimestamp", "metadata.generation", "metadata.resourceVersion"];

/// The same, but `apply` takes them from a dump.
const DELETION: [&str; 2] = ["metadata.deletionTimestamp", "metadata.deletionGracePeriodSeconds"];

/// People write these fields both as strings and as numbers.
fn written(manifest: &Value, path: &str) -> String {
    match manifest.at(path) {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub(super) fn next_generation(manifest: &mut Value) {
    manifest.set(
        "metadata.generation",
        written(manifest, "metadata.generation").parse().unwrap_or(0_i64).saturating_add(1),
    );
}

pub(super) fn is_deleting(manifest: &Value) -> bool {
    !manifest.at("metadata.deletionTimestamp").is_null()
}

pub(super) fn not_found(id: &Ref) -> Error {
    Error::new("not-found", format_args!("there is no {id}"))
}

/// With a namespace for just the kinds that have one.
pub(super) fn stored_as(id: &Ref) -> Ref {
    let is_namespaced = CATALOG.get(&id.kind).is_none_or(|known| known.namespaced);
    Ref { namespace: is_namespaced.then(|| id.namespace_or_default()), ..id.clone() }
}

impl Fleet {
    pub(super) fn admit(&self, mut document: Document, write: Write) -> Result<Document, Error> {
        self.name(&mut document, write)?;
        if write == Write::Observe {
            return Ok(document);
        }
        self.settle_deletion(&mut document, write);
        let Document { id, manifest, object, .. } = &mut document;
        let old = self.store.get(&id.key()).map(|record| &*record.manifest);
        let version = written(manifest, "metadata.resourceVersion");
        match (old, write) {
            (Some(_), Write::Create) => return Err(Error::new("already-exists", format_args!("{id} already exists"))),
            (None, Write::Replace) => return Err(not_found(id)),
            (Some(old), Write::Replace)
                if !version.is_empty() && version != written(old, "metadata.resourceVersion") =>
            {
                return Err(Error::new(
                    "conflict",
                    format_args!("{id} has changed since version {}", Quoted(&version)),
                ));
            }
            _ => {}
        }
        if let Some(platform) = platform::of_kind(&id.kind) {
            let (is_create, options) = (write == Write::Create, &self.options);
            let previous = self.store.get(&id.key()).map(|record| &*record.object);
            let resource = &|key: &Key| self.store.get(key)?.object.as_resource();
            platform.admit(Admission { object, manifest, previous, is_create, now: self.now(), options, resource });
        }
        if let Object::Target(target) = object {
            if manifest.at("spec").is_null() {
                manifest.set("spec", Map::new());
            }
            manifest.set("spec.taints", to_value(&target.taints));
        }
        if let Some(old) = old {
            KEPT.iter().for_each(|path| manifest.set(path, old.at(path).clone()));
            if manifest.at("spec") != old.at("spec") {
                next_generation(manifest);
            }
        } else {
            // A timestamp that is given stays, as it decides the order of policies.
            let created = created(manifest).unwrap_or_else(|| self.birth(object));
            // So does the uid of a policy that is applied, as its targets may know it by that.
            let policy = object.as_resource().filter(|own| own.details.as_policy().is_some() && write == Write::Apply);
            let uid = policy.and_then(|policy| Text::filled(&policy.metadata.uid));
            KEPT.iter().for_each(|path| manifest.set(path, Value::Null));
            manifest.set(
                "metadata.uid",
                &*uid.unwrap_or_else(|| format!("{MADE_UP_UID}{:012x}", self.store.version + 1).into()),
            );
            manifest.set("metadata.creationTimestamp", created.to_string());
            next_generation(manifest);
        }
        if let Object::Resource(resource) = object {
            resource.created = created(manifest);
            if resource.details.as_policy().is_some() {
                resource.metadata.uid = manifest.text_at("metadata.uid").into();
            }
        }
        Ok(document)
    }

    /// No write ends a deletion, and only `apply` brings one in. The rules must see what is stored.
    fn settle_deletion(&self, Document { id, manifest, object, .. }: &mut Document, write: Write) {
        let old = self.store.get(&id.key()).map_or(&Value::Null, |record| &*record.manifest);
        let is_written = is_deleting(manifest);
        if write == Write::Apply && is_written && !is_deleting(old) {
            return;
        }
        DELETION.iter().for_each(|path| manifest.set(path, old.at(path).clone()));
        if is_written != is_deleting(old)
            && let Ok(stored) = self.read_one(Source::value(manifest), Trust::Admitted)
        {
            *object = stored.object;
        }
    }

    /// A new policy runs last, also among observed ones that are ahead of the clock.
    fn birth(&self, object: &Object) -> Instant {
        let policy = object.as_resource().filter(|resource| resource.details.as_policy().is_some());
        let peers = policy.into_iter().flat_map(|policy| self.store.of_kind(&policy.id.kind, &|_| true));
        peers.filter_map(|record| record.object.as_resource()?.created).fold(self.now(), Instant::max)
    }

    /// Makes up a name from `generateName`, and gives a namespace to just the kinds that have one.
    fn name(&self, Document { id, manifest, object, .. }: &mut Document, write: Write) -> Result<(), Error> {
        if manifest.text_at("metadata.name").is_empty() {
            let prefix = manifest.text_at("metadata.generateName");
            if prefix.is_empty() {
                return Err(Error::new(
                    "invalid",
                    format_args!("metadata.name: a {} in a fleet needs a name", id.kind),
                ));
            }
            id.name = format!("{prefix}{:05x}", self.store.version + 1).into();
        }
        if write == Write::Create && object.as_target().is_some() && !names::is_subdomain(&id.name) {
            let message =
                format_args!("metadata.name: {} is no valid name: {}", Quoted(&id.name), names::SUBDOMAIN_RULE);
            return Err(Error::new("invalid", message));
        }
        *id = stored_as(id);
        manifest.set("metadata.name", &*id.name);
        manifest.set("metadata.namespace", id.namespace.as_deref());
        object.rename(id);
        Ok(())
    }
}

fn created(manifest: &Value) -> Option<Instant> {
    Instant::parse(manifest.text_at("metadata.creationTimestamp"))
}
