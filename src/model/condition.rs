use serde::{Deserialize, Serialize};

use crate::text::Text;

pub(crate) const READY: &str = "Ready";
pub(crate) const STATUSES: &[&str] = &["True", "False", "Unknown"];

/// One entry of `status.conditions`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Condition {
    #[serde(rename = "type")]
    pub condition_type: Text,
    /// `True`, `False` or `Unknown`, unless something else was written.
    pub status: Text,
}

/// A condition's status, or that it is not reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ConditionState {
    True,
    False,
    Unknown,
    #[serde(rename = "absent")]
    Absent,
}

impl ConditionState {
    pub(crate) const ALL: [Self; 4] = [Self::True, Self::False, Self::Unknown, Self::Absent];

    /// As `status.conditions` spells it.
    pub fn status(self) -> Option<&'static str> {
        STATUSES.get(self as usize).copied()
    }
}

impl Condition {
    /// The status of each entry of one type.
    pub(crate) fn statuses<'a>(all: &'a [Self], wanted: &'a str) -> impl DoubleEndedIterator<Item = &'a Text> {
        all.iter().filter(move |entry| *entry.condition_type == *wanted).map(|entry| &entry.status)
    }
}
