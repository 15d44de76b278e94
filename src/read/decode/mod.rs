//! The means to turn a tree into the model, with what the API server would say about it. One decoder serves every
//! syntax, and each platform calls it for its own kinds.

mod decoder;
pub(super) mod excerpt;
mod field;
mod fields;
mod header;
mod interner;
mod layout;
pub(super) mod metadata;
mod recall;
mod repairs;
mod selector;
mod taint;
mod target;
mod toleration;
mod values;

pub(crate) use decoder::{Decoder, Session};
pub(crate) use field::{Field, LAX, OPEN, Unknown};
pub(crate) use interner::Interner;
pub(crate) use layout::Layout;
pub(crate) use recall::Remembered;
pub(crate) use repairs::as_written;
pub(crate) use selector::{ALL_OPERATORS, Grammar};
pub(crate) use taint::Repeats;
pub(crate) use target::TargetKind;
pub(crate) use toleration::TolerationAdmission;
pub(crate) use values::without_marks;
