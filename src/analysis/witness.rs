//! A cluster of the model as a Cluster object.

use crate::diagnostic::Json;
use crate::diagnostic::phrase::printed;
use crate::model::Machine;
use crate::read::value::Value;

pub(crate) fn witness(cluster: &Machine) -> Json {
    let mut object = Value::record(&[
        ("apiVersion", "cluster.karmada.io/v1alpha1"),
        ("kind", "Cluster"),
        ("metadata.name", &cluster.name),
        ("spec.provider", cluster.provider.as_deref().unwrap_or_default()),
        ("spec.region", cluster.region.as_deref().unwrap_or_default()),
    ]);
    if !cluster.labels.is_empty() {
        object.set(
            "metadata.labels",
            Value::map(cluster.labels.iter().map(|(key, value)| (key.clone(), Value::string(value))).collect()),
        );
    }
    object.set("spec.zones", Value::strings(&cluster.zones));
    object.set("spec.taints", Value::taints(&cluster.taints));
    let conditions = cluster
        .conditions
        .iter()
        .map(|entry| Value::record(&[("type", &entry.condition_type), ("status", &entry.status)]));
    object.set("status.conditions", Value::List(conditions.collect()));
    Json(printed(&object))
}
