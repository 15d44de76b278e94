//! Lines of dots, which people put in place of the lines that they leave out.

use super::syntax::describe::indent_of;
use crate::position::Span;

/// How far up the start of a block scalar is looked for.
const NEAR_LINES: usize = 200;
/// An object has each of these once, so a second one starts the next object.
const OPENINGS: &[&str] = &["apiVersion:", "kind:", "metadata:", "spec:", "status:"];
const COLLECTIONS: &[&str] = &["labels", "annotations", "spec", "status", "conditions", "taints", "tolerations"];

/// Such as `...`, `…`, `[...]`, `# ...`, `- ...` or `<snip>`. The line is trimmed.
pub(super) fn is_dots(line: &str) -> bool {
    let core = line.trim_matches(|c: char| c.is_ascii() && b" #/-[]()<>,".contains(&(c as u8)));
    let is_dotted = core.len() >= 3 && core.chars().all(|c| matches!(c, '.' | '…' | ' '));
    let word = core.trim_matches(['.', ' ']);
    is_dotted || (line.ends_with(['>', '.']) && ["snip", "snipped", "omitted", "truncated"].contains(&word))
}

/// The dots of a line such as `status: {...}`, `taints: [...]` or `labels: ...`.
pub(super) fn as_value(line: &str) -> Option<&str> {
    let line = line.trim_ascii_end();
    let bare = line.trim_end_matches([',', ']', '}', ' ']);
    let head = bare.strip_suffix("...").or_else(|| bare.strip_suffix('…'))?;
    let key = head.trim_end_matches(['[', '{', ' ']).strip_suffix(':')?.trim_matches([' ', '-', '"']);
    let holds_no_string = bare.len() < line.trim_end_matches(',').len() || COLLECTIONS.contains(&key);
    bare.get(head.len()..).filter(|_| holds_no_string && key.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// Whether a line with that indentation, after the text `before`, is part of a `|` or `>` string.
pub(super) fn is_in_string(before: &str, mut indent: usize) -> bool {
    for line in before.rsplit('\n').take(NEAR_LINES).filter(|line| !line.trim_ascii().is_empty()) {
        if indent_of(line) < indent {
            indent = indent_of(line);
            let head = line.trim_ascii_end().trim_end_matches(|c: char| matches!(c, '-' | '+' | '1'..='9'));
            if head.ends_with(" |") || head.ends_with(" >") {
                return true;
            }
        }
    }
    false
}

/// The key with which `line` starts another object than the one in `document`.
pub(super) fn next_opening(document: &str, margin: usize, line: &str) -> Option<&'static str> {
    let opens = |line: &str, key: &str| indent_of(line) == margin && line.trim_ascii_start().starts_with(key);
    let key = OPENINGS.iter().find(|key| opens(line, key))?;
    document.split('\n').any(|earlier| opens(earlier, key)).then_some(key)
}

/// The text with spaces in place of each of `lines`, so that nothing moves.
pub(super) fn blanked(text: &str, lines: &[Span]) -> String {
    let mut copy = String::with_capacity(text.len());
    for line in lines {
        copy.push_str(Span::new(copy.len(), line.start).of(text));
        copy.push_str(&" ".repeat(line.end - line.start));
    }
    copy.push_str(Span::new(copy.len(), text.len()).of(text));
    copy
}
