//! What users give us.

use std::borrow::Cow;

use serde::Serialize;

use super::encoding;
use super::syntax::flattened::Flattened;
use crate::limits;
use crate::model::{Object, Target, Workload};
use crate::position::Origin;

/// One file, pane, paste or value.
#[derive(Clone, Debug)]
pub struct Source<'a> {
    pub(crate) file: Option<String>,
    pub(crate) content: Content<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content<'a> {
    Text(Cow<'a, str>),
    Objects(Flattened),
    Model(Box<Object>),
    Oversized,
}

impl<'a> Source<'a> {
    /// YAML, JSON or `kubectl describe` output.
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self::of(if text.len() > limits::SOURCE_BYTES { Content::Oversized } else { Content::Text(text) })
    }

    /// The same in UTF-8 or UTF-16.
    pub fn bytes(bytes: Vec<u8>) -> Self {
        if bytes.len() > limits::SOURCE_BYTES {
            return Self::of(Content::Oversized);
        }
        Self::text(encoding::decode(bytes))
    }

    /// Anything that serializes as a manifest or a list of them, such as a custom resource of your own client. It is
    /// checked as its text would be, but no text is made.
    ///
    /// ```
    /// use kubetaint::{Instant, Options, Source, evaluate};
    ///
    /// let node = serde_json::json!({"kind": "Node", "metadata": {"name": "n1"}, "spec": {"unschedulable": true}});
    /// let result = evaluate(&[Source::object(&node)], &Options::at(Instant::default()));
    /// assert_eq!(result.targets[0].taints[0].to_string(), "node.kubernetes.io/unschedulable:NoSchedule");
    /// ```
    pub fn object(object: &impl Serialize) -> Self {
        Self::of(Content::Objects(match serde_json::to_value(object) {
            Ok(value) => Flattened::from(&value),
            Err(error) => Flattened::unreadable(&format!("this value cannot be serialized: {error}")),
        }))
    }

    /// Gives the source the file name that its diagnostics carry.
    #[must_use]
    pub fn named(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn of(content: Content<'a>) -> Self {
        Self { file: None, content }
    }

    pub(crate) fn value(manifest: &serde_json::Value) -> Self {
        Self::of(Content::Objects(manifest.into()))
    }

    pub(crate) fn model(object: Object) -> Self {
        Self::of(Content::Model(Box::new(object)))
    }
}

impl From<Target> for Source<'_> {
    fn from(target: Target) -> Self {
        Self::model(Object::Target(target))
    }
}

impl From<Workload> for Source<'_> {
    fn from(workload: Workload) -> Self {
        Self::model(Object::Workload(workload))
    }
}

impl Origin for Source<'_> {
    fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    fn as_text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }
}
