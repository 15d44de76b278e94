//! Serde for the words of manifests.

use serde::{Deserialize, Deserializer};

/// Serializes an enum by its `as_str`, and deserializes it by its `From<&str>`.
macro_rules! serde_as_word {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(String::deserialize(deserializer)?.as_str().into())
            }
        }
    };
}
pub(super) use serde_as_word;

/// To the APIs, an empty string is an absent one.
pub(crate) fn filled<'de, D: Deserializer<'de>, T: for<'a> From<&'a str>>(word: D) -> Result<Option<T>, D::Error> {
    Ok(Option::<String>::deserialize(word)?.filter(|word| !word.is_empty()).map(|word| word.as_str().into()))
}
