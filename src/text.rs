//! Shared strings.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// An immutable string that is cheap to clone and to compare. It dereferences to `str`.
#[derive(Clone, Default)]
pub struct Text(Option<Arc<Hashed>>);

struct Hashed {
    hash: u32,
    text: Box<str>,
}

impl Text {
    /// Whether the two are copies of one text, which is quicker to see than that they are equal.
    #[inline(always)]
    pub(crate) fn is(&self, other: &Self) -> bool {
        matches!((&self.0, &other.0), (Some(a), Some(b)) if Arc::ptr_eq(a, b))
    }

    /// `hash` of the text, worked out when it was made.
    #[inline(always)]
    pub(crate) fn hash(&self) -> u32 {
        if let Some(inner) = &self.0 { inner.hash } else { 0 }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        if let Some(inner) = &self.0 { &inner.text } else { "" }
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || (a.hash == b.hash && is_same(&a.text, &b.text)),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl Eq for Text {}

impl std::hash::Hash for Text {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl From<&str> for Text {
    #[inline(never)]
    fn from(text: &str) -> Self {
        Self((!text.is_empty()).then(|| Arc::new(Hashed { hash: hash(text), text: text.into() })))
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

/// String equality, eight bytes at a time. The standard one calls `memcmp`, which in wasm is a loop over bytes.
#[inline(never)]
pub(crate) fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && has_same_bytes(a.as_bytes(), b.as_bytes())
}

/// For slices of one length.
#[inline(always)]
pub(crate) fn has_same_bytes(mut a: &[u8], mut b: &[u8]) -> bool {
    if let (Some(x), Some(y)) = (a.last_chunk(), b.last_chunk()) {
        let mut difference = u64::from_le_bytes(*x) ^ u64::from_le_bytes(*y);
        while let (0, Some((x, more_a)), Some((y, more_b))) = (difference, a.split_first_chunk(), b.split_first_chunk())
        {
            (difference, a, b) = (u64::from_le_bytes(*x) ^ u64::from_le_bytes(*y), more_a, more_b);
        }
        return difference == 0;
    }
    if let (Some(w), Some(x), Some(y), Some(z)) = (a.first_chunk(), b.first_chunk(), a.last_chunk(), b.last_chunk()) {
        return u32::from_le_bytes(*w) == u32::from_le_bytes(*x) && u32::from_le_bytes(*y) == u32::from_le_bytes(*z);
    }
    while let ([x, more_a @ ..], [y, more_b @ ..]) = (a, b) {
        if x != y {
            return false;
        }
        (a, b) = (more_a, more_b);
    }
    true
}

/// Zero for the empty string.
#[inline(never)]
pub(crate) fn hash(text: &str) -> u32 {
    hash_bytes(text.as_bytes())
}

#[inline(always)]
pub(crate) fn hash_bytes(key: &[u8]) -> u32 {
    #[inline(always)]
    fn mix(state: u64, word: u64) -> u64 {
        (state.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    let (mut state, mut rest) = (key.len() as u64, key);
    while let Some((word, more)) = rest.split_first_chunk() {
        (state, rest) = (mix(state, u64::from_le_bytes(*word)), more);
    }
    let tail = match (key.last_chunk(), key.first_chunk(), key.last_chunk(), key) {
        (Some(last), ..) => u64::from_le_bytes(*last),
        (_, Some(first), Some(last), _) => {
            u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last))
        }
        (.., [first, .., last]) => {
            u64::from(*first) << 16 | u64::from(*key.get(1).unwrap_or(&0)) << 8 | u64::from(*last)
        }
        (.., [only]) => u64::from(*only),
        _ => 0,
    };
    (mix(mix(state, tail), 0) >> 32) as u32
}
