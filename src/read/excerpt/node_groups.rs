//! Kinds that are not read, and hold taints. Those in the table of groups give stand-ins, and the others a warning.

use std::sync::Arc;

use serde_json::json;

use super::super::json::Paths;
use super::super::loader::Loader;
use super::super::syntax::tree::{Kind, Node};
use super::super::{ApiResource, Schema, Scope};
use crate::diagnostic::{Code, Ref, Severity};
use crate::model::{Object, Operator, Pool, READY, Requirement, Subject, Taint, Target, Unknown, parse_millis};
use crate::position::Site;
use crate::taints::parse_taints;
use crate::text::Text;

const UNKNOWN: &str = "whether any exists is unknown, as are their names, conditions and other labels";

/// What is read of a group, and of the object that holds it.
const SPEC: Schema = Schema {
    values: &["taints", "taints{}", "startupTaints", "startupTaints{}"],
    maps: &[("requirements[]", &Schema::EXPRESSION)],
};
const GROUP: Schema =
    Schema { values: &["name", "labels{}", "nodeLabels{}", "metadata.labels{}"], maps: &[("spec", &SPEC)] };
const HOLDER: Schema = Schema {
    values: &[
        "apiVersion",
        "metadata.name",
        "spec.replicas",
        "spec.limits.resources{}",
        "spec.limits{}",
        "status.resources{}",
    ],
    maps: &[("status", &Schema::STATUS)],
};

impl Loader<'_> {
    /// Says whether the object was read as groups of targets.
    pub(in crate::read) fn node_groups(&mut self, node: Node, kind: &str, api_version: &str) -> bool {
        let (mut found, takes_stand_ins) = (false, self.scope != Scope::Documents);
        for known in self.catalog.iter().filter(|_| takes_stand_ins) {
            let rows =
                known.excerpts.groups.iter().filter(|(group, own, _)| *own == kind && api_version.contains(group));
            for (path, value) in rows.filter_map(|(.., path)| Some((*path, node.at(path)?))) {
                found = true;
                match value.kind() {
                    Kind::List => value.children().for_each(|group| self.stand_in(known, node, kind, (path, group))),
                    _ => self.stand_in(known, node, kind, (path, value)),
                }
            }
        }
        if !found && let Some(taints) = taints_in(node) {
            self.not_evaluated(node, kind, taints, "this kind is not read");
        }
        found
    }

    /// The group lies at `path` in the object.
    pub(super) fn stand_in(&mut self, known: &ApiResource, object: Node, kind: &str, (path, group): (&str, Node)) {
        let name = group.get("name").or(object.at("metadata.name"));
        let site = Site { source: Some(self.session.source), span: name.unwrap_or(group).span() };
        let unnamed = format!("{kind} {}", self.inventory.targets.len() + 1);
        let made_up = format!("({} nodes)", name.map_or(&*unnamed, Node::text));
        let mut target = Target::new(known.kind, &made_up);
        let spec = group.get("spec").unwrap_or(group);
        if let Some(written) = spec.get("taints") {
            match taints(written) {
                Ok(taints) => target.taints = taints,
                Err(fault) => return self.not_evaluated(object, kind, written, &fault),
            }
        }
        let labels = ["labels", "nodeLabels", "metadata.labels"].into_iter().filter_map(|path| group.at(path));
        target.labels = labels
            .flat_map(Node::entries)
            .map(|(key, value)| (Text::from(key.text()), Text::from(value.text())))
            .collect();
        let mut named_by = known.excerpts.pool_labels.iter().filter(|(own, _)| *own == kind).peekable();
        let open_keys = named_by.peek().and(Some(known.excerpts.open_keys));
        let id = Ref::new(kind, name.map_or(&*unnamed, Node::text));
        named_by.for_each(|(_, label)| target.labels.insert((*label).into(), id.name.clone()));
        target.pool = Some(Arc::new(Pool { id, open_keys, ..pool(object, spec) }));
        (target.unknown, target.site) = (Unknown { taints: false, is_told: true, ..Unknown::ALL }, site);
        let startup = if spec.has_any(&["startupTaints"]) { ", once their startupTaints are gone" } else { "" };
        let message = format_args!(
            "the {} {} stands for those that this {kind} makes{startup}; {UNKNOWN}",
            known.kind, target.name
        );
        self.session.report.add(Severity::Info, Code::NodeGroup, site, message);
        let mut manifest = self.copy(group, &GROUP, &|| SPEC.paths(), &[]);
        if !manifest.is_null() && !path.is_empty() {
            let mut holder = self.copy(object, &HOLDER, &Vec::new, &[]);
            let mut part = json!({"kind": kind});
            part.set(path, manifest);
            json_patch::merge(&mut holder, &part);
            manifest = holder;
        }
        self.keep(Object::Target(target), manifest, group.extent(), false);
    }

    fn not_evaluated(&mut self, object: Node, kind: &str, taints: Node, reason: &str) {
        let site = Site { source: Some(self.session.source), span: taints.key_from(object).and_then(Node::span) };
        let name = format!("{kind} {}", object.text_at("metadata.name"));
        let message = format_args!("the taints of {} are not evaluated: {reason}", name.trim_ascii_end());
        let finding = self.session.report.warn(Code::TaintsNotEvaluated, site, message);
        finding.consequence("give the nodes or clusters that carry them, to see what they do");
    }
}

