//! Tells whether an object has changed in a way that could matter, where its meaning is not known.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::syntax::tree::{Kind, Node};

/// The keys that say what a pod runs, and not where or how many.
const HARMLESS: &[&str] = &[
    "annotations",
    "app.kubernetes.io/version",
    "args",
    "command",
    "env",
    "helm.sh/chart",
    "image",
    "imageName",
    "imageTag",
    "tag",
    "version",
];
const SIGNS_OF_PODS: &[&str] = &[
    "replicas",
    "instances",
    "containers",
    "podTemplate",
    "nodeSets",
    "tolerations",
    "topologySpreadConstraints",
    "affinity",
];
/// What is under these describes other objects.
const QUOTED: &[&str] = &["values", "valuesObject", "patches", "rules", "versions", "kustomize"];
const DEEPEST_SIGN: usize = 4;

/// Equal for values that differ only in the order of their keys, or in harmless ones.
pub(super) fn digest(value: Node) -> u64 {
    match value.kind() {
        Kind::Map => {
            let telling = value.entries().filter(|(key, _)| !HARMLESS.contains(&key.text()));
            telling.map(|(key, own)| FxBuildHasher.hash_one((digest(own), key.text()))).fold(0, u64::wrapping_add)
        }
        Kind::List => value.children().fold(1, |all, item| FxBuildHasher.hash_one((all, digest(item)))),
        _ => FxBuildHasher.hash_one(value.text()),
    }
}

/// Whether a `spec` has fields that only make sense for pods.
pub(super) fn makes_pods(spec: Node) -> bool {
    fn has_sign(value: Node, depth: usize) -> bool {
        let mut entries = value.entries().filter(|(key, _)| depth > 0 && !QUOTED.contains(&key.text()));
        entries.any(|(key, own)| SIGNS_OF_PODS.contains(&key.text()) || has_sign(own, depth - 1))
    }
    has_sign(spec, DEEPEST_SIGN)
}
