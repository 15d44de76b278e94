//! Each syntax, read into one kind of tree. All it knows of objects is that lists keep them in `items`.

pub(crate) mod builder;
pub(crate) mod describe;
mod fast;
mod fault;
pub(crate) mod flattened;
mod general;
pub(crate) mod graft;
pub(crate) mod plain;
pub(crate) mod scan;
mod stack;
pub(crate) mod tree;
pub(crate) mod yaml;

pub(crate) use fault::Fault;
pub(super) use general::TAB_ON_EMPTY_LINE;
