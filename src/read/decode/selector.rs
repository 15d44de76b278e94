//! Label selectors and `matchExpressions`, read into requirements.

use std::fmt::Arguments;

use super::metadata::label_fault;
use super::{Decoder, Field, Unknown};
use crate::diagnostic::Code;
use crate::model::{Operator, Requirement, Selector, Subject, TaintFault, names};
use crate::text::Text;

const SET_OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist"];
pub(crate) const ALL_OPERATORS: &[&str] = &["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];

/// One kind of `matchExpressions`.
#[derive(Clone, Copy)]
pub(crate) struct Grammar {
    pub field: &'static str,
    pub operators: &'static [&'static str],
    pub subject: fn(Text) -> Subject,
    /// Whether admission refuses a bad expression, or lets it select nothing.
    pub checked: bool,
    /// Admission checks only the keys and operators.
    pub lax_values: bool,
    /// The keys that take a label selector's operators, and get none of its checks.
    pub loose_keys: &'static [&'static str],
    /// Reports on the key of a requirement.
    pub check_key: fn(&mut Decoder, Grammar, &Field, &Requirement),
}

impl Grammar {
    pub const SELECTS_NOTHING: &str = "the selector selects nothing";

    pub const LABELS: Self = Self {
        field: "labelSelector",
        operators: SET_OPERATORS,
        subject: Subject::Label,
        checked: false,
        lax_values: false,
        loose_keys: &[],
        check_key: |_, _, _, _| {},
    };
}

impl<'d> Decoder<'d> {
    /// `matchLabels` and `matchExpressions`.
    pub fn label_selector(&mut self, field: &Field<'d>, grammar: Grammar) -> Selector {
        let [pairs, expressions] = &self.fields(field, &["matchLabels", "matchExpressions"], Unknown::Refused);
        let mut nulls = crate::collections::HashSet::default();
        let pairs = self.text_map(pairs, &mut |decoder, key, value| {
            if value.node.is_null() {
                nulls.insert(key.node.text());
                decoder.invalid(grammar, value, format_args!("a label with no value is dropped from the selector"));
            } else if let Some((field, fault)) = label_fault(key, value) {
                decoder.invalid(grammar, &field, format_args!("{fault}"));
            }
        });
        let equals = |(key, value): (&Text, &Text)| Requirement {
            invalid: !names::is_key(key) || !names::is_value(value),
            ..Requirement::label(key, value).written_in(grammar.field)
        };
        let mut selector: Selector = pairs.iter().filter(|(key, _)| !nulls.contains(&***key)).map(equals).collect();
        self.expressions(expressions, grammar, &mut selector);
        selector
    }

    /// A map of labels that must all be there, which admission checks.
    pub fn required_labels(&mut self, map: &Field<'d>) -> Selector {
        let pairs = self.text_map(map, &mut |decoder, key, value| {
            if let Some((field, fault)) = label_fault(key, value) {
                decoder.error(Code::InvalidSelector, &field, format_args!("{fault}"));
            }
        });
        pairs.iter().map(|(key, value)| Requirement::label(key, value).written_in(map.name)).collect()
    }

    pub fn expressions(&mut self, list: &Field<'d>, grammar: Grammar, selector: &mut Selector) {
        self.each(list, &mut |decoder, item| selector.extend(decoder.expression(item, grammar)));
    }

    fn expression(&mut self, item: &Field<'d>, grammar: Grammar) -> Option<Requirement> {
        let [key, operator, values] = &self.fields(item, &["key", "operator", "values"], Unknown::Refused);
        let (key, operator) = (self.require(key), self.require(operator));
        let (name, word, texts) = (self.text(key), self.string(operator), self.texts(values));
        let is_loose = grammar.loose_keys.contains(&name.as_deref()?);
        let operators = if is_loose && !grammar.checked { SET_OPERATORS } else { grammar.operators };
        self.check_word(operator, operators, (!grammar.checked).then_some(Grammar::SELECTS_NOTHING));
        let mut requirement = Requirement::new((grammar.subject)(name?), Operator::among(word?, operators), texts);
        (grammar.check_key)(self, grammar, key, &requirement);
        requirement.invalid = !is_loose && !self.is_well_formed(&requirement, grammar, [key, operator, values]);
        Some(requirement.written_in(grammar.field))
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

    fn invalid(&mut self, grammar: Grammar, field: &Field, message: Arguments) {
        if grammar.checked && !grammar.lax_values {
            self.error(Code::InvalidSelector, field, message);
        } else if field.node.is_null() {
            self.warn(Code::InvalidSelector, field, message);
        } else {
            self.warn(Code::InvalidSelector, field, message).consequence(Grammar::SELECTS_NOTHING);
        }
    }
}
