//! One place in an object.

use super::super::syntax::tree::Node;
use crate::diagnostic::Severity;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Given,
    /// Written with no value.
    Null,
    Absent,
    /// What would hold it is absent or faulty, so nothing more is said of it.
    Moot,
}

/// One place in an object, with or without a value.
#[derive(Clone, Copy)]
pub(crate) struct Field<'t> {
    /// The value, or else the nearest thing around it.
    pub node: Node<'t>,
    pub name: &'static str,
    pub(super) presence: Presence,
}

impl<'t> Field<'t> {
    pub fn given(node: Node<'t>) -> Self {
        Self { node, name: "the value", presence: Presence::Given }
    }

    /// The field of `map` that was found to have `value`.
    pub fn of(map: Node<'t>, name: &'static str, value: Option<Node<'t>>) -> Self {
        Self {
            node: value.unwrap_or(map),
            name,
            presence: if value.is_some() { Presence::Given } else { Presence::Absent },
        }
    }

    /// Something inside this field that goes by its name, such as an item.
    pub fn part(&self, node: Node<'t>) -> Self {
        Self { node, name: self.name, presence: Presence::Given }
    }

    pub fn is_given(&self) -> bool {
        self.presence == Presence::Given
    }

    pub fn value(&self) -> Option<Node<'t>> {
        self.is_given().then_some(self.node)
    }
}

/// What a key that is not asked for means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unknown {
    /// Every field was asked for, so it is an error.
    Refused,
    /// It may be a field that we do not need. Only a near miss is reported, this severely.
    Suspected(Severity),
}

/// For what is read from a server or typed by hand, and never applied.
pub(crate) const LAX: Unknown = Unknown::Suspected(Severity::Warning);

/// A near miss of a field that matters is an error: kubectl refuses it, and other clients drop it without a word.
pub(crate) const OPEN: Unknown = Unknown::Suspected(Severity::Error);
