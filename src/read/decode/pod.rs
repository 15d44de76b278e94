//! Pods, and the kinds that hold a template for them. Only what decides placement is checked.

use super::metadata::label_fault;
use super::selector::{ALL_OPERATORS, Grammar, one_of};
use super::{Decoder, Field, Layout, Unknown};
use crate::diagnostic::{Code, Ref, Severity};
use crate::model::{Demand, Group, Operator, Platform, Selector, Subject, Workload};

/// A near miss of a field that matters is an error: kubectl refuses it, and other clients drop it without a word.
pub(super) const OPEN: Unknown = Unknown::Suspected(Severity::Error);

/// The first home of a workload's layout is that of its tolerations.
macro_rules! layout {
    ($spec:literal) => {
        Layout::new(
            "the API server refuses this workload",
            &[
                concat!($spec, ".tolerations"),
                concat!($spec, ".nodeSelector"),
                concat!($spec, ".affinity"),
                concat!($spec, ".affinity.nodeAffinity"),
            ],
        )
    };
}

pub(in crate::read) const POD: Layout = layout!("spec");
pub(in crate::read) const TEMPLATE: Layout = layout!("spec.template.spec");
pub(in crate::read) const CRON_JOB: Layout = layout!("spec.jobTemplate.spec.template.spec");

const NODE_LABELS: Grammar =
    Grammar { field: "nodeAffinity", operators: ALL_OPERATORS, subject: Subject::Label, checked: true };
const NODE_FIELDS: Grammar = Grammar { operators: &["In", "NotIn"], subject: |_| Subject::Name, ..NODE_LABELS };

impl<'d> Decoder<'d> {
    /// The workload with its name alone, and its `metadata.annotations`, `spec` and `status`.
    pub(super) fn workload_header(&mut self) -> (Workload, [Field<'d>; 3]) {
        let [_, _, metadata, spec, status] =
            &self.fields(&self.root(), &["apiVersion", "kind", "metadata", "spec", "status"], OPEN);
        let metadata = self.require(metadata);
        let [name, prefix, namespace, annotations] =
            &self.fields(metadata, &["name", "generateName", "namespace", "annotations"], OPEN);
        let site = self.site(name);
        let name = match self.string(prefix).filter(|_| !name.is_given()) {
            Some(prefix) => format!("{prefix}*").into(),
            None => {
                let name = self.require(name);
                self.string(name).unwrap_or_default().into()
            }
        };
        let namespace = self.filled_text(namespace).filter(|_| !self.kind.starts_with("Cluster"));
        let (id, tolerations_path) =
            (Ref { kind: self.share(self.kind), name, namespace }, self.layout.homes.first().unwrap_or(&""));
        (Workload { id, site, tolerations_path, ..Workload::default() }, [*annotations, *self.require(spec), *status])
    }

    pub(in crate::read) fn pod(&mut self) -> Workload {
        let (mut workload, [_, mut spec, _]) = self.workload_header();
        for step in ["jobTemplate", "template"].into_iter().filter(|step| workload.tolerations_path.contains(step)) {
            let [template] = &self.fields(&spec, &[step], OPEN);
            let template = self.require(template);
            let [metadata, inner] = &self.fields(template, &["metadata", "spec"], OPEN);
            self.fields(metadata, &[], OPEN);
            spec = *self.require(inner);
        }
        let names =
            ["tolerations", "nodeName", "nodeSelector", "affinity", "hostNetwork", "containers", "initContainers"];
        let [tolerations, node_name, node_selector, affinity, host_network, containers, init_containers] =
            &self.fields(&spec, &names, OPEN);
        for list in [containers, init_containers] {
            self.each(list, &mut |decoder, container| _ = decoder.fields(container, &[], OPEN));
        }
        let (tolerations, sites) = self.tolerations(tolerations, Some(Platform::Kubernetes));
        let host_network = self.boolean(host_network).unwrap_or_default();
        let mut demand =
            Demand { tolerations, daemon_set: (self.kind == "DaemonSet").then_some(host_network), ..Demand::default() };
        (demand.required, demand.groups) = (self.node_selector(node_selector), self.node_affinity(affinity));
        match self.filled_text(node_name) {
            Some(_) if matches!(self.root.text_at("status.phase"), "Succeeded" | "Failed") => {}
            Some(node) if self.kind == "Pod" => workload.running_on.push(node),
            Some(node) => {
                demand.pinned = demand.daemon_set.is_none();
                demand.required.push(one_of("nodeName", Subject::Name, Operator::In, vec![node]));
            }
            None => {}
        }
        let owners = self.root.at("metadata.ownerReferences");
        workload.is_daemon =
            owners.is_some_and(|owners| owners.children().any(|owner| owner.text_at("kind") == "DaemonSet"));
        Workload {
            demand,
            toleration_sites: sites,
            is_described: self.root.get(super::super::syntax::describe::MARK).is_some(),
            ..workload
        }
    }

    fn node_selector(&mut self, map: &Field<'d>) -> Selector {
        let pairs = self.text_map(map, &mut |decoder, key, value| {
            if let Some((field, fault)) = label_fault(key, value) {
                decoder.error(Code::InvalidSelector, &field, format_args!("{fault}"));
            }
        });
        let mut selector = Selector::new();
        for (key, value) in pairs {
            selector.push(one_of(map.name, Subject::Label(key), Operator::In, vec![value]));
        }
        selector
    }

    /// A term with no requirements matches no node.
    fn node_affinity(&mut self, affinity: &Field<'d>) -> Vec<Group> {
        let [node] = &self.fields(affinity, &["nodeAffinity"], OPEN);
        let names =
            ["requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"];
        let [required, _] = &self.fields(node, &names, Unknown::Refused);
        let [terms] = &self.fields(required, &["nodeSelectorTerms"], Unknown::Refused);
        let (terms, mut group) = (self.require(terms), Group::default());
        if terms.value().is_some_and(|terms| terms.scalar().is_none() && terms.children().next().is_none()) {
            self.error(Code::MissingField, terms, format_args!("a node affinity needs at least one term"));
        }
        self.each(terms, &mut |decoder, term| {
            let [labels, fields] = &decoder.fields(term, &["matchExpressions", "matchFields"], Unknown::Refused);
            let mut selector = Selector::new();
            decoder.expressions(labels, NODE_LABELS, &mut selector);
            decoder.expressions(fields, NODE_FIELDS, &mut selector);
            for expression in fields.node.children().filter(|_| fields.is_given()) {
                let is_single = expression.get("values").is_some_and(|values| values.children().count() == 1);
                if expression.text_at("key") != "metadata.name" || !is_single {
                    let message = format_args!("matchFields tests `metadata.name` against one value");
                    decoder.error(Code::InvalidSelector, &fields.part(expression), message);
                }
            }
            group.alternatives.extend(Some(selector).filter(|selector| !selector.is_empty()));
        });
        if required.is_given() { vec![group] } else { Vec::new() }
    }
}
