//! Strings, numbers, booleans, times, and lists and maps of them.

use super::super::culprit::{CURLY_QUOTES, INVISIBLE};
use super::super::json::key_name;
use super::super::syntax::plain::{self, Scalar};
use super::super::syntax::tree::{Kind, Node};
use super::repairs::{as_written, noun};
use super::{Decoder, Field};
use crate::diagnostic::phrase::{Choices, Quoted};
use crate::diagnostic::{Code, Severity, spelling};
use crate::model::{Labels, ResourceList, parse_millis};
use crate::position::Site;
use crate::text::Text;
use crate::time::Instant;

/// The largest 64-bit integer, as JavaScript rounds and prints it.
const LARGEST_INTEGER_IN_JAVASCRIPT: &str = "9223372036854776000";

/// Leaves out the typography at both ends, which `string` reports.
pub(crate) fn without_marks(text: &str) -> &str {
    text.trim_matches(|mark| mark == '\u{a0}' || CURLY_QUOTES.contains(&mark) || INVISIBLE.contains(&mark))
}

impl<'d> Decoder<'d> {
    /// A boolean or number is reported, and read as if it were quoted.
    pub fn string(&mut self, field: &Field<'d>) -> Option<&'d str> {
        let node = field.value()?;
        let text = node.text();
        match node.scalar() {
            Some(Scalar::String) if matches!(text.as_bytes(), [0x80..=0xff, ..] | [.., 0x80..=0xff]) => {
                self.typography(field)
            }
            Some(Scalar::String) => {}
            None | Some(Scalar::Null) => {
                self.wrong_type(field, "a string");
                return None;
            }
            Some(_) => self.unquoted(field),
        }
        Some(text)
    }

    pub fn text(&mut self, field: &Field<'d>) -> Option<Text> {
        let node = field.value()?;
        if let Some((text, passed)) = self.texts.get(node.text())
            && if node.kind() == Kind::Plain { passed.bare } else { passed.quoted }
        {
            return Some(text.clone());
        }
        let string = self.string(field)?;
        let is_sound = matches!(string.as_bytes(), [0..0x80] | [0..0x80, .., 0..0x80]);
        let is_bare = is_sound && plain::resolve(string) == Scalar::String;
        Some(self.texts.record(string, |passed| (passed.quoted, passed.bare) = (is_sound, is_bare)))
    }

    /// To the APIs, an empty string is an absent one.
    pub fn filled_text(&mut self, field: &Field<'d>) -> Option<Text> {
        self.text(field).filter(|text| !text.is_empty())
    }

    #[cold]
    pub(super) fn requote(&mut self, node: Node, text: &'d str) {
        let place = node.place_in(self.root);
        self.requoted.resize(self.requoted.len().max(place + 1), None);
        self.requoted.get_mut(place).into_iter().for_each(|slot| *slot = Some(text));
    }

    #[cold]
    fn unquoted(&mut self, field: &Field<'d>) {
        let text = field.node.text();
        self.requote(field.node, text);
        let is_status = field.name == "statusValues" || field.name.ends_with("Status");
        let meant = match field.node.scalar() {
            Some(Scalar::Bool(true)) if is_status => "True",
            Some(Scalar::Bool(false)) if is_status => "False",
            _ => text,
        };
        let message =
            format_args!("{} is read as {}, and {} takes strings", Quoted(text), noun(field.node), field.name);
        self.error(Code::UnquotedString, field, message).replace_with(&format!("\"{meant}\""));
    }

    #[cold]
    fn typography(&mut self, field: &Field) {
        let text = field.node.text();
        let bare = without_marks(text);
        if bare.len() == text.len() {
            return;
        }
        let (code, marks) = if text.contains(CURLY_QUOTES) {
            (Code::CurlyQuotes, "curly quotes")
        } else if text.contains(INVISIBLE) {
            (Code::NoBreakSpace, "invisible characters")
        } else {
            (Code::NoBreakSpace, "no-break spaces")
        };
        let finding = self.warn(code, field, format_args!("the {marks} in {} are part of the value", Quoted(text)));
        finding.consequence("it does not equal the plain word");
        if !bare.contains(['"', '\\', '\n']) {
            finding.replace_with(&format!("\"{bare}\""));
        }
    }

    /// Reports a string that is not one of `allowed`, with `consequence` if it is accepted all the same.
    pub fn check_word(&mut self, field: &Field, allowed: &[&str], consequence: Option<&'static str>) {
        let word = field.node.text();
        if !field.is_given() || allowed.contains(&word) || field.node.scalar() != Some(Scalar::String) {
            return;
        }
        if consequence.is_some() && without_marks(word) != word {
            return;
        }
        let meant = spelling::nearest_of(word, allowed);
        let severity = if consequence.is_some() { Severity::Warning } else { Severity::Error };
        let finding = match meant.filter(|meant| meant.eq_ignore_ascii_case(word)) {
            Some(meant) => {
                let message = format_args!("{} is not `{meant}`: letter case counts", Quoted(word));
                self.report(severity, Code::WrongCase, field.node, message)
            }
            None => {
                let message = format_args!("{} takes {}, not {}", field.name, Choices(allowed), Quoted(word));
                self.report(severity, Code::InvalidValue, field.node, message)
            }
        };
        if let Some(consequence) = consequence {
            finding.consequence(consequence);
        }
        if let Some(meant) = meant {
            finding.replace_with(&as_written(meant, field.node));
        }
    }

    pub fn boolean(&mut self, field: &Field) -> Option<bool> {
        let Some(Scalar::Bool(value)) = field.value()?.scalar() else {
            self.wrong_type(field, "a boolean");
            return None;
        };
        Some(value)
    }

    pub fn integer(&mut self, field: &Field) -> Option<i64> {
        let node = field.value()?;
        let number = match node.scalar() {
            Some(Scalar::Integer(number)) => Some(number),
            Some(Scalar::Number) if node.span().is_none() && node.text() == LARGEST_INTEGER_IN_JAVASCRIPT => {
                Some(i64::MAX)
            }
            Some(Scalar::Number) => plain::whole_number(node.text()),
            _ => None,
        };
        if number.is_none() {
            let message = format_args!("{} takes a whole number of at most 64 bits, found {}", field.name, noun(node));
            let finding = self.error(Code::WrongType, field, message);
            if let Scalar::Integer(number) = plain::resolve(node.text()) {
                finding.replace_with(&number.to_string());
            }
        }
        number
    }

    pub fn instant(&mut self, field: &Field<'d>) -> Option<Instant> {
        let text = self.string(field)?;
        let instant = Instant::parse(text);
        if instant.is_none() {
            self.error(
                Code::InvalidValue,
                field,
                format_args!("{} is no time like 2026-03-01T12:00:00Z", Quoted(text)),
            );
        }
        instant
    }

    /// A map of quantities, such as `{cpu: 500m}`.
    pub fn resource_list(&mut self, map: &Field<'d>) -> ResourceList {
        let mut list = ResourceList::default();
        for (name, amount) in map.node.entries().filter(|_| map.is_given()).filter(|(_, amount)| !amount.is_null()) {
            match parse_millis(amount.text()) {
                Some(millis) => list.update(&self.texts.share(name.text()), |_| millis),
                None => {
                    let message = format_args!("{} is no quantity like 2, 500m or 1Gi", Quoted(amount.text()));
                    self.error(Code::InvalidValue, &map.part(amount), message);
                }
            }
        }
        self.expect(map, Kind::Map);
        list
    }

    /// A map where the list belongs is reported, and then read as its one item to find its other faults.
    pub fn each(&mut self, list: &Field<'d>, visit: &mut dyn FnMut(&mut Self, &Field<'d>)) {
        if self.expect(list, Kind::List) {
            for item in list.node.children() {
                visit(self, &list.part(item));
            }
        } else if list.is_given() && list.node.kind() == Kind::Map && list.node.children().next().is_some() {
            visit(self, list);
        }
    }

