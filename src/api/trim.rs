use serde::Serialize;
use serde_json::Value;

use super::advice;
use super::input::{load, world_of};
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::model::{Condition, Target};
use crate::options::Options;
use crate::platform::CATALOG;
use crate::position::Origin;
use crate::read::json::{Paths, to_value};
use crate::read::syntax::yaml::Readers;
use crate::read::{Inventory, Loader, Scope, Source, UNKNOWN_PARTS, Written, quotes, writer};
use crate::text::Text;

/// What `trim` gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Trimmed {
    /// One document for each object. It is empty if there is none.
    pub yaml: String,
    /// From reading alone. Text that cannot be read is left out of `yaml`, and has an error here.
    pub diagnostics: Vec<Diagnostic>,
}

/// Only what answers depend on, as YAML on which the other operations answer the same.
///
/// ```
/// use kubetaint::{Instant, Options, Source, trim};
///
/// let pod = Source::text("{kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: private}]}}");
/// let yaml = trim(&[pod], &Options::at(Instant::default())).yaml;
/// assert_eq!(yaml, "---\napiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{name: a}]}\n");
/// ```
pub fn trim(sources: &[Source], options: &Options) -> Trimmed {
    trim_file(sources, None, options)
}

/// Like `trim`, but given a file name it writes only what that source holds. The others help to tell what an excerpt is.
pub fn trim_file(sources: &[Source], file: Option<&str>, options: &Options) -> Trimmed {
    let (mut report, mut yaml) = (Report::default(), String::new());
    let options = &Options { remedies: false, ..*options };
    let mut inventory =
        Loader::new(&CATALOG, options, Scope::Apps, &mut report).trimming().load(sources, Readers::Both);
    let mut public: HashSet<Text> = inventory.written.iter().map(|own| own.id.name.clone()).collect();
    let is_wanted = |source: Option<usize>| file.is_none() || source.and_then(|at| sources.get(at)?.file()) == file;
    let diagnostics = report.finish(sources);
    let told: HashSet<Text> = diagnostics.iter().map(|own| own.message.as_str().into()).collect();
    // The copy of an object that was refused is of use only if it is refused too, and for the same reasons.
    let has_same_faults = |text: &str| {
        let mut report = Report::default();
        let read = load(&[Source::text(text)], options, Scope::Apps, &mut report);
        read.targets.len() + read.resources.len() + read.workloads.len() == 0
            && report.finish_unplaced().iter().all(|own| told.contains(own.message.as_str()))
    };
    for Written { id, source, manifest, .. } in completed(&mut inventory, &public, options) {
        let start = yaml.len();
        writer::document(&manifest, &mut yaml);
        if !is_wanted(Some(source)) || (id == Written::refused() && !yaml.get(start..).is_some_and(has_same_faults)) {
            yaml.truncate(start);
        }
    }
    let mut seen = HashSet::<Text>::default();
    for message in inventory.messages.iter().filter(|own| is_wanted(own.site().source)) {
        let event = quotes::event_of(message, &CATALOG, &mut public);
        event.iter().filter(|own| seen.insert(own.to_string().into())).for_each(|own| writer::document(own, &mut yaml));
    }
    Trimmed { yaml, diagnostics }
}

/// The copies, with what the loader learnt from the rest of the input.
fn completed(inventory: &mut Inventory, public: &HashSet<Text>, options: &Options) -> Vec<Written> {
    let mut written = std::mem::take(&mut inventory.written);
    let places: HashMap<_, usize> = written.iter().enumerate().map(|(place, own)| (own.id.key(), place)).collect();
    let mut edit = |id: &Ref, edit: &dyn Fn(&mut Value)| {
        places
            .get(&id.key())
            .and_then(|place| written.get_mut(*place))
            .into_iter()
            .for_each(|own| edit(&mut own.manifest))
    };
    let world = world_of(inventory.targets.clone(), inventory.resources.clone(), options);
    let advice = advice::gather(&world, &|_| true);
    let mut quoted = HashMap::<&Text, Vec<_>>::default();
    for said in advice.iter().flat_map(|own| &own.conditions) {
        quoted.entry(&said.target).or_default().push((&said.condition_type, quotes::censored(&said.message, public)));
    }
    for target in inventory.targets.iter().filter(|target| target.pool.is_none()) {
        edit(&target.id(), &|manifest| complete(manifest, target, quoted.get(&target.name).map_or(&[], Vec::as_slice)));
    }
    // A policy has the age of an earlier one of its name.
    for resource in inventory.resources.iter().filter(|own| !own.id.name.ends_with('*')) {
        let Some(created) = resource.created else { continue };
        edit(&resource.id, &|manifest| manifest.set("metadata.creationTimestamp", created.to_string()));
    }
    // An excerpt, which has its name in brackets, may be made of several tolerations.
    for workload in inventory.workloads.iter().filter(|own| own.id.name.starts_with('(')) {
        edit(&workload.id, &|manifest| {
            manifest.set(workload.tolerations_path, to_value(&workload.constraints.tolerations))
        });
    }
    written
}

/// Commands and bare conditions change a target after it is read. `quoted` has the messages that advice shows.
fn complete(manifest: &mut Value, target: &Target, quoted: &[(&Text, String)]) {
    if manifest.is_null() {
        manifest.set("apiVersion", CATALOG.get(&target.kind).map(|known| known.api_version));
        manifest.set("kind", &*target.kind);
        manifest.set("metadata.name", (!target.unnamed).then_some(&*target.name));
        let entry = |Condition { condition_type, status }: &Condition| {
            Value::from_iter([("type", &**condition_type), ("status", &**status)])
        };
        manifest.set("status.conditions", Value::from_iter(target.conditions.iter().map(entry)));
    }
    manifest.set("spec.taints", to_value(&target.taints));
    let conditions = manifest.pointer_mut("/status/conditions").and_then(Value::as_array_mut);
    for condition in conditions.into_iter().flatten() {
        let said = quoted.iter().find(|(own, _)| ***own == *condition.text_at("type"));
        condition.set("message", said.map(|(_, message)| &**message));
    }
    if target.unknown.is_any() || target.ready().is_none() {
        manifest.as_object_mut().map(|all| all.insert(UNKNOWN_PARTS.into(), target.unknown.words().into()));
    }
}
