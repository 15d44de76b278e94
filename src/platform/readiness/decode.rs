//! NodeReadinessRule, as its CRD admits it. What only the webhook refuses is a lint, as that is off by default.

use super::rule::{COMPLETIONS, ConditionRequirement, NODE, RULE, Rule};
use crate::diagnostic::Code;
use crate::diagnostic::phrase::Quoted;
use crate::model::{Details, Effect, Metadata, Object, Resource, STATUSES, Taint, TaintFault, names};
use crate::read::decode::{Decoder, Field, Grammar, Layout, Unknown};
use crate::read::{ApiResource, Excerpts, Host, Likeness, Role, Schema};
use crate::text::Text;

pub(super) const KIND: ApiResource = ApiResource {
    namespaced: false,
    unique_ending: Some("ReadinessRule"),
    recognize: |object| Likeness::sure_if(object.has_any(&["spec.enforcementMode"])),
    excerpts: &Excerpts {
        homes: &[("spec", &["enforcementMode"])],
        marks: &["spec.enforcementMode"],
        ..Excerpts::NONE
    },
    guest_of: Some(Host { kind: NODE, annotations: &[COMPLETIONS] }),
    ..ApiResource::new(("readiness.node.x-k8s.io/v1alpha1", RULE), Role::Policy, (&LAYOUT, &SCHEMA), decode)
};

const SPEC: Schema = Schema {
    values: &["conditionPolicy", "enforcementMode", "dryRun"],
    maps: &[
        ("conditions[]", &Schema::of(&["type", "requiredStatus", "defaultStatus"])),
        ("nodeSelector", &Schema::LABEL_SELECTOR),
        ("taint", &Schema::TAINT),
    ],
};
const SCHEMA: Schema = Schema { values: &["metadata.uid"], maps: &[("metadata", &Schema::METADATA), ("spec", &SPEC)] };

const LAYOUT: Layout = Layout::new(
    "the API server refuses this rule",
    &[
        "metadata.name",
        "spec.conditions",
        "spec.conditions[].requiredStatus",
        "spec.enforcementMode",
        "spec.dryRun",
        "spec.nodeSelector",
        "spec.nodeSelector.matchLabels",
        "spec.nodeSelector.matchExpressions",
        "spec.taint",
        "spec.taint.effect",
    ],
)
.with_advice(&[("status", "requiredStatus"), ("conditionType", "type"), ("selector", "nodeSelector")], &[]);

const KEY_PREFIX: &str = "readiness.k8s.io/";
const MOST_CONDITIONS: usize = 32;
const LONGEST_TYPE: usize = 316;
const LONGEST_VALUE: usize = 63;

fn decode(decoder: &mut Decoder) -> Object {
    let [_, _, metadata, spec, _] =
        &decoder.fields(&decoder.root(), &["apiVersion", "kind", "metadata", "spec", "status"], Unknown::Refused);
    let (metadata, spec) = (decoder.strict_metadata(metadata), decoder.require(spec));
    let names = ["conditions", "conditionPolicy", "enforcementMode", "nodeSelector", "taint", "dryRun"];
    let [conditions, policy, mode, selector, taint, dry_run] = &decoder.fields(spec, &names, Unknown::Refused);
    let [conditions, mode, selector, taint] = [conditions, mode, selector, taint].map(|field| decoder.require(field));
    let rule = Rule {
        name: metadata.name.clone(),
        uid: Text::default(),
        is_deleting: false,
        conditions: requirements(decoder, conditions),
        is_any_of: word(decoder, policy, &["allOf", "anyOf"]) == Some("anyOf"),
        is_bootstrap_only: word(decoder, mode, &["continuous", "bootstrap-only"]) == Some("bootstrap-only"),
        is_dry_run: decoder.boolean(dry_run).unwrap_or_default(),
        node_selector: decoder.label_selector(selector, Grammar { field: "nodeSelector", ..Grammar::LABELS }),
        taint: rule_taint(decoder, taint).unwrap_or_else(|| Taint::new("", "", Effect::NoSchedule)),
        selector_site: decoder.site(selector),
        taint_site: decoder.site(taint),
    };
    Object::Resource(Resource {
        id: decoder.id(metadata.name, None),
        created: metadata.created,
        site: metadata.site,
        metadata: Metadata::default(),
        details: Details::new(rule),
    })
}

fn word<'d>(decoder: &mut Decoder<'d>, field: &Field<'d>, allowed: &[&str]) -> Option<&'d str> {
    decoder.check_word(field, allowed, None);
    decoder.string(field)
}

fn requirements<'d>(decoder: &mut Decoder<'d>, list: &Field<'d>) -> Vec<ConditionRequirement> {
    let (mut all, mut count) = (Vec::<ConditionRequirement>::new(), 0);
    decoder.each(list, &mut |decoder, item| {
        count += 1;
        let [name, required, default] =
            &decoder.fields(item, &["type", "requiredStatus", "defaultStatus"], Unknown::Refused);
        let [name, required] = [name, required].map(|field| decoder.require(field));
        let [required_status, default_status] =
            [required, default].map(|field| word(decoder, field, STATUSES).map(Text::from));
        let Some((condition_type, required_status)) = decoder.text(name).zip(required_status) else { return };
        if !(1..=LONGEST_TYPE).contains(&condition_type.chars().count()) {
            decoder.error(
                Code::InvalidValue,
                name,
                format_args!("a condition's type has 1 to {LONGEST_TYPE} characters"),
            );
        } else if all.iter().take(MOST_CONDITIONS).any(|earlier| earlier.condition_type == condition_type) {
            decoder.error(Code::InvalidValue, name, format_args!("the rule names {} twice", Quoted(&condition_type)));
        }
        all.push(ConditionRequirement { condition_type, required_status, default_status, site: decoder.site(name) });
    });
    if count > MOST_CONDITIONS || list.value().is_some_and(|list| list.is_empty()) {
        decoder.error(
            Code::InvalidValue,
            list,
            format_args!("a rule has 1 to {MOST_CONDITIONS} conditions, not {count}"),
        );
    }
    all
}

fn rule_taint<'d>(decoder: &mut Decoder<'d>, field: &Field<'d>) -> Option<Taint> {
    let [key, value, effect, time] = &decoder.fields(field, &["key", "value", "effect", "timeAdded"], Unknown::Refused);
    decoder.check_word(effect, Effect::WORDS, None);
    let taint = Taint { time_added: decoder.instant(time), ..decoder.taint_of([key, value, effect])? };
    if !taint.key.starts_with(KEY_PREFIX) {
        decoder.error(Code::InvalidValue, key, format_args!("the key of a rule's taint starts with `{KEY_PREFIX}`"));
    } else if !names::is_key(&taint.key) {
        decoder.error(Code::InvalidValue, key, format_args!("{}", TaintFault::Key(&taint.key)));
    }
    let fault = TaintFault::Value(taint.value());
    if taint.value().chars().count() > LONGEST_VALUE {
        decoder.error(Code::InvalidValue, value, format_args!("{fault}"));
    } else if !names::is_value(taint.value()) {
        let finding = decoder.warn(
            Code::VoidsUpdate,
            value,
            format_args!("{fault}. The rule is admitted, but nodes refuse its taint"),
        );
        finding.consequence("the rule never taints anything");
    }
    Some(taint)
}
