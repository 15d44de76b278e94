//! The forms that the APIs allow for names, and for the keys and values of labels and taints.

pub(crate) const SUBDOMAIN_RULE: &str =
    "at most 253 lower-case letters, digits, `-` and `.`, each part starting and ending with a letter or digit";
pub(crate) const KEY_RULE: &str = "a key is an optional lower-case domain and `/`, then 1 to 63 letters, digits, `-`, \
    `_` and `.`, starting and ending with a letter or digit";
pub(crate) const VALUE_RULE: &str =
    "a value is at most 63 letters, digits, `-`, `_` and `.`, starting and ending with a letter or digit";

fn is_word(word: &[u8], allowed: impl Fn(&u8) -> bool) -> bool {
    word.first().is_some_and(u8::is_ascii_alphanumeric)
        && word.last().is_some_and(u8::is_ascii_alphanumeric)
        && word.iter().all(allowed)
}

/// One part of a subdomain, of any length.
pub(crate) fn is_label(part: &[u8]) -> bool {
    is_word(part, |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Unlike DNS itself, this sets no limit on the length of one part.
pub(crate) fn is_subdomain(name: &str) -> bool {
    name.len() <= 253 && name.as_bytes().split(|&byte| byte == b'.').all(is_label)
}

pub(crate) fn is_value(value: &str) -> bool {
    let allowed = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.');
    value.is_empty() || (value.len() <= 63 && is_word(value.as_bytes(), allowed))
}

pub(crate) fn is_key(key: &str) -> bool {
    match key.split_once('/') {
        Some((domain, name)) => is_subdomain(domain) && !name.is_empty() && is_value(name),
        None => !key.is_empty() && is_value(key),
    }
}
