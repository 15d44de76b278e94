//! Findings about workloads that hold on every platform. One rule a file; each calls `eval` and restates none of it.
//! A platform's own lints are in its folder.

mod alike;
pub(crate) mod missing_halves;
pub(crate) mod misspelt_toleration;
pub(crate) mod near_miss_toleration;
pub(crate) mod selection_unknown;
pub(crate) mod shadowed_toleration;
pub(crate) mod stranded_workload;
pub(crate) mod toleration_seconds;

pub(crate) use alike::Alike;
