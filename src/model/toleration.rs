use std::fmt;

use serde::{Serialize, Serializer};

use super::{Effect, Platform, TaintFault, names};
use crate::diagnostic::phrase::Quoted;
use crate::text::Text;

/// How a toleration compares its value with a taint's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TolerationOperator {
    Equal,
    /// Any value.
    Exists,
    /// The taint's value is the smaller number. Kubernetes has this behind a gate; Karmada never.
    Lt,
    /// The taint's value is the greater number, likewise.
    Gt,
    /// Any other word. Karmada admits it, and it matches nothing.
    Other(Text),
}

impl TolerationOperator {
    /// The operator as manifests spell it.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Equal => "Equal",
            Self::Exists => "Exists",
            Self::Lt => "Lt",
            Self::Gt => "Gt",
            Self::Other(word) => word,
        }
    }
}

impl From<&str> for TolerationOperator {
    fn from(word: &str) -> Self {
        match word {
            "Equal" => Self::Equal,
            "Exists" => Self::Exists,
            "Lt" => Self::Lt,
            "Gt" => Self::Gt,
            _ => Self::Other(word.into()),
        }
    }
}

impl Serialize for TolerationOperator {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// Lets a workload onto, or stay on, a cluster or node with a matching taint. Empty fields are absent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Toleration {
    /// Absent: any key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Text>,
    /// Absent: `Equal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator: Option<TolerationOperator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Text>,
    /// Absent: any effect.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    /// How long a `NoExecute` taint is borne. Absent: for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toleration_seconds: Option<i64>,
}

/// A toleration's fields, in the order of `Toleration::faults`.
pub(crate) const TOLERATION_FIELDS: [&str; 5] = ["key", "operator", "value", "effect", "tolerationSeconds"];

/// A number as `Lt` and `Gt` read it: decimal, with no `+` and no leading zero.
pub(crate) fn plain_integer(text: &str) -> Option<i64> {
    text.parse().ok().filter(|_| matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]))
}

impl Toleration {
    pub(crate) fn value(&self) -> &str {
        self.value.as_deref().unwrap_or_default()
    }

    pub(crate) fn operator(&self) -> &TolerationOperator {
        self.operator.as_ref().unwrap_or(&TolerationOperator::Equal)
    }

    /// Why the platform's admission refuses each field. Karmada checks next to nothing.
    pub(crate) fn faults(&self, platform: Platform, comparison_operators: bool) -> [Option<String>; 5] {
        use TolerationOperator::{Equal, Exists, Gt, Lt, Other};
        let (operator, value) = (self.operator(), self.value());
        let compares = matches!(operator, Lt | Gt);
        if platform == Platform::Karmada {
            return [None, compares.then(|| "Karmada has no Lt or Gt".into()), None, None, None];
        }
        [
            match self.key.as_deref() {
                None => (*operator != Exists).then(|| "a toleration with no key needs `operator: Exists`".into()),
                Some(key) => (!names::is_key(key)).then(|| TaintFault::Key(key).to_string()),
            },
            match operator {
                Other(word) => Some(format!("operator takes Equal or Exists, not {}", Quoted(word))),
                _ if compares && !comparison_operators => {
                    Some("Lt and Gt need the gate TaintTolerationComparisonOperators".into())
                }
                _ => None,
            },
            match operator {
                Equal if !names::is_value(value) => Some(TaintFault::Value(value).to_string()),
                Exists if !value.is_empty() => Some("`operator: Exists` takes no value".into()),
                Lt | Gt if plain_integer(value).is_none() => {
                    Some("Lt and Gt take a whole number with no leading zero".into())
                }
                _ => None,
            },
            match &self.effect {
                Some(Effect::Other(word)) => Some(TaintFault::Effect(word).to_string()),
                _ => None,
            },
            (self.toleration_seconds.is_some() && self.effect != Some(Effect::NoExecute))
                .then(|| "tolerationSeconds needs `effect: NoExecute`".into()),
        ]
    }
}

/// As `kubectl describe` prints it, such as `key:NoExecute op=Exists for 300s`.
impl fmt::Display for Toleration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.key.as_deref().unwrap_or_default())?;
        let mut space = if self.key.is_some() { " " } else { "" };
        for (sign, part) in [("=", self.value.as_deref()), (":", self.effect.as_ref().map(Effect::as_str))] {
            if let Some(part) = part {
                space = " ";
                write!(out, "{sign}{part}")?;
            }
        }
        if *self.operator() != TolerationOperator::Equal {
            write!(out, "{space}op={}", self.operator().as_str())?;
        }
        self.toleration_seconds.map_or(Ok(()), |seconds| write!(out, " for {seconds}s"))
    }
}
