//! A resource selector that selects nothing in the input, and would if one word were spelt as a resource has it.

use super::claims::precision;
use super::policy::{PropagationPolicy, ResourceSelector};
use super::resource::Propagated;
use crate::collections::IndexMap;
use crate::diagnostic::{Code, Report, Severity, Speller};
use crate::eval::World;
use crate::model::{Operator, Subject, Workload};
use crate::text::Text;

/// What a resource lacks, for each sort of word in a selector.
const SORTS: [&str; 6] = ["apiVersion", "kind", "namespace", "name", "label", "label value"];

/// Each word of the selector, with its place in `SORTS`. With a name, the labels are ignored.
fn words(selector: &mut ResourceSelector) -> Vec<(usize, &mut Text)> {
    let ResourceSelector { api_version, kind, namespace, name, labels, .. } = selector;
    let labels = labels.as_mut().filter(|_| name.is_empty());
    let mut words = vec![(0, api_version), (1, kind), (2, namespace), (3, name)];
    for wanted in labels.into_iter().flatten().filter(|it| matches!(it.operator, Operator::In | Operator::Exists)) {
        if let Subject::Label(key) = &mut wanted.subject {
            words.push((4, key));
        }
        wanted.values.iter_mut().for_each(|value| words.push((5, value)));
    }
    words
}

fn group(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

pub(in super::super) fn check_selectors(world: &World, workloads: &[Workload], report: &mut Report) {
    let policies = || workloads.iter().filter_map(|it| Some((it, it.details.get::<PropagationPolicy>()?)));
    if policies().next().is_none() {
        return;
    }
    let mut resources: Vec<_> = workloads.iter().filter_map(Propagated::of_workload).collect();
    resources.extend(world.resources.iter().filter_map(Propagated::of_resource));
    let mut spellers: [Speller; 6] = Default::default();
    for Propagated { id, metadata, .. } in &resources {
        let [versions, kinds, namespaces, names, keys, values] = &mut spellers;
        versions.learn(&metadata.api_version);
        kinds.learn(&id.kind);
        id.namespace.iter().for_each(|namespace| namespaces.learn(namespace));
        names.learn(&id.name);
        for (key, value) in metadata.labels.iter() {
            keys.learn(key);
            values.learn(value);
        }
    }
    // A version of each kind, for a selector that leaves out the group or names another version of it.
    let mut samples = IndexMap::default();
    // The core group has a Service, and so have others.
    for resource in resources.iter().filter(|resource| &*resource.id.kind != "Service") {
        samples.entry(&resource.id.kind).or_insert(&resource.metadata.api_version);
    }
    for (workload, policy) in policies() {
        let selects = |selector: &ResourceSelector| {
            resources.iter().any(|resource| resource.is_seen_by(workload) && precision(selector, resource).is_some())
        };
        for (place, selector) in policy.resource_selectors.iter().enumerate() {
            let other_version = samples.get(&selector.kind).copied().filter(|version| {
                **version != selector.api_version && ["", group(version)].contains(&group(&selector.api_version))
            });
            for (at, (sort, word)) in words(&mut selector.clone()).into_iter().enumerate() {
                let meant = spellers.get_mut(sort).and_then(|speller| speller.meant(word));
                let meant = meant.or(other_version.filter(|_| sort == 0));
                let Some(meant) = meant.filter(|_| !word.is_empty() && report.has_room(Severity::Warning)) else {
                    continue;
                };
                let mut mended = selector.clone();
                words(&mut mended).into_iter().skip(at).take(1).for_each(|(_, word)| *word = meant.clone());
                if selects(&mended) && !selects(selector) {
                    let lack = format!("such resource in the input has the {}", SORTS.get(sort).unwrap_or(&""));
                    report
                        .slip(Code::NearMissName, selector.site, &lack, [word, meant])
                        .about(&workload.id)
                        .path(format_args!("spec.resourceSelectors[{place}]"))
                        .consequence("the selector selects nothing in the input");
                    break;
                }
            }
        }
    }
}
