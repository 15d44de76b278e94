//! What an API server does to an object before it stores it.

use super::Fleet;
use crate::diagnostic::phrase::{Quoted, printed};
use crate::error::Error;
use crate::eval::kubernetes;
use crate::model::{Effect, Machine, Object, Platform, Policy, Workload, names};
use crate::read::Document;
use crate::read::value::Value;
use crate::taints::taint_exists;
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
const KEPT: [&str; 6] = [
    "metadata.uid",
    "metadata.creationTimestamp",
    "metadata.deletionTimestamp",
    "metadata.deletionGracePeriodSeconds",
    "metadata.generation",
    "metadata.resourceVersion",
];

pub(super) fn next_generation(object: &mut Value) {
    object.set(
        "metadata.generation",
        Value::literal(&object.integer_at("metadata.generation").unwrap_or(0).saturating_add(1)),
    );
}

impl Fleet {
    pub(super) fn admit(&self, mut document: Document, write: Write) -> Result<Document, Error> {
        self.name(&mut document, write)?;
        let Document { id, value, object, .. } = &mut document;
        if write == Write::Observe {
            return Ok(document);
        }
        let old = self.store.get(&id.key()).map(|record| Value::parse(&record.json));
        let version = value.text_at("metadata.resourceVersion");
        match (&old, write) {
            (Some(_), Write::Create) => return Err(Error::new("already-exists", format_args!("{id} already exists"))),
            (None, Write::Replace) => return Err(super::not_found(id)),
            (Some(old), Write::Replace)
                if !version.is_empty() && version != old.text_at("metadata.resourceVersion") =>
            {
                return Err(Error::new("conflict", format_args!("{id} has changed since version {}", Quoted(version))));
            }
            _ => {}
        }
        match object {
            Object::Machine(machine) => self.default_machine(machine, value, write),
            Object::Workload(workload) if *id.kind == *"Pod" => default_pod(workload, value),
            _ => {}
        }
        if let Some(old) = &old {
            KEPT.iter().for_each(|path| value.set(path, old.at(path).clone()));
            if value.at("spec") != old.at("spec") {
                next_generation(value);
            }
        } else {
            // A timestamp that is given stays, as it decides the order of policies.
            let created =
                Instant::parse(value.text_at("metadata.creationTimestamp")).unwrap_or_else(|| self.birth(object));
            KEPT.iter().for_each(|path| value.set(path, Value::Null));
            value.set_text("metadata.uid", &format!("00000000-0000-4000-8000-{:012x}", self.store.version + 1));
            value.set_text("metadata.creationTimestamp", &printed(&created));
            next_generation(value);
        }
        if let Object::Policy(policy) = object {
            policy.created = Instant::parse(value.text_at("metadata.creationTimestamp"));
        }
        Ok(document)
    }

    /// A new policy runs last, also among observed ones that are ahead of the clock.
    fn birth(&self, object: &Object) -> Instant {
        let mut birth = self.now();
        if matches!(object, Object::Policy(_)) {
            for record in self.store.oldest_first("ClusterTaintPolicy/") {
                if let Object::Policy(Policy { created: Some(created), .. }) = &*record.object {
                    birth = birth.max(*created);
                }
            }
        }
        birth
    }

    /// Makes up a name from `generateName`, and gives a namespace to just the kinds that have one.
    fn name(&self, Document { id, value, object, .. }: &mut Document, write: Write) -> Result<(), Error> {
        if value.text_at("metadata.name").is_empty() {
            let prefix = value.text_at("metadata.generateName");
            if prefix.is_empty() {
                return Err(Error::new(
                    "invalid",
                    format_args!("metadata.name: a {} in a fleet needs a name", id.kind),
                ));
            }
            id.name = format!("{prefix}{:05x}", self.store.version + 1).into();
        }
        if write == Write::Create && matches!(object, Object::Machine(_)) && !names::is_subdomain(&id.name) {
            return Err(Error::new(
                "invalid",
                format_args!("metadata.name: {} is no valid name: {}", Quoted(&id.name), names::SUBDOMAIN_RULE),
            ));
        }
        id.namespace = id.is_namespaced().then(|| id.namespace.clone().unwrap_or("default".into()));
        value.set_text("metadata.name", &id.name);
        value.set_text("metadata.namespace", id.namespace.as_deref().unwrap_or_default());
        match object {
            Object::Machine(machine) => (machine.name, machine.unnamed) = (id.name.clone(), false),
            Object::Policy(policy) => policy.id = id.clone(),
            Object::Workload(workload) => workload.id = id.clone(),
        }
        Ok(())
    }

    fn default_machine(&self, machine: &mut Machine, value: &mut Value, write: Write) {
        if machine.platform == Platform::Karmada {
            for taint in machine.taints.iter_mut().filter(|taint| taint.effect == Effect::NoExecute) {
                taint.time_added.get_or_insert(self.now());
            }
            value.set("spec.zone", Value::Null);
            value.set("spec.zones", Value::strings(&machine.zones));
        } else if write == Write::Create {
            let taint = kubernetes::admission_taint();
            if !taint_exists(&machine.taints, &taint) {
                machine.taints.push(taint);
            }
        }
        if *value.at("spec") == Value::Null {
            value.set("spec", Value::record(&[]));
        }
        value.set("spec.taints", Value::taints(&machine.taints));
    }
}

fn default_pod(pod: &mut Workload, value: &mut Value) {
    let mut items = value.items_at("spec.tolerations").to_vec();
    pod.demand.tolerations = pod.demand.tolerations_in_force().list;
    for added in pod.demand.tolerations.iter().skip(items.len()) {
        let (key, effect) =
            (added.key.as_deref().unwrap_or_default(), added.effect.as_ref().map_or("", Effect::as_str));
        let item =
            items.push_mut(Value::record(&[("key", key), ("operator", added.operator().as_str()), ("effect", effect)]));
        item.set("tolerationSeconds", added.toleration_seconds.map_or(Value::Null, |seconds| Value::literal(&seconds)));
    }
    value.set("spec.tolerations", Value::List(items));
}
