use crate::diagnostic::Code;
use crate::position::Span;

/// Why a document, or an item of a list, could not be read.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub code: Code,
    pub span: Span,
    pub message: String,
}

impl Fault {
    pub fn new(code: Code, span: Span, message: std::fmt::Arguments) -> Box<Self> {
        Box::new(Self { code, span, message: std::fmt::format(message) })
    }
}
