//! Shared strings, and the one hash table that the crate uses.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

/// An immutable string that is cheap to clone. It dereferences to `str`.
#[derive(Clone, Debug, Default, Eq)]
pub struct Text(Arc<str>);

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl From<&str> for Text {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

/// Strings to numbers. Every keyed lookup is one of these beside a `Vec`, as each further map type costs wasm.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index(FxHashMap<Text, usize>);

impl Index {
    pub fn get(&self, key: &str) -> Option<usize> {
        self.0.get(key).copied()
    }

    /// Returns the number that `key` had before.
    #[inline(never)]
    pub fn set(&mut self, key: Text, number: usize) -> Option<usize> {
        self.0.insert(key, number)
    }

    /// The number that `key` has, or `None` after giving it `number`.
    pub fn first(&mut self, key: &Text, number: usize) -> Option<usize> {
        self.get(key).or_else(|| self.set(key.clone(), number))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Numbers distinct keys from zero. The flag says whether `key` is new.
    pub fn number(&mut self, key: &str) -> (usize, bool) {
        if let Some(number) = self.get(key) {
            return (number, false);
        }
        let number = self.len();
        self.set(key.into(), number);
        (number, true)
    }

    /// The one shared copy of `key`.
    pub fn share(&mut self, key: &str) -> Text {
        if let Some((shared, _)) = self.0.get_key_value(key) {
            return shared.clone();
        }
        let shared = Text::from(key);
        self.set(shared.clone(), 0);
        shared
    }
}
