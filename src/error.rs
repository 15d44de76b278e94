//! Why an operation was refused.

use std::fmt;

use serde::Serialize;

use crate::diagnostic::Diagnostic;

/// A refusal. What refused has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Error {
    /// A stable word, such as `invalid-taint-spec`.
    pub code: &'static str,
    pub message: String,
    /// For `invalid`, each fault in the object.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(code: &'static str, message: fmt::Arguments) -> Self {
        Self { code, message: fmt::format(message), diagnostics: Vec::new() }
    }

    /// For the errors in one object. With none, it was not one object of a known kind.
    pub(crate) fn invalid(diagnostics: Vec<Diagnostic>) -> Self {
        let message = match diagnostics.first() {
            Some(first) => format!("{}: {}", first.path.as_deref().unwrap_or("the object"), first.message),
            None => "expected one cluster, node, policy or workload".into(),
        };
        Self { code: "invalid", message, diagnostics }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
