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
    /// Whether the input's taints and selectors bear it out. Absent when the input cannot tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agrees: Option<bool>,
    /// The message beside what the input shows, in sentences.
    pub comparison: Vec<String>,
    /// What to fetch next, in sentences.
    pub next: Vec<&'static str>,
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
}

/// What a scheduler blames. Only taints and selectors are compared with the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BlameType {
    Taint,
    Selector,
    Other,
}
