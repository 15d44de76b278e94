//! What sets the replicas of another object.

use super::super::autoscalers::Autoscaler;
use super::super::names::{self, DEPLOYMENT};
use super::controller::count;
use super::resources::{METADATA, namespaced};
use crate::diagnostic::Ref;
use crate::model::{Details, Object};
use crate::read::decode::Decoder;
use crate::read::{ApiResource, Schema};
use crate::text::Text;

const PAUSED_REPLICAS: &str = "autoscaling.keda.sh/paused-replicas";
const TARGET: Schema = Schema::of(&["kind", "name"]);
const SCHEMA: Schema = Schema {
    values: &[
        "spec.minReplicas",
        "spec.maxReplicas",
        "spec.minReplicaCount",
        "spec.maxReplicaCount",
        "spec.replicas",
        "metadata.annotations{autoscaling.keda.sh/paused-replicas}",
    ],
    maps: &[METADATA, ("spec.scaleTargetRef", &TARGET), ("spec.workloadRef", &TARGET)],
};

pub(super) const HPA: ApiResource = namespaced(("autoscaling/v2", names::HPA), &SCHEMA, |decoder| {
    decode(decoder, "spec.scaleTargetRef", "spec.minReplicas")
});

pub(super) const SCALED_OBJECT: ApiResource =
    namespaced(("keda.sh/v1alpha1", names::SCALED_OBJECT), &SCHEMA, |decoder| {
        decode(decoder, "spec.scaleTargetRef", "spec.minReplicaCount")
    });

/// One that runs the template of a Deployment.
pub(super) const ROLLOUT: ApiResource = namespaced(("argoproj.io/v1alpha1", names::ROLLOUT), &SCHEMA, |decoder| {
    decode(decoder, "spec.workloadRef", "spec.replicas")
});

fn decode(decoder: &mut Decoder, target: &str, least: &'static str) -> Object {
    let root = decoder.root;
    let [kind, name] = ["kind", "name"].map(|key| root.at(target).map_or("", |own| own.text_at(key)));
    let namespace = Text::filled(root.text_at("metadata.namespace"));
    let target = Ref { namespace, ..Ref::new(if kind.is_empty() { DEPLOYMENT } else { kind }, name) };
    let paused = root.at("metadata.annotations").and_then(|all| all.get(PAUSED_REPLICAS)?.text().parse().ok());
    let least = paused.or(count(decoder, root, least)).unwrap_or(1);
    let autoscaler = Autoscaler { target, least, is_paused: paused.is_some() };
    decoder.resource(Details::new(autoscaler))
}
