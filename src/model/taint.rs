use std::fmt;

use serde::{Deserialize, Serialize};

use super::names;
use super::words::{filled, serde_as_word};
use crate::diagnostic::phrase::{Choices, Quoted};
use crate::text::Text;
use crate::time::Instant;

/// What a taint does to workloads that do not tolerate it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Keeps new workloads away.
    NoSchedule,
    /// Makes Kubernetes prefer other nodes.
    PreferNoSchedule,
    /// Keeps new workloads away, and evicts running ones.
    NoExecute,
    /// Any other word: an effect that a kind of target has of its own, as [`kinds`](crate::kinds) lists them, or a
    /// mistake that a policy or toleration is admitted with.
    Other(Text),
}

impl Effect {
    pub(crate) const WORDS: &[&str] = &["NoSchedule", "PreferNoSchedule", "NoExecute"];

    /// The effect as manifests spell it.
    pub fn as_str(&self) -> &str {
        match self {
            Self::NoSchedule => "NoSchedule",
            Self::PreferNoSchedule => "PreferNoSchedule",
            Self::NoExecute => "NoExecute",
            Self::Other(word) => word,
        }
    }
}

impl From<&str> for Effect {
    fn from(word: &str) -> Self {
        match word {
            "NoSchedule" => Self::NoSchedule,
            "PreferNoSchedule" => Self::PreferNoSchedule,
            "NoExecute" => Self::NoExecute,
            _ => Self::Other(word.into()),
        }
    }
}

serde_as_word!(Effect);

/// A mark on a cluster or node that keeps workloads away.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Taint {
    pub key: Text,
    /// Absent when empty.
    #[serde(default, deserialize_with = "filled", skip_serializing_if = "Option::is_none")]
    pub value: Option<Text>,
    pub effect: Effect,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_added: Option<Instant>,
}

impl Taint {
    /// A taint with no time. An empty value is no value.
    pub fn new(key: &str, value: &str, effect: Effect) -> Self {
        Self { key: key.into(), value: Text::filled(value), effect, time_added: None }
    }

    /// Two taints are the same when key and effect are equal. The value plays no part.
    pub fn is_same(&self, other: &Self) -> bool {
        self.effect == other.effect && self.key == other.key
    }

    /// The same, with the same value.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.is_same(other) && self.value == other.value
    }

    /// Whether one of `taints` is like it.
    pub(crate) fn is_among(&self, taints: &[Self]) -> bool {
        taints.iter().any(|other| other.is_like(self))
    }

    /// Equal for taints that are the same.
    pub(crate) fn identity(&self) -> (Text, Effect) {
        (self.key.clone(), self.effect.clone())
    }

    pub(crate) fn untimed(&self) -> Self {
        Self { time_added: None, ..self.clone() }
    }

    pub(crate) fn value(&self) -> &str {
        self.value.as_deref().unwrap_or_default()
    }

    /// Each reason for which neither a node nor a cluster can carry the taint.
    pub(crate) fn faults(&self) -> [Option<TaintFault<'_>>; 3] {
        [
            (!names::is_key(&self.key)).then_some(TaintFault::Key(&self.key)),
            (!names::is_value(self.value())).then_some(TaintFault::Value(self.value())),
            matches!(self.effect, Effect::Other(_)).then_some(TaintFault::Effect(self.effect.as_str(), Effect::WORDS)),
        ]
    }

    pub(crate) fn first_fault(&self) -> Option<TaintFault<'_>> {
        self.fault_among(Effect::WORDS)
    }

    /// The first, for a target that takes these effects.
    pub(crate) fn fault_among<'a>(&'a self, effects: &'a [&'a str]) -> Option<TaintFault<'a>> {
        let ([key, value, _], word) = (self.faults(), self.effect.as_str());
        key.or(value).or((!effects.contains(&word)).then_some(TaintFault::Effect(word, effects)))
    }
}

/// As kubectl prints it: `key=value:Effect`, or `key:Effect`.
impl fmt::Display for Taint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value().is_empty() { "" } else { "=" };
        write!(out, "{}{equals}{}:{}", self.key, self.value(), self.effect.as_str())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum TaintFault<'a> {
    Key(&'a str),
    Value(&'a str),
    /// With those that would do.
    Effect(&'a str, &'a [&'a str]),
}

impl fmt::Display for TaintFault<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => write!(out, "{} is no valid key: {}", Quoted(key), names::KEY_RULE),
            Self::Value(value) => write!(out, "{} is no valid value: {}", Quoted(value), names::VALUE_RULE),
            Self::Effect(word, effects) => write!(out, "{} is no effect: use {}", Quoted(word), Choices(effects)),
        }
    }
}
