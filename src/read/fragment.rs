//! Lines from the middle of an object, made into a YAML map. Only punctuation and indentation change, so nothing moves.

use super::syntax::describe::indent_of;
use crate::position::Span;

/// The text to read in place of a document that starts within an object, if it needs other text.
pub(super) fn mended(document: &str) -> Option<String> {
    let yaml = without_brackets(document);
    levelled(yaml.as_deref().unwrap_or(document)).or(yaml)
}

/// Members of a JSON object, one to a line, are YAML but for their brackets and commas, which need not pair up.
fn without_brackets(document: &str) -> Option<String> {
    let first = document.trim_ascii_start().strip_prefix('"')?.split('\n').next()?.trim_ascii_end();
    if !first.contains("\":") || !first.ends_with([',', '[', '{']) || document.contains("\"apiVersion\"") {
        return None;
    }
    let mut yaml = String::new();
    for line in document.split('\n') {
        let (start, content) = (yaml.len(), line.trim_ascii().trim_end_matches(','));
        let indent = indent_of(line);
        let is_member = content.starts_with('"') && content.contains("\":");
        let kept = match content {
            "{" => "-",
            "" | "}" | "]" => "",
            _ if is_member => content.trim_end_matches(['[', '{']),
            _ => content,
        };
        if kept.is_empty() || kept == "-" || is_member {
            yaml += &" ".repeat(indent);
        } else {
            yaml += &(" ".repeat(indent.checked_sub(2)?) + "- ");
        }
        yaml += kept;
        yaml += &" ".repeat(start + line.len() - yaml.len());
        yaml.push('\n');
    }
    yaml.pop();
    Some(yaml)
}

/// Keys whose parents were not copied become siblings of the keys that follow further left. A key starts where its tag
/// does, so the empty tag `!` puts it at the margin.
fn levelled(document: &str) -> Option<String> {
    let (mut margin, mut keys) = (indent_of(document), Vec::new());
    for line in document.split('\n').take(if margin == 0 { 0 } else { usize::MAX }) {
        let (indent, word) = (indent_of(line), line.split_ascii_whitespace().next().unwrap_or("#"));
        if indent > margin || word.starts_with('#') || (word == "-" && indent == margin && !keys.is_empty()) {
            continue;
        }
        let key = word.strip_suffix(':')?.trim_matches('"');
        if !key.starts_with(|first: char| first.is_ascii_lowercase()) || matches!(key, "apiVersion" | "kind") {
            return None;
        }
        margin = indent;
        keys.push((Span::within(document, line).start, indent));
    }
    let mut yaml = (indent_of(document) > margin).then(|| document.as_bytes().to_vec())?;
    for (start, indent) in keys.into_iter().filter(|(_, indent)| *indent > margin) {
        *yaml.get_mut(start + margin).filter(|_| indent > margin + 1)? = b'!';
    }
    String::from_utf8(yaml).ok()
}
