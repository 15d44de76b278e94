//! Manifests as JSON values, for the objects that are kept whole.

use std::borrow::Cow;

use serde_json::{Map, Number, Value};

use super::decode::Decoder;
use super::syntax::plain::{self, Scalar};
use super::syntax::tree::{Kind, Node};

/// What the decoder has read, as it read it: a boolean that it took for a string is that string.
pub(crate) fn value_of(decoder: &Decoder) -> Value {
    of_node(decoder.root, decoder)
}

fn of_node(node: Node, decoder: &Decoder) -> Value {
    if let Some(&Some(text)) = decoder.requoted.get(node.place_in(decoder.root)) {
        return text.into();
    }
    let (text, of) = (node.text(), |inner| of_node(inner, decoder));
    match node.scalar() {
        None if node.kind() == Kind::List => node.children().map(of).collect(),
        None => {
            let mut map = Map::new();
            map.extend(node.entries().map(|(key, value)| (key_name(key).into(), of(value))));
            map.into()
        }
        Some(Scalar::Null) => Value::Null,
        Some(Scalar::Bool(value)) => value.into(),
        Some(Scalar::Integer(value)) => value.into(),
        Some(Scalar::Number) => number(text).map_or_else(|| text.into(), Value::Number),
        Some(Scalar::String) => text.into(),
    }
}

/// kubectl turns a key that YAML reads as a boolean or an integer into its JSON spelling.
pub(super) fn key_name(key: Node<'_>) -> Cow<'_, str> {
    match key.scalar() {
        Some(Scalar::Bool(value)) => value.to_string().into(),
        Some(Scalar::Integer(value)) => value.to_string().into(),
        _ => key.text().into(),
    }
}

/// None for what JSON cannot write, such as `.inf`.
fn number(text: &str) -> Option<Number> {
    let whole = plain::whole_number(text).filter(|&whole| whole != 0 || !text.starts_with('-')).map(Number::from);
    whole.or_else(|| text.parse::<u64>().ok().map(Number::from)).or_else(|| Number::from_f64(text.parse().ok()?))
}

/// Fields by their dotted paths, such as `metadata.name`. What is not there is null.
pub(crate) trait Paths {
    fn at(&self, path: &str) -> &Value;
    /// Makes maps on the way. Null, an empty string or an empty list takes the field away, as in the API servers.
    fn set(&mut self, path: &str, value: impl Into<Value>);

    fn text_at(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    fn items_at(&self, path: &str) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Paths for Value {
    fn at(&self, path: &str) -> &Value {
        path.split(['.']).try_fold(self, |map, key| map.get(key)).unwrap_or(&Value::Null)
    }

    fn set(&mut self, path: &str, value: impl Into<Value>) {
        let value = Some(value.into());
        put(self, path, value.filter(|value| !value.is_null() && value != "" && *value != Value::Array(Vec::new())));
    }
}

fn put(map: &mut Value, path: &str, value: Option<Value>) {
    if value.is_none() && map.at(path).is_null() {
        return;
    } else if !map.is_object() {
        *map = Map::new().into();
    }
    let Value::Object(entries) = map else { return };
    match (path.split_once(['.']), value) {
        (Some((key, rest)), value) => put(entries.entry(key).or_insert(Value::Null), rest, value),
        (None, Some(value)) => _ = entries.insert(path.into(), value),
        (None, None) => _ = entries.remove(path),
    }
}

/// A value of the model, none of which can fail to serialize.
pub(crate) fn to_value(value: &impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::Paths;

    #[test]
    fn a_number_keeps_every_digit() {
        let printed = ["93.94371101255823", "-0.0", "1e3", "18446744073709551615"]
            .map(|text| super::number(text).unwrap().to_string());
        assert_eq!(printed, ["93.94371101255823", "-0.0", "1000", "18446744073709551615"]);
    }

    #[test]
    fn an_empty_value_takes_its_field_away_and_makes_no_map() {
        let mut object = json!({"spec": {"zone": "a"}});
        object.set("spec.zone", "");
        object.set("status.conditions", json!([]));
        object.set("metadata.name", "n");
        assert_eq!(object, json!({"spec": {}, "metadata": {"name": "n"}}));
    }
}
