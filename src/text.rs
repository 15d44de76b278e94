//! Shared strings.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use arcstr::ArcStr;
use serde::{Deserialize, Serialize};

/// An immutable string that is cheap to clone. It dereferences to `str`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text(pub(crate) ArcStr);

/// A constant as a `Text`, with no allocation.
macro_rules! text {
    ($constant:expr) => {
        $crate::text::Text(arcstr::literal!($constant))
    };
}
pub(crate) use text;

impl Text {
    /// Anything that prints.
    pub(crate) fn of(value: impl fmt::Display) -> Self {
        value.to_string().into()
    }

    /// Whether the two are copies of one text, which is quicker to see than that they are equal.
    pub(crate) fn is(&self, other: &Self) -> bool {
        ArcStr::ptr_eq(&self.0, &other.0)
    }

    /// To the APIs, an empty string is an absent one.
    pub(crate) fn filled(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| text.into())
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self)
    }
}
