use super::{Detail, Labels};
use crate::diagnostic::Ref;
use crate::text::Text;

/// What ties an object to others. A value of the model that was not read from a manifest has none of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Metadata {
    /// As written, or else that of its kind.
    pub api_version: Text,
    pub uid: Text,
    pub labels: Labels,
    /// Only those that some kind's schema lists.
    pub annotations: Labels,
    /// The controller among its `ownerReferences`, in the object's own namespace.
    pub owner: Option<Ref>,
    /// It has a `deletionTimestamp`.
    pub is_deleting: bool,
    /// Of its `spec`, where a comparison needs one.
    pub digest: u64,
}

/// An object of a kind that no platform decodes, such as a ConfigMap. It can still be propagated, or own pods.
#[derive(Clone, Debug)]
pub(crate) struct Unread {
    /// It has fields such as replicas or containers, so it may be a workload that only its own controller understands.
    pub looks_like_workload: bool,
}

impl Detail for Unread {}
