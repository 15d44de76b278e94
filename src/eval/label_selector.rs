//! The label selectors of kubectl's `-l` and of the APIs' `labelSelector` parameter.

use std::str::FromStr;

use super::matching::selects_labels;
use crate::diagnostic::phrase::Quoted;
use crate::error::Error;
use crate::model::{Labels, Operator, Requirement, Subject, TaintFault, names};
use crate::text::Text;

/// Requirements between commas, all of which must hold. An empty one selects everything.
///
/// ```
/// use kubetaint::LabelSelector;
/// use kubetaint::model::Labels;
///
/// let selector: LabelSelector = "env in (prod, staging), !canary".parse()?;
/// assert!(selector.matches(&Labels::from_iter([("env", "prod")])));
/// # Ok::<(), kubetaint::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelSelector(pub(crate) Vec<Requirement>);

impl LabelSelector {
    pub fn matches(&self, labels: &Labels) -> bool {
        selects_labels(&self.0, labels)
    }
}

/// The error has the code `invalid-selector`.
impl FromStr for LabelSelector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut in_set = false;
        let is_separator = |character| {
            in_set = (in_set || character == '(') && character != ')';
            character == ',' && !in_set
        };
        let parse = |written: &str| {
            requirement(written.trim()).map_err(|cause| {
                Error::new("invalid-selector", format_args!("unable to parse requirement {}: {cause}", Quoted(written)))
            })
        };
        text.split(is_separator).filter(|_| !text.trim().is_empty()).map(parse).collect::<Result<_, _>>().map(Self)
    }
}

fn requirement(written: &str) -> Result<Requirement, String> {
    const SIGNS: [(&str, Operator); 5] =
        [("==", Operator::In), ("=", Operator::In), ("!=", Operator::NotIn), (">", Operator::Gt), ("<", Operator::Lt)];
    let (negated, body) = written.strip_prefix('!').map_or((false, written), |rest| (true, rest.trim_start()));
    let end = body.find(|character: char| character.is_whitespace() || "!=<>(".contains(character));
    let (key, rest) = body.split_at_checked(end.unwrap_or(body.len())).unwrap_or_default();
    let rest = rest.trim_start();
    let set = |word| rest.strip_prefix(word)?.trim_start().strip_prefix('(')?.strip_suffix(')');
    let signed = SIGNS.into_iter().find_map(|(sign, operator)| Some((operator, rest.strip_prefix(sign)?)));
    let (operator, values) = match (negated, signed, set("in"), set("notin")) {
        _ if rest.is_empty() => (if negated { Operator::DoesNotExist } else { Operator::Exists }, None),
        (false, Some((operator, value)), ..) => (operator, Some(value)),
        (false, _, Some(values), _) => (Operator::In, Some(values)),
        (false, _, _, Some(values)) => (Operator::NotIn, Some(values)),
        _ => return Err("write key=value, key!=value, key in (a,b), key notin (a,b), key or !key".into()),
    };
    let values: Vec<Text> = values.iter().flat_map(|list| list.split(',')).map(|value| value.trim().into()).collect();
    if !names::is_key(key) {
        Err(TaintFault::Key(key).to_string())
    } else if let Some(value) = values.iter().find(|value| !names::is_value(value)) {
        Err(TaintFault::Value(value).to_string())
    } else if matches!(operator, Operator::Gt | Operator::Lt)
        && values.iter().any(|bound| bound.parse::<i64>().is_err())
    {
        Err("`<` and `>` take a whole number".into())
    } else {
        Ok(Requirement::new(Subject::Label(key.into()), operator, values))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_form_that_kubectl_takes() {
        let labels = Labels::from_iter([("env", "prod"), ("tier", "2"), ("blank", "")]);
        let matches = |text: &str| text.parse::<LabelSelector>().unwrap().matches(&labels);
        for text in [
            "",
            " ",
            "env",
            "!x",
            "env=prod",
            "env == prod",
            "x!=y",
            "blank=",
            "tier>1,tier<3",
            "env in(a, prod),x notin (y)",
        ] {
            assert!(matches(text), "{text}");
        }
        for text in ["x", "!env", "env=", "env!=prod", "env>1", "tier>2", "env notin (prod)", "env,x"] {
            assert!(!matches(text), "{text}");
        }
    }

    #[test]
    fn refuses_the_rest() {
        for text in [",", "a,", "=b", "!a=b", "a=b c", "a in b", "a in (b", "a>b", "a===b", "-a", "a b"] {
            assert_eq!(text.parse::<LabelSelector>().unwrap_err().code, "invalid-selector", "{text}");
        }
    }
}
