//! Writes YAML: a map or list on one line where that is short, and as a block otherwise.

use serde_json::Value;

use super::syntax::plain::{self, Scalar};

/// Starts a string that holds a boolean or a number, as it was spelt.
pub(crate) const UNQUOTED: char = '\0';
const WIDTH: usize = 120;

pub(crate) fn document(manifest: &Value, out: &mut String) {
    out.push_str("---");
    block(manifest, "\n", out);
    out.push('\n');
}

/// `margin` starts each line.
fn block(value: &Value, margin: &str, out: &mut String) {
    let deeper = format!("{margin}  ");
    let mut entry = |lead: &str, inner: &Value| {
        let mut line = String::new();
        flow(inner, &mut line);
        out.extend([margin, lead]);
        let start = out.len();
        if margin.len() + lead.len() + line.len() <= WIDTH || inner.is_string() {
            return out.extend([" ", &line]);
        }
        block(inner, &deeper, out);
        if lead == "-" {
            out.replace_range(start..start + deeper.len(), " ");
        }
    };
    value.as_array().into_iter().flatten().for_each(|item| entry("-", item));
    value.as_object().into_iter().flatten().for_each(|(key, inner)| entry(&(string(key) + ":"), inner));
}

/// It stops soon after the line is too long.
fn flow(value: &Value, out: &mut String) {
    let entry = |place: usize, key: Option<&String>, inner: &Value, out: &mut String| {
        if out.len() <= WIDTH {
            out.push_str(if place > 0 { ", " } else { "" });
            key.into_iter().for_each(|key| out.extend([&string(key), ": "]));
            flow(inner, out);
        }
    };
    match value {
        Value::Array(items) => {
            out.push('[');
            items.iter().enumerate().for_each(|(place, item)| entry(place, None, item, out));
            out.push(']');
        }
        Value::Object(map) => {
            out.push('{');
            map.iter().enumerate().for_each(|(place, (key, inner))| entry(place, Some(key), inner, out));
            out.push('}');
        }
        Value::String(text) => {
            match text.strip_prefix(UNQUOTED).filter(|bare| plain::resolve(bare) != Scalar::String) {
                Some(bare) => out.push_str(bare),
                None => out.push_str(&string(text)),
            }
        }
        _ => out.push_str(&value.to_string()),
    }
}

fn string(text: &str) -> String {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '(')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./()".contains(&byte));
    if is_word && plain::resolve(text) == Scalar::String { text.into() } else { Value::from(text).to_string() }
}
