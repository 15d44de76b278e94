use serde::Serialize;

use crate::diagnostic::Ref;
use crate::position::Site;
use crate::text::Text;

/// What a scheduler said when it found no target for a workload.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SchedulerMessage {
    /// Absent when the text does not name it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workload: Option<Ref>,
    #[cfg_attr(test, ts(type = "TargetKind"))]
    pub target_kind: &'static str,
    /// How many targets the scheduler knew of, if it says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<usize>,
    pub blames: Vec<Blame>,
    /// Whether the input bears it out. Absent when the input cannot tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agrees: Option<bool>,
    /// The message beside what the input shows, in sentences.
    pub comparison: Vec<String>,
    /// What to fetch next, in sentences.
    pub next: Vec<&'static str>,
    /// As it was written.
    #[serde(skip)]
    pub(crate) text: String,
    #[serde(skip)]
    pub(crate) site: Site,
}

/// One of the reasons that a scheduler's message counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Blame {
    #[serde(rename = "type")]
    pub blame_type: BlameType,
    /// Of the targets that it holds for, if the message says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
    /// In the scheduler's words.
    pub text: String,
    /// Of the taint, if the message names one. It never gives the effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Text>,
    /// What it means, as a phrase.
    pub summary: &'static str,
    #[serde(skip)]
    pub(crate) topic: Topic,
    /// What to fetch in order to look into it, as a sentence.
    #[serde(skip)]
    pub(crate) next: &'static str,
}

impl SchedulerMessage {
    pub(crate) fn add(&mut self, blame: Blame) {
        if !blame.next.is_empty() && !self.next.contains(&blame.next) {
            self.next.push(blame.next);
        }
        self.blames.push(Blame { blame_type: blame.topic.blame_type(), ..blame });
    }
}

impl Blame {
    pub(crate) fn new(topic: Topic, count: Option<usize>, text: &str) -> Self {
        Self {
            blame_type: topic.blame_type(),
            count,
            text: text.into(),
            key: None,
            value: None,
            summary: "",
            topic,
            next: "",
        }
    }
}

/// The sorts of cause that a scheduler's message and a reason can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Taint,
    Selector,
    Room,
    HostPort,
    Volume,
    Spread,
    Affinity,
    Other,
}

impl Topic {
    pub fn blame_type(self) -> BlameType {
        match self {
            Self::Taint => BlameType::Taint,
            Self::Selector => BlameType::Selector,
            _ => BlameType::Other,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Taint => "a taint",
            Self::Selector => "a selector",
            Self::Room => "too little room",
            Self::HostPort => "a host port",
            Self::Volume => "a volume",
            Self::Spread => "its spread",
            Self::Affinity => "affinity or anti-affinity",
            Self::Other => "another cause",
        }
    }
}

/// What a scheduler blames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BlameType {
    Taint,
    Selector,
    Other,
}
