//! ClusterAffinity, by which both taint policies and placements select clusters.

use super::super::names::{CLUSTER_NAME_RULE, is_cluster_name};
use super::super::placement::NameList;
use super::super::releases;
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Severity, spelling};
use crate::model::{Operator, Requirement, Selector, Subject};
use crate::read::Schema;
use crate::read::decode::{ALL_OPERATORS, Decoder, Field, Grammar, Unknown, as_written, without_marks};
use crate::read::syntax::plain::Scalar;
use crate::read::syntax::tree::{Kind, Node};
use crate::text::Text;

pub(super) const FIELDS: [&str; 4] = ["exclude", "labelSelector", "fieldSelector", "clusterNames"];
const CLUSTER_FIELDS: &[&str] = &["provider", "region", "zone"];

pub(super) const SCHEMA: Schema = Schema {
    values: &["clusterNames[]", "exclude[]"],
    maps: &[
        ("labelSelector", &Schema::LABEL_SELECTOR),
        ("fieldSelector", &Schema { values: &[], maps: &[("matchExpressions[]", &Schema::EXPRESSION)] }),
    ],
};

/// Karmada tests zones by hand, with none of a selector's checks.
pub(super) const ANY_FIELDS: Grammar = Grammar {
    field: "fieldSelector",
    operators: ALL_OPERATORS,
    subject: cluster_field,
    checked: false,
    lax_values: false,
    loose_keys: &["zone"],
    check_key: check_cluster_field,
};

fn cluster_field(key: Text) -> Subject {
    match &*key {
        "provider" => Subject::Provider,
        "region" => Subject::Region,
        "zone" => Subject::Zones,
        _ => Subject::UnknownField(key),
    }
}

pub(super) fn cluster_affinity<'d>(decoder: &mut Decoder<'d>, map: &Field<'d>, grammar: Grammar) -> Selector {
    let fields = decoder.fields(map, &FIELDS, Unknown::Refused);
    of_fields(decoder, fields.each_ref(), grammar)
}

/// From its four `FIELDS`, in the order that they are tested.
pub(super) fn of_fields<'d>(
    decoder: &mut Decoder<'d>,
    [exclude, labels, fields, names]: [&Field<'d>; 4],
    grammar: Grammar,
) -> Selector {
    let mut selector = Selector::from_iter(cluster_names(decoder, exclude, Operator::NotIn));
    selector.append(&mut decoder.label_selector(labels, Grammar::LABELS));
    let [expressions] = &decoder.fields(fields, &["matchExpressions"], Unknown::Refused);
    decoder.expressions(expressions, grammar, &mut selector);
    for wanted in selector.iter_mut().filter(|wanted| wanted.subject == Subject::Zones) {
        wanted.needs_all = wanted.operator == Operator::In && releases::needs_all_zones(decoder.options);
    }
    selector.extend(cluster_names(decoder, names, Operator::In));
    selector
}

fn cluster_names<'d>(decoder: &mut Decoder<'d>, field: &Field<'d>, operator: Operator) -> Option<Requirement> {
    let names = Some(decoder.texts(field)).filter(|names| !names.is_empty())?;
    for name in field.node.children().filter(|name| name.scalar() == Some(Scalar::String)) {
        if !is_cluster_name(without_marks(name.text())) {
            let message = format_args!("{} is no valid name: {CLUSTER_NAME_RULE}", Quoted(name.text()));
            decoder.warn(Code::InvalidSelector, &field.part(name), message).consequence("it names no real cluster");
        }
    }
    Some(Requirement::new(Subject::Name, operator, names).written_in(field.name))
}

/// Every list of clusters' names in `field`, at any depth.
pub(super) fn name_lists(decoder: &mut Decoder, field: &Field) -> Vec<NameList> {
    let (mut lists, mut rest) = (Vec::new(), Vec::from_iter(field.value()));
    while let Some(node) = rest.pop() {
        for list in node.pick(["clusterNames", "exclude"]).into_iter().flatten() {
            let written = |name: Node| (decoder.texts.share(name.text()), decoder.site(&Field::given(name)));
            lists.push(list.children().map(written).collect());
        }
        rest.extend(node.children().filter(|inner| matches!(inner.kind(), Kind::Map | Kind::List)));
    }
    lists
}

fn check_cluster_field(decoder: &mut Decoder, grammar: Grammar, key: &Field, requirement: &Requirement) {
    let Subject::UnknownField(name) = &requirement.subject else { return };
    let meant = spelling::nearest_of(name, CLUSTER_FIELDS);
    let severity = if grammar.checked { Severity::Error } else { Severity::Warning };
    let message =
        format_args!("a fieldSelector tests provider, region or zone, not {}{}", Quoted(name), DidYouMean(meant));
    let finding = decoder.report(severity, Code::InvalidSelector, key.node, message);
    if !grammar.checked {
        let always = matches!(requirement.operator, Operator::NotIn | Operator::DoesNotExist);
        finding.consequence(if always { "this holds for every cluster" } else { Grammar::SELECTS_NOTHING });
    }
    if let Some(meant) = meant {
        finding.replace_with(&as_written(meant, key.node));
    }
}
