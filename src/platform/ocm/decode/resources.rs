//! ManagedClusterSet, ManagedClusterSetBinding and PlacementDecision.

use super::super::names::{BINDING, DECISION, PLACEMENT_API, SET, SET_API};
use super::super::placement::{Binding, ClusterSet, Decision};
use crate::diagnostic::Code;
use crate::diagnostic::phrase::Quoted;
use crate::model::{Details, Object};
use crate::read::decode::{Decoder, Field, Grammar, LAX, Layout, OPEN};
use crate::read::{ApiResource, Role, Schema};

const METADATA: (&str, &Schema) = ("metadata", &Schema::METADATA);
const LAYOUT: Layout = Layout::new("the API server refuses this object", &["metadata.name"]);
const SET_LAYOUT: Layout = Layout::new(
    "the API server refuses this set",
    &["metadata.name", "spec.clusterSelector.selectorType", "spec.clusterSelector.labelSelector"],
);

const SET_SCHEMA: Schema = Schema {
    values: &["spec.clusterSelector.selectorType"],
    maps: &[METADATA, ("spec.clusterSelector.labelSelector", &Schema::LABEL_SELECTOR)],
};
const BINDING_SCHEMA: Schema = Schema { values: &["spec.clusterSet"], maps: &[METADATA] };
const DECISION_SCHEMA: Schema = Schema { values: &["status.decisions[].clusterName"], maps: &[METADATA] };

pub(super) const SET_KIND: ApiResource = ApiResource {
    namespaced: false,
    ..ApiResource::new((SET_API, SET), Role::Resource, (&SET_LAYOUT, &SET_SCHEMA), set)
};
pub(super) const BINDING_KIND: ApiResource =
    ApiResource::new((SET_API, BINDING), Role::Resource, (&LAYOUT, &BINDING_SCHEMA), binding);
pub(super) const DECISION_KIND: ApiResource =
    ApiResource::new((PLACEMENT_API, DECISION), Role::Resource, (&LAYOUT, &DECISION_SCHEMA), decision);

fn set(decoder: &mut Decoder) -> Object {
    const BY_SELECTOR: &str = "LabelSelector";
    let [spec] = &decoder.fields(&decoder.root(), &["spec"], OPEN);
    let [selector] = &decoder.fields(spec, &["clusterSelector"], OPEN);
    let [selector_type, labels] = &decoder.fields(selector, &["selectorType", "labelSelector"], OPEN);
    decoder.check_word(selector_type, &["ExclusiveClusterSetLabel", BY_SELECTOR], None);
    let set = if decoder.string(selector_type) == Some(BY_SELECTOR) {
        if !labels.is_given() {
            let message = format_args!("the set has no labelSelector; `labelSelector: {{}}` selects every cluster");
            decoder.warn(Code::SelectsNothing, selector_type, message).consequence("the set holds no cluster");
        }
        ClusterSet::Selecting(labels.is_given().then(|| decoder.label_selector(labels, Grammar::LABELS)))
    } else {
        if labels.is_given() {
            let message = format_args!("a labelSelector counts only with `selectorType: {BY_SELECTOR}`");
            decoder
                .warn(Code::InvalidSelector, labels, message)
                .consequence("the set holds the clusters that are labelled with its name");
        }
        ClusterSet::Exclusive
    };
    decoder.resource(Details::new(set))
}

fn binding(decoder: &mut Decoder) -> Object {
    let binding = decoder.resource(Details::new(Binding));
    if let Some(set) = decoder.root.at("spec.clusterSet").filter(|set| *set.text() != *binding.id().name) {
        let message = format_args!("a binding must have the name of its set, {}", Quoted(set.text()));
        let finding = decoder.warn(Code::PolicyRefused, &Field::given(set), message);
        finding.consequence("the hub's webhook refuses it, and the scheduler goes by its name alone");
    }
    binding
}

fn decision(decoder: &mut Decoder) -> Object {
    let [status] = &decoder.fields(&decoder.root(), &["status"], LAX);
    let ([decisions], mut clusters) = (&decoder.fields(status, &["decisions"], LAX), Vec::new());
    decoder.each(decisions, &mut |decoder, item| {
        let [name] = &decoder.fields(item, &["clusterName"], LAX);
        clusters.extend(decoder.filled_text(name));
    });
    decoder.resource(Details::new(Decision(clusters)))
}
