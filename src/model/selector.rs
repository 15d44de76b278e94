use std::fmt;

use serde::{Deserialize, Serialize};

use super::words::serde_as_word;
use crate::diagnostic::phrase::Listed;
use crate::text::Text;

/// How a requirement or a match condition compares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
    /// Any other word. It matches nothing.
    Other(Text),
}

serde_as_word!(Operator);

impl Operator {
    /// The operator as manifests spell it.
    pub fn as_str(&self) -> &str {
        match self {
            Self::In => "In",
            Self::NotIn => "NotIn",
            Self::Exists => "Exists",
            Self::DoesNotExist => "DoesNotExist",
            Self::Gt => "Gt",
            Self::Lt => "Lt",
            Self::Other(word) => word,
        }
    }

    /// A word outside `allowed` is no operator here, though it may be one elsewhere.
    pub(crate) fn among(word: &str, allowed: &[&str]) -> Self {
        if allowed.contains(&word) { word.into() } else { Self::Other(word.into()) }
    }
}

impl From<&str> for Operator {
    fn from(word: &str) -> Self {
        match word {
            "In" => Self::In,
            "NotIn" => Self::NotIn,
            "Exists" => Self::Exists,
            "DoesNotExist" => Self::DoesNotExist,
            "Gt" => Self::Gt,
            "Lt" => Self::Lt,
            _ => Self::Other(word.into()),
        }
    }
}

/// What a requirement looks at.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Subject {
    Name,
    Label(Text),
    Claim(Text),
    Provider,
    Region,
    Zones,
    /// A `fieldSelector` key that no cluster has.
    UnknownField(Text),
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, key) = match self {
            Self::Name => ("name", ""),
            Self::Label(key) => ("label ", &**key),
            Self::Claim(name) => ("claim ", &**name),
            Self::Provider => ("provider", ""),
            Self::Region => ("region", ""),
            Self::Zones => ("zone", ""),
            Self::UnknownField(key) => ("field ", &**key),
        };
        write!(out, "{kind}{key}")
    }
}

/// One test of a cluster or node. Every way to select comes down to these: `exclude` is a name `NotIn`, and an
/// entry of `matchLabels` is a label `In` one value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Requirement {
    pub subject: Subject,
    pub operator: Operator,
    #[serde(default)]
    pub values: Vec<Text>,
    /// An invalid requirement holds for nothing.
    #[serde(default)]
    pub invalid: bool,
    /// `In` needs all that it sees among its values, and not just one.
    #[serde(skip)]
    pub(crate) needs_all: bool,
    /// Its values are in order, so that many can be searched quickly.
    #[serde(skip)]
    pub(crate) is_sorted: bool,
    /// The field that it was written in, such as `labelSelector`.
    #[serde(skip, default = "any_field")]
    pub(crate) field: &'static str,
}

fn any_field() -> &'static str {
    "selector"
}

impl Requirement {
    pub fn new(subject: Subject, operator: Operator, values: Vec<Text>) -> Self {
        Self { subject, operator, values, invalid: false, needs_all: false, is_sorted: false, field: any_field() }
    }

    /// That a label has one value.
    pub fn label(key: &Text, value: &Text) -> Self {
        Self::new(Subject::Label(key.clone()), Operator::In, vec![value.clone()])
    }

    pub(crate) fn written_in(self, field: &'static str) -> Self {
        Self { field, ..self }
    }
}

/// Such as `label env In [prod, staging]`.
impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.subject, self.operator.as_str())?;
        match self.operator {
            Operator::Exists | Operator::DoesNotExist => Ok(()),
            _ => write!(out, " [{}]", Listed(&self.values)),
        }
    }
}

/// Requirements that must all hold. With none, it selects everything.
pub type Selector = Vec<Requirement>;
