//! What a Deployment, a StatefulSet or a Job says beside its template.

use super::super::names::{DEPLOYMENT, JOB};
use super::super::pod::{Controller, Maker};
use super::pod_spec::{field, is_variable, items, label_selector, word};
use crate::diagnostic::Code;
use crate::model::Labels;
use crate::read::decode::Decoder;
use crate::read::syntax::tree::Node;
use crate::text::Text;

/// `spec` is the map that holds the template.
pub(super) fn decode<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>) -> Controller {
    let (is_job, has_failure_policy) = (decoder.kind == JOB, spec.get("podFailurePolicy").is_some());
    // The first rule that matches decides.
    let rules = || items(spec, "podFailurePolicy.rules");
    let action = rules().find(matches_eviction).map_or("Count", |rule| rule.text_at("action"));
    let mut earlier = rules().take_while(|rule| !matches_eviction(rule));
    let is_per_index = spec.get("backoffLimitPerIndex").is_some();
    let backoff_limit = count(decoder, spec, "backoffLimit").or((!is_per_index).then_some(6));
    let has_ended = |condition: Node| {
        matches!(condition.text_at("type"), "Complete" | "Failed") && condition.text_at("status") == "True"
    };
    let [failed, succeeded] =
        ["status.failed", "status.succeeded"].map(|path| decoder.root.text_at(path).parse().unwrap_or_default());
    let labels = spec.at("template.metadata.labels").into_iter().flat_map(Node::entries);
    let labels: Vec<_> =
        labels.map(|(key, value)| (decoder.texts.share(key.text()), decoder.texts.share(value.text()))).collect();
    Controller {
        maker: if decoder.kind.is_empty() { Maker::Template } else { Maker::BuiltIn },
        needs_majority: false,
        prefers_apart: Vec::new(),
        replicas: count(decoder, spec, if is_job { "parallelism" } else { "replicas" }),
        labels: Labels::from_iter(labels),
        selector: label_selector(decoder, spec, "selector").unwrap_or_default(),
        is_parallel: spec.text_at("podManagementPolicy") == "Parallel",
        first_ordinal: count(decoder, spec, "ordinals.start").unwrap_or_default(),
        claim_templates: items(spec, "volumeClaimTemplates")
            .filter_map(|claim| word(decoder, claim, "metadata.name"))
            .collect(),
        // A `podFailurePolicy` allows no other, and makes it the default.
        replaces_only_failed: has_failure_policy || spec.text_at("podReplacementPolicy") == "Failed",
        backoff_limit: backoff_limit.filter(|_| is_job && action != "Ignore").map(|all| all.saturating_sub(failed)),
        fails_on_eviction: action == "FailJob",
        has_unchecked_failures: earlier.any(|rule| rule.text_at("action") != action)
            || (is_per_index && !matches!(action, "Ignore" | "FailJob")),
        completions: count(decoder, spec, "completions"),
        succeeded,
        command_lines: items(spec, "template.spec.containers")
            .filter(|_| decoder.kind == DEPLOYMENT)
            .filter_map(command_line)
            .collect(),
        is_idle: is_job
            && (spec.text_at("suspend") == "true" || items(decoder.root, "status.conditions").any(has_ended)),
    }
}

/// A container with no command is known by its name. A command for a shell holds many words.
pub(super) fn command_line(container: Node) -> Option<Vec<Text>> {
    let name = container.get("name").filter(|_| container.get("command").is_none());
    let program = || name.into_iter().chain(items(container, "command"));
    let words = || program().chain(items(container, "args")).flat_map(|own| own.text().split_whitespace());
    program().any(|own| own.text().contains("karmada-")).then(|| words().map(Text::from).collect())
}

/// An evicted pod has the condition `DisruptionTarget`.
fn matches_eviction(rule: &Node) -> bool {
    items(*rule, "onPodConditions")
        .any(|own| own.text_at("type") == "DisruptionTarget" && matches!(own.text_at("status"), "" | "True"))
}

pub(super) fn count<'d>(decoder: &mut Decoder<'d>, spec: Node<'d>, path: &'static str) -> Option<u64> {
    let field = field(spec, path);
    if is_variable(decoder, &field) {
        return None;
    }
    let number = decoder.integer(&field)?;
    if !(0..=i32::MAX.into()).contains(&number) {
        decoder.error(Code::InvalidValue, &field, format_args!("{path} takes a number from 0 to 2147483647"));
    }
    number.try_into().ok()
}
