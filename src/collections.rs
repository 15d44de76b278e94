//! The hash tables of the crate. They share one hasher, which is quick on short strings.

pub(crate) use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

/// Keeps its keys in the order of their first use, so that a result never depends on a hash.
pub(crate) type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// The same for a set.
pub(crate) type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
