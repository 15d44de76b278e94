use std::fmt;

use crate::text::Text;

/// How a requirement or a match condition compares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Gt,
    Lt,
    Other(Text),
}

impl Operator {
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
    pub fn among(word: &str, allowed: &[&str]) -> Self {
        match word {
            _ if !allowed.contains(&word) => Self::Other(word.into()),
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Name,
    Label(Text),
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Requirement {
    /// The field that it was written in, such as `labelSelector`.
    pub field: &'static str,
    pub subject: Subject,
    pub operator: Operator,
    pub values: Vec<Text>,
    /// An invalid requirement holds for nothing.
    pub valid: bool,
}

/// Requirements that must all hold. With none, it selects everything.
pub(crate) type Selector = Vec<Requirement>;
