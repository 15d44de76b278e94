//! The names of objects.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{Text, text};

/// Names one object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Ref {
    pub kind: Text,
    pub name: Text,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<Text>,
}

/// Equal for references to one object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub kind: Text,
    pub namespace: Text,
    pub name: Text,
}

/// As the API servers order objects: by `kind/namespace/name`, so `team-a/x` comes before `team/x`.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        let segments = |a: &Text, b: &Text| {
            if a == b { Ordering::Equal } else { a.bytes().chain(*b"/").cmp(b.bytes().chain(*b"/")) }
        };
        let parents = segments(&self.kind, &other.kind).then_with(|| segments(&self.namespace, &other.namespace));
        parents.then_with(|| self.name.cmp(&other.name))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ref {
    /// An object outside any namespace.
    pub fn new(kind: &str, name: &str) -> Self {
        Self { kind: kind.into(), name: name.into(), namespace: None }
    }

    /// An object that names no namespace is in `default`.
    pub(crate) fn namespace_or_default(&self) -> Text {
        self.namespace.clone().unwrap_or(text!("default"))
    }

    pub(crate) fn key(&self) -> Key {
        Key { kind: self.kind.clone(), namespace: self.namespace_or_default(), name: self.name.clone() }
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.namespace {
            Some(namespace) => write!(out, "{} {namespace}/{}", self.kind, self.name),
            None => write!(out, "{} {}", self.kind, self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Ref;

    #[test]
    fn keys_sort_as_their_paths_do() {
        let key = |namespace: &str| Ref { namespace: Some(namespace.into()), ..Ref::new("Pod", "x") }.key();
        assert!(key("team-a") < key("team") && key("team") < key("teams"));
    }
}
