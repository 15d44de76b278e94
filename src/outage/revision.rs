//! What a platform sees in a change to an app, by reading both versions.

use crate::diagnostic::Ref;

pub(crate) struct Revision {
    pub app: Ref,
    pub effect: RevisionEffect,
}

/// Each text is a phrase whose subject is the app.
pub(crate) enum RevisionEffect {
    /// Its pods are replaced, or their number changes, so those in the input say nothing of it.
    RollsOut,
    DropsSpread(String),
    DropsBudget(String),
    /// The input does not show whether the targets have what it now asks for.
    Unjudged(String),
    /// It uses an object that the input no longer has, or never had.
    Lacks(String),
}
