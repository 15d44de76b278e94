//! What to do about a taint whose origin is known.

use serde::Serialize;

use crate::model::Target;
use crate::text::Text;

/// Who set a taint, what removes it, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Advice {
    /// Of the taint.
    pub key: Text,
    /// Those that carry it. Empty when only a scheduler's message names it.
    pub targets: Vec<Text>,
    /// A phrase.
    pub set_by: Text,
    /// A phrase.
    pub goes_when: Text,
    /// In sentences.
    pub action: &'static str,
    /// Whether a toleration can be the right remedy. If not, none is offered.
    pub tolerable: bool,
    /// What the conditions behind the taint say.
    pub conditions: Vec<ConditionMessage>,
}

/// The `message` of a target's condition, or its `reason` if it has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ConditionMessage {
    pub target: Text,
    #[serde(rename = "type")]
    pub condition_type: Text,
    pub status: Text,
    pub message: Text,
}

/// One row of a platform's table of taints.
pub(crate) struct WellKnown {
    /// One that ends in `/` is a prefix.
    pub keys: &'static [&'static str],
    pub set_by: &'static str,
    pub goes_when: &'static str,
    pub action: &'static str,
    pub tolerable: bool,
    /// The type of the condition behind it, if there is one.
    pub condition: &'static str,
}

impl WellKnown {
    pub fn advise(table: &[Self], key: &Text, target: Option<&Target>) -> Option<Advice> {
        let fits = |own: &&str| **own == **key || (own.ends_with('/') && key.starts_with(own));
        table.iter().find(|row| row.keys.iter().any(fits)).map(|row| row.advice(key, target))
    }

    pub fn advice(&self, key: &Text, target: Option<&Target>) -> Advice {
        let mut advice = Advice {
            key: key.clone(),
            targets: Vec::new(),
            set_by: self.set_by.into(),
            goes_when: self.goes_when.into(),
            action: self.action,
            tolerable: self.tolerable,
            conditions: Vec::new(),
        };
        if let Some(target) = target {
            advice.targets.push(target.name.clone());
            advice.quote(target, self.condition);
        }
        advice
    }
}

impl Advice {
    /// A message goes out of date when its condition is set to another status.
    pub(crate) fn quote(&mut self, target: &Target, condition_type: &str) {
        for (condition, message) in &target.messages {
            if *condition.condition_type == *condition_type && target.conditions.contains(condition) {
                self.conditions.push(ConditionMessage {
                    target: target.name.clone(),
                    condition_type: condition.condition_type.clone(),
                    status: condition.status.clone(),
                    message: message.clone(),
                });
            }
        }
    }
}
