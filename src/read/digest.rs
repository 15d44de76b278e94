//! Tells whether an object has changed in a way that could matter, where its meaning is not known.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::mask::Mask;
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
    "sources",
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

/// The key under which `trim` writes the digest of a `spec` that it leaves out.
pub(super) const DIGEST: &str = "(digest)";

/// The digest of an object of a kind with no decoder, if it looks as if it makes pods.
pub(super) fn of_unread(object: Node) -> Option<u64> {
    let own = object.get("spec").filter(|spec| makes_pods(*spec)).map(|spec| digest(spec, None));
    own.or_else(|| object.text_at(DIGEST).parse().ok())
}

/// Equal for values that differ only in the order of their keys, in harmless ones, or outside the mask.
pub(super) fn digest(value: Node, mask: Option<&Mask>) -> u64 {
    let of_entry = |(key, own): (Node, Node)| {
        let inner = mask.and_then(|mask| mask.field(key.text()));
        let counts = !HARMLESS.contains(&key.text()) && inner.is_some() == mask.is_some();
        counts.then(|| FxBuildHasher.hash_one((digest(own, inner), key.text())))
    };
    match value.kind() {
        Kind::Map => value.entries().filter_map(of_entry).fold(0, u64::wrapping_add),
        Kind::List => value.children().fold(1, |all, item| FxBuildHasher.hash_one((all, digest(item, mask)))),
        _ => FxBuildHasher.hash_one(value.text()),
    }
}

/// Whether a `spec` has fields that only make sense for pods.
fn makes_pods(spec: Node) -> bool {
    fn has_sign(value: Node, depth: usize) -> bool {
        let mut entries = value.entries().filter(|(key, _)| depth > 0 && !QUOTED.contains(&key.text()));
        entries.any(|(key, own)| SIGNS_OF_PODS.contains(&key.text()) || has_sign(own, depth - 1))
    }
    has_sign(spec, DEEPEST_SIGN)
}
