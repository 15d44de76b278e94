use serde::Serialize;
use serde_json::Value;

use super::incidents::domains;
use super::input::read;
use super::kinds::KindRole;
use super::ownership::Ownership;
use crate::collections::{HashMap, HashSet};
use crate::diagnostic::{Diagnostic, Ref, Report};
use crate::model::{Condition, Labels, Taint, Target};
use crate::options::Options;
use crate::platform::{CATALOG, PLATFORMS};
use crate::position::{Origin, Positions};
use crate::read::{Inventory, Scope, Source, Written};
use crate::text::Text;

/// What `inspect` gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Inspection {
    /// Each usable object, in input order. Of two equal ones, the later takes the place of the earlier.
    pub objects: Vec<Inspected>,
    /// From reading alone.
    pub diagnostics: Vec<Diagnostic>,
}

/// One object as it was given, before any controller has run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Inspected {
    #[serde(rename = "ref")]
    pub id: Ref,
    pub role: KindRole,
    /// A target that has no name of its own, such as a bare status.
    pub unnamed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Parsed objects have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// A target's.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pub labels: Labels,
    /// A target's zones and region, each as the selector of an incident, such as `zone=a`. Absent when empty.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "Array<string>", optional))]
    pub domains: Vec<String>,
    /// A target's.
    pub conditions: Vec<Condition>,
    /// Those that a target carries, or that a policy manages.
    pub taints: Vec<Taint>,
    /// The targets that a workload runs on.
    pub running_on: Vec<Ref>,
    /// For a workload that has an owner, the topmost that the input shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Ref>,
    /// Every field, with `kind` and `apiVersion` filled in, if that was asked for. A bare status has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "object", optional))]
    pub manifest: Option<Value>,
}

/// From an object's first character to just past its last. Positions count as a diagnostic's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Range {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// What the input holds, and where.
///
/// ```
/// use kubetaint::{Instant, Options, Source, inspect};
///
/// let text = "kind: Node\nmetadata: {name: n1}\n---\nconditions: [{type: Ready, status: 'True'}]";
/// let objects = inspect(&[Source::text(text)], &Options::at(Instant::default())).objects;
/// assert_eq!(objects[0].id.to_string(), "Node n1");
/// assert_eq!((objects[1].unnamed, objects[1].range.map(|range| range.line)), (true, Some(4)));
/// ```
pub fn inspect(sources: &[Source], options: &Options) -> Inspection {
    let mut report = Report::default();
    let mut inventory = read(sources, options, Scope::Inspection { manifests: options.manifests }, &mut report);
    let mut written = std::mem::take(&mut inventory.written);
    let mut contents = contents(&inventory);
    let mut objects = Vec::new();
    for group in written.chunk_by_mut(|a, b| a.source == b.source) {
        let source = group.first().and_then(|first| sources.get(first.source));
        let text = source.and_then(Origin::as_text).unwrap_or_default();
        let positions = Positions::new(text, group.iter().filter_map(|object| object.extent));
        for Written { id, extent, manifest, .. } in group {
            let Some(object) = contents.get_mut(id).and_then(Vec::pop) else { continue };
            let range = extent.map(|span| positions.of(span));
            objects.push(Inspected {
                file: source.and_then(Origin::file).map(Into::into),
                range: range.map(|((line, column), (end_line, end_column))| Range {
                    line,
                    column,
                    end_line,
                    end_column,
                }),
                manifest: Some(manifest.take()).filter(Value::is_object),
                ..object
            });
        }
    }
    Inspection { objects, diagnostics: report.finish(sources) }
}

/// What the model holds of each object. Those that share a `generateName` are listed last first.
fn contents(inventory: &Inventory) -> HashMap<Ref, Vec<Inspected>> {
    let blank = |id: Ref| {
        let role = CATALOG.get(&id.kind).map_or(KindRole::Workload, |known| known.role.into());
        let (labels, conditions, taints, running_on) = Default::default();
        Inspected {
            id,
            role,
            unnamed: false,
            file: None,
            range: None,
            labels,
            domains: Vec::new(),
            conditions,
            taints,
            running_on,
            owner: None,
            manifest: None,
        }
    };
    let targets = inventory.targets.iter().map(|target| {
        let Target { unnamed, labels, conditions, taints, .. } = target.clone();
        let selectors = |key| domains(target, key).iter().map(move |value| format!("{key}={value}"));
        let domains = ["zone", "region"].into_iter().flat_map(selectors).collect();
        Inspected { unnamed, labels, domains, conditions, taints, ..blank(target.id()) }
    });
    let resources = inventory.resources.iter().map(|resource| Inspected {
        taints: resource.details.as_policy().map_or(Vec::new(), |policy| policy.taints().to_vec()),
        ..blank(resource.id.clone())
    });
    let (owners, given): (_, HashSet<_>) =
        (Ownership::new(&inventory.workloads), inventory.workloads.iter().map(|own| own.id.key()).collect());
    let top = |direct| {
        let (top, is_given) = (owners.top(direct), |id: &Ref| given.contains(&id.key()));
        let mut named = PLATFORMS.iter().filter(|_| !is_given(top)).flat_map(|platform| platform.owners_by_name(top));
        named.find(is_given).unwrap_or_else(|| top.clone())
    };
    let workloads = inventory.workloads.iter().map(|workload| Inspected {
        owner: workload.metadata.owner.as_ref().map(top),
        running_on: workload.running_on.iter().map(|name: &Text| workload.target(name)).collect(),
        ..blank(workload.id.clone())
    });
    let mut contents = HashMap::<_, Vec<_>>::default();
    for object in targets.chain(resources).chain(workloads).rev() {
        contents.entry(object.id.clone()).or_default().push(object);
    }
    contents
}
