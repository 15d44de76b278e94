//! Karmada's propagation policies and bindings.

use super::super::subtree;
use super::pod::OPEN;
use super::selector::{ANY_FIELDS, Grammar};
use super::{Decoder, Field, Layout, Unknown};
use crate::diagnostic::Code;
use crate::model::{Group, Platform, Selector, Toleration, Workload};

pub(in crate::read) const LAYOUT: Layout = Layout::new(
    "the API server refuses this workload",
    &[
        "spec.placement.clusterTolerations",
        "spec.placement.clusterAffinity",
        "spec.placement.clusterAffinities",
        "spec.placement.clusterAffinity.clusterNames",
    ],
);

const APPLIED_PLACEMENT: &str = "policy.karmada.io/applied-placement";
const CHECKED_FIELDS: Grammar = Grammar { operators: &["In", "NotIn"], checked: true, ..ANY_FIELDS };

impl<'d> Decoder<'d> {
    pub(in crate::read) fn placement(&mut self) -> Workload {
        let (mut workload, [annotations, spec, _]) = self.workload_header();
        let is_binding = self.kind.ends_with("Binding");
        let grammar = if is_binding { ANY_FIELDS } else { CHECKED_FIELDS };
        let [placement, clusters] = &self.fields(&spec, &["placement", "clusters"], OPEN);
        let [tolerations, one, several] =
            &self.fields(placement, &["clusterTolerations", "clusterAffinity", "clusterAffinities"], OPEN);
        let demand = &mut workload.demand;
        demand.platform = Platform::Karmada;
        (demand.tolerations, workload.toleration_sites) = self.tolerations(tolerations, Some(Platform::Karmada));
        self.each(several, &mut |decoder, item| demand.groups.push(decoder.group(item, grammar)));
        if one.is_given() {
            if !demand.groups.is_empty() {
                self.error(
                    Code::InvalidValue,
                    one,
                    format_args!("a placement has clusterAffinity or clusterAffinities, never both"),
                );
            }
            let fields =
                self.fields(one, &["exclude", "labelSelector", "fieldSelector", "clusterNames"], Unknown::Refused);
            demand.required = self.cluster_affinity(fields.each_ref(), grammar);
        }
        if is_binding {
            self.each(clusters, &mut |decoder, cluster| {
                let [name] = &decoder.fields(cluster, &["name"], OPEN);
                let name = decoder.require(name);
                workload.running_on.extend(decoder.text(name));
            });
            let applied = annotations.value().and_then(|annotations| annotations.get(APPLIED_PLACEMENT));
            workload.demand.applied_tolerations =
                applied.and_then(|node| self.applied_tolerations(&annotations.part(node)));
        }
        workload
    }

    fn group(&mut self, item: &Field<'d>, grammar: Grammar) -> Group {
        let names = ["affinityName", "overflowAffinities", "exclude", "labelSelector", "fieldSelector", "clusterNames"];
        let [name, overflows, exclude, labels, fields, clusters] = &self.fields(item, &names, Unknown::Refused);
        let name = self.require(name);
        let mut alternatives: Vec<Selector> = vec![self.cluster_affinity([exclude, labels, fields, clusters], grammar)];
        self.each(overflows, &mut |decoder, overflow| {
            alternatives.extend(decoder.group(overflow, grammar).alternatives)
        });
        Group { name: self.text(name).unwrap_or_default(), alternatives }
    }

    /// The annotation is JSON inside a string, so its faults are reported at the string.
    fn applied_tolerations(&mut self, annotation: &Field<'d>) -> Option<Vec<Toleration>> {
        let (text, mut tolerations) = (self.string(annotation).filter(|text| !text.is_empty())?, None);
        let outcome = subtree::of_text(text, self.options, &mut |decoder| {
            let [list] = &decoder.fields(&decoder.root(), &["clusterTolerations"], OPEN);
            tolerations = Some(decoder.tolerations(list, None).0);
        });
        if let Err(fault) = outcome {
            self.warn(Code::InvalidValue, annotation, format_args!("the applied placement cannot be read: {fault}"))
                .consequence("Karmada does not evict without it");
            return None;
        }
        tolerations
    }
}
