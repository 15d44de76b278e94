//! What a trimmed pod or template keeps of the fields that are private, or of which only a part is read.

use serde_json::Value;

use super::super::names::POD;
use super::controller::command_line;
use super::describe::MARK;
use super::pod_spec::items;
use crate::model::READY;
use crate::read::Aliases;
use crate::read::json::Paths;
use crate::read::syntax::tree::Node;

/// The same on every machine, so they tell nothing.
const COMMON_ADDRESSES: [&str; 5] = ["", "0.0.0.0", "127.0.0.1", "::", "::1"];
const PROGRAMS: [&str; 2] = ["karmada-controller-manager", "karmada-webhook"];
/// Parts of the arguments that switch their failover.
const SWITCHES: [&str; 4] = ["-taint-", "Failover=", "PropagateDeps=", "AllBeta="];

pub(super) fn pods(object: Node, copy: &mut Value, aliases: &mut Aliases) {
    if copy.text_at("kind") == POD {
        shorten(copy);
    }
    tidy(copy, aliases);
    object.get(MARK).into_iter().for_each(|_| copy.set(MARK, true));
    let copies = copy.pointer_mut("/spec/template/spec/containers").and_then(Value::as_array_mut);
    for (container, copy) in items(object, "spec.template.spec.containers").zip(copies.into_iter().flatten()) {
        let line = command_line(container).unwrap_or_default();
        let program = |word: &str| PROGRAMS.into_iter().find(|name| word.rsplit('/').next() == Some(name));
        let is_switch = |word: &&str| SWITCHES.iter().any(|part| word.contains(part));
        let words = line.iter().filter_map(|word| program(word).or(Some(&**word).filter(is_switch)));
        if line.iter().any(|word| program(word).is_some()) {
            copy.set("command", Value::from_iter(words));
        } else if program(container.text_at("name")).is_some() {
            // With no command, it would be known by its name.
            copy.set("command", ["other"]);
        }
    }
}

/// Pods are most of a cluster. The objects that one uses are read from its owner's template, if it has an owner.
fn shorten(pod: &mut Value) {
    let is_owned = !pod.at("metadata.ownerReferences").is_null();
    let mut retain = |path, is_read: &dyn Fn(&Value) -> bool| {
        let items =
            pod.at(path).as_array().map(|items| Value::from_iter(items.iter().filter(|own| is_read(own)).cloned()));
        items.into_iter().for_each(|items| pod.set(path, items));
    };
    retain("status.conditions", &|own| {
        own.text_at("status") != "True" || matches!(own.text_at("type"), READY | "PodResizePending")
    });
    retain("status.containerStatuses", &|own| !own.at("resources").is_null());
    retain("status.initContainerStatuses", &|own| !own.at("resources").is_null());
    retain("spec.volumes", &|own| {
        !is_owned || ["configMap", "secret", "projected"].iter().all(|key| own.at(key).is_null())
    });
}

/// Replaces the addresses of host ports, and drops the variables and sources that name no object.
fn tidy(value: &mut Value, aliases: &mut Aliases) {
    value.as_array_mut().into_iter().flatten().for_each(|item| tidy(item, aliases));
    let Some(map) = value.as_object_mut() else { return };
    map.retain(|key, inner| {
        match (key.as_str(), &mut *inner) {
            ("env" | "sources", Value::Array(items)) => {
                items.retain(holds_text);
                return !items.is_empty();
            }
            ("hostIP", Value::String(address)) if !COMMON_ADDRESSES.contains(&address.as_str()) => {
                *inner = aliases.of(address);
            }
            _ => tidy(inner, aliases),
        }
        true
    });
}

fn holds_text(value: &Value) -> bool {
    value.as_object().map_or(value.is_string(), |map| map.values().any(holds_text))
}
