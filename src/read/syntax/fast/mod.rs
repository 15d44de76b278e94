//! A reader for the YAML and JSON that people and kubectl really write. With it, `evaluate` is 19 times as fast on
//! kubectl's YAML as with the general parser alone.
//!
//! It reports no errors. Whatever it is unsure of, it answers with `None`, and the general parser reads that
//! document, or just that item of a `List`. Like kubectl, and unlike the general parser, it lets the later lines of
//! a quoted or bracketed value be indented less than its key.

mod block;
mod flow;
mod items;
mod lines;
mod pairs;
mod reader;
mod scalars;

pub(super) use reader::read;
