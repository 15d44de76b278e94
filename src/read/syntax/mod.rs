//! Each syntax, read into one kind of tree. Knows nothing of Kubernetes but that lists keep their objects in `items`.

pub(crate) mod builder;
pub(crate) mod describe;
mod fast;
pub(crate) mod flattened;
mod general;
pub(crate) mod plain;
pub(crate) mod scan;
mod stack;
pub(crate) mod tree;
pub(crate) mod yaml;

use crate::diagnostic::Code;
use crate::source::Span;

/// Why a document, or an item of a list, could not be read.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub code: Code,
    pub span: Span,
    pub message: String,
}

impl Fault {
    #[inline(never)]
    pub fn new(code: Code, span: Span, message: std::fmt::Arguments) -> Box<Self> {
        Box::new(Self { code, span, message: std::fmt::format(message) })
    }
}