fn pool(object: Node, spec: Node) -> Pool {
    let mut conditions = object.at("status.conditions").into_iter().flat_map(Node::children);
    let is_unready = conditions.any(|own| own.text_at("type") == READY && own.text_at("status") == "False");
    let mut pool = Pool { is_closed: is_unready || object.has_any(&["spec.replicas"]), ..Pool::default() };
    for own in spec.get("requirements").into_iter().flat_map(Node::children) {
        let values = own.get("values").into_iter().flat_map(Node::children).map(|value| value.text().into());
        let (key, operator) = (Subject::Label(own.text_at("key").into()), own.text_at("operator").into());
        // One with an operator that is not known leaves its label open.
        let operator = if let Operator::Other(_) = operator { continue } else { operator };
        pool.requirements.push(Requirement::new(key, operator, values.collect()));
    }
    pool.startup_taints = spec.get("startupTaints").and_then(|own| taints(own).ok()).unwrap_or_default();
    for (name, limit) in
        object.at("spec.limits.resources").or(object.at("spec.limits")).into_iter().flat_map(Node::entries)
    {
        let used = object.at("status.resources").and_then(|all| parse_millis(all.get(name.text())?.text()));
        let left = parse_millis(limit.text()).map(|limit| limit.saturating_sub(used.unwrap_or(0)));
        left.into_iter().for_each(|left| pool.left.update(&name.text().into(), |_| left));
    }
    pool
}

/// Tools write a taint as a map, as a spec of `kubectl taint`, or as a key with the rest of the spec for its value.
fn taints(written: Node) -> Result<Vec<Taint>, String> {
    let of_item = |item: Node| match item.kind() {
        Kind::Map => format!("{}={}:{}", item.text_at("key"), item.text_at("value"), item.text_at("effect")),
        _ => item.text().into(),
    };
    let specs: Vec<String> = match written.kind() {
        Kind::List => written.children().map(of_item).collect(),
        Kind::Map => written.entries().map(|(key, rest)| format!("{}={}", key.text(), rest.text())).collect(),
        _ => vec![of_item(written)],
    };
    let parsed = parse_taints(&specs.iter().map(String::as_str).collect::<Vec<_>>());
    parsed.map(|parsed| parsed.taints_to_add).map_err(|error| error.to_string())
}

/// The first list of taints at any depth.
fn taints_in(node: Node<'_>) -> Option<Node<'_>> {
    let is_list = |value: Node| value.kind() == Kind::List && !value.is_empty();
    let own = node.entries().find(|&(key, value)| is_list(value) && is_taints(key.text()));
    own.map(|(_, value)| value).or_else(|| node.children().find_map(taints_in))
}

/// Such as `taints`, `nodeTaints` or `node_taints`.
fn is_taints(key: &str) -> bool {
    key.ends_with("Taints") || key.ends_with("taints")
}
