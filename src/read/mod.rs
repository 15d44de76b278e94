//! Text or objects to the model, with positions. It knows syntaxes, and learns of kinds only from a `Catalog`.
//!
//! `paste` cuts a text into documents, `syntax` reads each into a tree, `loader` works out what each object is, and
//! `decode` has the means by which a platform turns it into the model.
//!
//! The wasm is compiled for size, so the small functions of the inner loops are marked `#[inline(always)]`. That makes
//! `evaluate` 19% faster on kubectl's YAML. Nothing outside this folder needs it.

mod catalog;
mod culprit;
pub(crate) mod decode;
mod digest;
mod dots;
mod dumps;
pub(crate) mod encoding;
mod events;
mod excerpt;
mod fragment;
mod indentation;
mod inventory;
pub(crate) mod json;
mod loader;
mod mask;
mod message_text;
mod messages;
mod missing;
mod paste;
pub(crate) mod quotes;
mod schema;
mod source;
pub(crate) mod subtree;
pub(crate) mod syntax;
pub(crate) mod text;
mod trimming;
pub(crate) mod writer;

pub(crate) use catalog::{ApiResource, Catalog, Description, Excerpts, Host, Likeness, Role, Scope};
pub(crate) use events::EventKind;
pub(crate) use inventory::{Document, Inventory, Written};
pub(crate) use loader::{Loader, SILENCE};
pub(crate) use mask::Aliases;
pub(crate) use message_text::MessageReader;
pub(crate) use missing::UNKNOWN_PARTS;
pub(crate) use schema::Schema;
pub(crate) use source::Content;
pub use source::Source;
