//! Any JSON value, for the objects that a fleet stores whole.

use std::fmt::{self, Display};

use super::decode::Decoder;
use super::subtree;
use super::syntax::plain::{self, Scalar};
use super::syntax::tree::{Kind, Node};
use crate::diagnostic::phrase::{JsonString, printed};
use crate::model::Taint;
use crate::options::Options;
use crate::order::sort;
use crate::text::Text;
use crate::time::Instant;

/// It prints as JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value {
    #[default]
    Null,
    /// A boolean or a number, as JSON writes it.
    Literal(Text),
    String(Text),
    List(Vec<Value>),
    /// By key, as the API servers print it.
    Map(Vec<(Text, Value)>),
}

impl Value {
    /// What the decoder has read, as it read it: a boolean that it took for a string is that string.
    pub fn of(decoder: &Decoder) -> Self {
        Self::of_node(decoder.root, decoder)
    }

    fn of_node(node: Node, decoder: &Decoder) -> Self {
        if let Some(Some(text)) = decoder.requoted.get(node.place_in(decoder.root)) {
            return Self::string(text);
        }
        let (text, of) = (node.text(), |inner| Self::of_node(inner, decoder));
        match node.scalar() {
            None if node.kind() == Kind::List => Self::List(node.children().map(of).collect()),
            None => Self::map(node.entries().map(|(key, value)| (key.text().into(), of(value))).collect()),
            Some(Scalar::Null) => Self::Null,
            Some(Scalar::Bool(value)) => Self::literal(&value),
            Some(Scalar::Integer(value)) => Self::literal(&value),
            Some(Scalar::Number) if is_json_number(text) => Self::Literal(text.into()),
            Some(Scalar::Number) => plain::whole_number(text).map_or(Self::string(text), |value| Self::literal(&value)),
            Some(Scalar::String) => Self::string(text),
        }
    }

    /// Of two equal keys the last wins.
    pub fn map(mut entries: Vec<(Text, Self)>) -> Self {
        entries.reverse();
        sort(&mut entries, |a, b| (*a.0).cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
        Self::Map(entries)
    }

    #[inline(never)]
    pub fn strings(texts: &[Text]) -> Self {
        Self::List(texts.iter().cloned().map(Self::String).collect())
    }

    #[inline(never)]
    pub fn taints(taints: &[Taint]) -> Self {
        let one = |taint: &Taint| {
            let time = taint.time_added.map(|time| printed(&time)).unwrap_or_default();
            Self::record(&[
                ("key", &taint.key),
                ("value", taint.value()),
                ("effect", taint.effect.as_str()),
                ("timeAdded", &time),
            ])
        };
        Self::List(taints.iter().map(one).collect())
    }

    /// Each document in YAML or JSON text.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, String> {
        let mut values = Vec::new();
        subtree::of_text(text, &Options::at(Instant::default()), &mut |decoder| values.push(Self::of(decoder)))?;
        Ok(values)
    }

    /// Null unless the text is one readable document.
    #[inline(never)]
    pub fn parse(text: &str) -> Self {
        Self::parse_all(text)
            .ok()
            .filter(|values| values.len() == 1)
            .and_then(|mut values| values.pop())
            .unwrap_or_default()
    }

    #[inline(never)]
    pub fn literal(value: &dyn Display) -> Self {
        Self::Literal(printed(value))
    }

    #[inline(never)]
    pub fn string(text: &str) -> Self {
        Self::String(text.into())
    }

    /// A map of the fields whose text is not empty.
    #[inline(never)]
    pub fn record(fields: &[(&str, &str)]) -> Self {
        let mut map = Self::Map(Vec::new());
        fields.iter().for_each(|(key, text)| map.set_text(key, text));
        map
    }

    /// The value at a dotted path, or null.
    #[inline(never)]
    pub fn at(&self, path: &str) -> &Self {
        path.split('.').fold(self, |value, key| match value {
            Self::Map(entries) => entries.iter().find(|entry| *entry.0 == *key).map_or(&Self::Null, |entry| &entry.1),
            _ => &Self::Null,
        })
    }

    pub fn text(&self) -> &str {
        if let Self::String(text) | Self::Literal(text) = self { text } else { "" }
    }

    #[inline(never)]
    pub fn text_at(&self, path: &str) -> &str {
        self.at(path).text()
    }

    #[inline(never)]
    pub fn integer_at(&self, path: &str) -> Option<i64> {
        self.text_at(path).parse().ok()
    }

    #[inline(never)]
    pub fn items_at(&self, path: &str) -> &[Self] {
        if let Self::List(items) = self.at(path) { items } else { &[] }
    }

    /// Sets the value at a dotted path, making maps on the way. Null, or an empty list, takes the field away.
    #[inline(never)]
    pub fn set(&mut self, path: &str, value: Self) {
        let value = if matches!(&value, Self::List(items) if items.is_empty()) { Self::Null } else { value };
        if value == Self::Null && *self.at(path) == Self::Null {
            return;
        }
        match path.split_once('.') {
            Some((key, rest)) => self.update(key, &mut |inner| inner.set(rest, value.clone())),
            None => self.update(path, &mut |inner| *inner = value.clone()),
        }
    }

    /// An empty text takes the field away.
    #[inline(never)]
    pub fn set_text(&mut self, path: &str, text: &str) {
        self.set(path, if text.is_empty() { Self::Null } else { Self::string(text) });
    }

    /// Changes one field of what is, or now becomes, a map. A field that is left null goes.
    fn update(&mut self, key: &str, change: &mut dyn FnMut(&mut Self)) {
        if !matches!(self, Self::Map(_)) {
            *self = Self::Map(Vec::new());
        }
        let Self::Map(entries) = self else { return };
        let place = entries.partition_point(|entry| *entry.0 < *key);
        if entries.get(place).is_none_or(|entry| *entry.0 != *key) {
            entries.insert(place, (key.into(), Self::Null));
        }
        let Some((_, value)) = entries.get_mut(place) else { return };
        change(value);
        if *value == Self::Null {
            entries.remove(place);
        }
    }

    /// RFC 7386: maps merge, null removes, and anything else replaces.
    pub fn merge(&mut self, patch: &Self) {
        match patch {
            Self::Map(entries) if !entries.is_empty() || matches!(self, Self::Map(_)) => {
                entries.iter().for_each(|(key, change)| self.update(key, &mut |value| value.merge(change)));
            }
            _ => *self = patch.clone(),
        }
    }
}

/// YAML also has `.5`, `5.`, `+5.0`, `05.0` and `1_0.0`.
fn is_json_number(text: &str) -> bool {
    let bytes = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let odd_point =
        |(place, byte): (usize, &u8)| *byte == b'.' && !bytes.get(place + 1).is_some_and(u8::is_ascii_digit);
    matches!(bytes, [b'1'..=b'9', ..] | [b'0', b'.' | b'e' | b'E', ..])
        && !bytes.contains(&b'_')
        && !bytes.iter().enumerate().any(odd_point)
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut comma = "";
        match self {
            Self::Null => out.write_str("null"),
            Self::Literal(text) => out.write_str(text),
            Self::String(text) => JsonString(text).fmt(out),
            Self::List(items) => {
                out.write_str("[")?;
                items.iter().try_for_each(|item| write!(out, "{}{item}", std::mem::replace(&mut comma, ",")))?;
                out.write_str("]")
            }
            Self::Map(entries) => {
                out.write_str("{")?;
                for (key, value) in entries {
                    write!(out, "{}{}:{value}", std::mem::replace(&mut comma, ","), JsonString(key))?;
                }
                out.write_str("}")
            }
        }
    }
}
