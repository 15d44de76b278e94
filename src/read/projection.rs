//! The fields of a cluster or node that the decoder looks at, so that JavaScript need send no others.

use crate::diagnostic::spelling;

pub(crate) const KINDS: &[&str] = &["Cluster", "Node"];

pub(crate) const PATHS: &[&str] = &[
    "apiVersion",
    "kind",
    "items",
    "jsonData",
    "metadata.name",
    "metadata.labels",
    "spec.taints",
    "spec.provider",
    "spec.region",
    "spec.zones",
    "spec.zone",
    "spec.unschedulable",
    "status.conditions.type",
    "status.conditions.status",
];

/// Whether a key that is on none of the paths could draw a diagnostic, as a slip of one that is, or as misplaced.
pub(crate) fn is_suspect(key: &str) -> bool {
    let mut words = PATHS.iter().flat_map(|path| path.split('.'));
    !key.is_ascii() || spelling::nearest(key, &mut words).is_some()
}
