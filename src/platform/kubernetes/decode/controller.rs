//! What a Deployment, a StatefulSet or a Job says beside its template.

use super::super::names::JOB;
use super::super::pod::Controller;
use super::pod_spec::{items, label_selector, word};
use crate::model::Labels;
use crate::read::decode::Decoder;
use crate::read::syntax::tree::Node;

/// `spec` is the map that holds the template.
pub(super) fn decode<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>) -> Controller {
    let number = |path| spec.text_at(path).parse::<u64>().ok();
    let (is_job, has_failure_policy) = (decoder.kind == JOB, spec.get("podFailurePolicy").is_some());
    let has_ended = |condition: Node| {
        matches!(condition.text_at("type"), "Complete" | "Failed") && condition.text_at("status") == "True"
    };
    let failed = decoder.root.text_at("status.failed").parse().unwrap_or_default();
    let labels = spec.at("template.metadata.labels").into_iter().flat_map(Node::entries);
    let labels: Vec<_> =
        labels.map(|(key, value)| (decoder.texts.share(key.text()), decoder.texts.share(value.text()))).collect();
    Controller {
        replicas: number(if is_job { "parallelism" } else { "replicas" }),
        labels: Labels::from_iter(labels),
        selector: label_selector(decoder, spec, "selector").unwrap_or_default(),
        is_parallel: spec.text_at("podManagementPolicy") == "Parallel",
        first_ordinal: number("ordinals.start").unwrap_or_default(),
        claim_templates: items(spec, "volumeClaimTemplates")
            .filter_map(|claim| word(decoder, claim, "metadata.name"))
            .collect(),
        // A `podFailurePolicy` allows no other, and makes it the default.
        replaces_only_failed: has_failure_policy || spec.text_at("podReplacementPolicy") == "Failed",
        backoff_limit: (is_job && !has_failure_policy && spec.get("backoffLimitPerIndex").is_none())
            .then(|| number("backoffLimit").unwrap_or(6).saturating_sub(failed)),
        completions: number("completions"),
        is_idle: is_job
            && (spec.text_at("suspend") == "true" || items(decoder.root, "status.conditions").any(has_ended)),
    }
}