    /// Of the items that `each` visits.
    pub fn item_sites(&self, list: &Field<'d>) -> Vec<Site> {
        match list.value() {
            Some(all) if all.kind() == Kind::List => {
                let mut sites = Vec::with_capacity(all.children().count());
                sites.extend(all.children().map(|item| self.site(&list.part(item))));
                sites
            }
            Some(only) if only.entries().next().is_some() => vec![self.site(list)],
            _ => Vec::new(),
        }
    }

    pub fn texts(&mut self, list: &Field<'d>) -> Vec<Text> {
        let mut texts = Vec::new();
        if self.expect(list, Kind::List) {
            for item in list.node.children() {
                texts.extend(self.text(&list.part(item)));
            }
        }
        texts
    }

    /// A map of strings, by key, with `check` called on each key and value. A null is an empty string.
    pub fn text_map(&mut self, map: &Field<'d>, check: &mut dyn FnMut(&mut Self, &Field<'d>, &Field<'d>)) -> Labels {
        let mut entries: Vec<(Text, Text)> = Vec::new();
        if !self.expect(map, Kind::Map) {
            return Labels::default();
        }
        entries.reserve_exact(map.node.children().count() / 2);
        for (key, value) in map.node.entries() {
            let (name, field) = (self.key_text(key), map.part(value));
            entries.push((name, if value.is_null() { None } else { self.text(&field) }.unwrap_or_default()));
            check(self, &map.part(key), &field);
        }
        let (written, labels) = (entries.len(), Labels::from_iter(entries));
        if labels.iter().len() < written {
            self.doubled_keys(map.node);
        }
        labels
    }

    fn key_text(&mut self, key: Node<'d>) -> Text {
        if let Some((text, _)) = self.texts.get(key.text()).filter(|(_, passed)| passed.bare) {
            return text.clone();
        }
        match key.scalar() {
            Some(Scalar::String) if key.text().is_ascii() => self.text(&Field::given(key)).unwrap_or_default(),
            _ => self.texts.share(&key_name(key)),
        }
    }
}
