//! Every way to select clusters or nodes, read into requirements.

use std::fmt::Arguments;

use super::super::syntax::plain::Scalar;
use super::metadata::label_fault;
use super::repairs::as_written;
use super::values::without_marks;
use super::{Decoder, Field, Unknown};
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Severity, spelling};
use crate::index::Index;
use crate::model::{Operator, Requirement, Selector, Subject, TaintFault, names};
use crate::text::Text;

const SELECTS_NOTHING: &str = "the selector selects nothing";
const CLUSTER_FIELDS: &[&str] = &["provider", "region", "zone"];
const SET_OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist"];
pub(super) const ALL_OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];

/// One kind of `matchExpressions`.
#[derive(Clone, Copy)]
pub(super) struct Grammar {
    pub field: &'static str,
    pub operators: &'static [&'static str],
    pub subject: fn(Text) -> Subject,
    /// Whether admission refuses a bad expression, or lets it select nothing.
    pub checked: bool,
}

const LABELS: Grammar =
    Grammar { field: "labelSelector", operators: SET_OPERATORS, subject: Subject::Label, checked: false };
pub(super) const ANY_FIELDS: Grammar =
    Grammar { field: "fieldSelector", operators: ALL_OPERATORS, subject: cluster_field, checked: false };

fn cluster_field(key: Text) -> Subject {
    match &*key {
        "provider" => Subject::Provider,
        "region" => Subject::Region,
        "zone" => Subject::Zones,
        _ => Subject::UnknownField(key),
    }
}

pub(super) fn one_of(field: &'static str, subject: Subject, operator: Operator, values: Vec<Text>) -> Requirement {
    Requirement { field, subject, operator, values, valid: true }
}

impl<'d> Decoder<'d> {
    /// Karmada's ClusterAffinity, from its four fields in the order that they are tested.
    pub(super) fn cluster_affinity(
        &mut self,
        [exclude, labels, fields, names]: [&Field<'d>; 4],
        grammar: Grammar,
    ) -> Selector {
        let mut selector = Selector::new();
        self.names(exclude, Operator::NotIn, &mut selector);
        let [pairs, expressions] = &self.fields(labels, &["matchLabels", "matchExpressions"], Unknown::Refused);
        let mut nulls = Index::default();
        let pairs = self.text_map(pairs, &mut |decoder, key, value| {
            if value.node.is_null() {
                nulls.number(key.node.text());
                decoder.invalid(LABELS, value, format_args!("a label with no value is dropped from the selector"));
            } else if let Some((field, fault)) = label_fault(key, value) {
                decoder.invalid(LABELS, &field, format_args!("{fault}"));
            }
        });
        for (key, value) in pairs.into_iter().filter(|(key, _)| nulls.get(key).is_none()) {
            let valid = names::is_key(&key) && names::is_value(&value);
            selector
                .push(Requirement { valid, ..one_of(LABELS.field, Subject::Label(key), Operator::In, vec![value]) });
        }
        self.expressions(expressions, LABELS, &mut selector);
        let [expressions] = &self.fields(fields, &["matchExpressions"], Unknown::Refused);
        self.expressions(expressions, grammar, &mut selector);
        self.names(names, Operator::In, &mut selector);
        selector
    }

    fn names(&mut self, field: &Field<'d>, operator: Operator, selector: &mut Selector) {
        let names = self.texts(field);
        if !names.is_empty() {
            for name in field.node.children().filter(|name| name.scalar() == Some(Scalar::String)) {
                if !names::is_subdomain(without_marks(name.text())) {
                    let message = format_args!("{} is no valid name: {}", Quoted(name.text()), names::SUBDOMAIN_RULE);
                    self.warn(Code::InvalidSelector, &field.part(name), message)
                        .consequence("it names no real cluster");
                }
            }
            selector.push(one_of(field.name, Subject::Name, operator, names));
        }
    }

    pub(super) fn expressions(&mut self, list: &Field<'d>, grammar: Grammar, selector: &mut Selector) {
        self.each(list, &mut |decoder, item| selector.extend(decoder.expression(item, grammar)));
    }

    fn expression(&mut self, item: &Field<'d>, grammar: Grammar) -> Option<Requirement> {
        let [key, operator, values] = &self.fields(item, &["key", "operator", "values"], Unknown::Refused);
        let (key, operator) = (self.require(key), self.require(operator));
        let (name, word, texts) = (self.text(key), self.string(operator), self.texts(values));
        let subject = (grammar.subject)(name?);
        let operators = if subject == Subject::Zones && !grammar.checked { SET_OPERATORS } else { grammar.operators };
        self.check_word(operator, operators, (!grammar.checked).then_some(SELECTS_NOTHING));
        let mut requirement = one_of(grammar.field, subject, Operator::among(word?, operators), texts);
        if let Subject::UnknownField(name) = &requirement.subject {
            self.unknown_cluster_field(grammar, key, name, &requirement.operator);
        }
        // Karmada tests zones by hand, with none of a selector's checks.
        if requirement.subject != Subject::Zones || grammar.checked {
            requirement.valid = self.is_well_formed(&requirement, grammar, [key, operator, values]);
        }
        Some(requirement)
    }

    fn is_well_formed(
        &mut self,
        requirement: &Requirement,
        grammar: Grammar,
        [key, operator, values]: [&Field<'d>; 3],
    ) -> bool {
        let Requirement { operator: test, values: texts, subject, .. } = requirement;
        let wanted = match (test, texts.as_slice()) {
            (Operator::In | Operator::NotIn, []) => Some("at least one value"),
            (Operator::Exists | Operator::DoesNotExist, [_, ..]) => Some("no values"),
            (Operator::Gt | Operator::Lt, [bound]) if bound.parse::<i64>().is_ok() => None,
            (Operator::Gt | Operator::Lt, _) => Some("one whole number"),
            _ => None,
        };
        let bad_value =
            values.node.children().find(|value| *subject != Subject::Name && !names::is_value(value.text()));
        if let Some(wanted) = wanted {
            self.invalid(grammar, operator, format_args!("`{}` takes {wanted}", test.as_str()));
        } else if !names::is_key(key.node.text()) {
            self.invalid(grammar, key, format_args!("{}", TaintFault::Key(key.node.text())));
        } else if let Some(value) = bad_value.filter(|_| values.is_given()) {
            self.invalid(grammar, &values.part(value), format_args!("{}", TaintFault::Value(value.text())));
        } else {
            return true;
        }
        false
    }

    fn unknown_cluster_field(&mut self, grammar: Grammar, key: &Field, name: &str, operator: &Operator) {
        let meant = spelling::nearest_of(name, CLUSTER_FIELDS);
        let severity = if grammar.checked { Severity::Error } else { Severity::Warning };
        let message =
            format_args!("a fieldSelector tests provider, region or zone, not {}{}", Quoted(name), DidYouMean(meant));
        let finding = self.report(severity, Code::InvalidSelector, key.node, message);
        if !grammar.checked {
            let always = matches!(operator, Operator::NotIn | Operator::DoesNotExist);
            finding.consequence(if always { "this holds for every cluster" } else { SELECTS_NOTHING });
        }
        if let Some(meant) = meant {
            finding.replace_with(&as_written(meant, key.node));
        }
    }

    fn invalid(&mut self, grammar: Grammar, field: &Field, message: Arguments) {
        if grammar.checked {
            self.error(Code::InvalidSelector, field, message);
        } else if field.node.is_null() {
            self.warn(Code::InvalidSelector, field, message);
        } else {
            self.warn(Code::InvalidSelector, field, message).consequence(SELECTS_NOTHING);
        }
    }
}
