//! A spec is `key=value:Effect`, `key=:Effect` or `key:Effect`. With a `-` after it, it removes.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::lists::{check_if_taints_already_exists, taint_exists, taint_set_filter};
use crate::diagnostic::phrase::Quoted;
use crate::error::Error;
use crate::model::{Effect, Taint, filled};
use crate::text::Text;

/// Taints to remove.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct TaintRemoval {
    pub key: Text,
    /// Absent: every effect.
    #[serde(default, deserialize_with = "filled", skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
}

impl TaintRemoval {
    pub(crate) fn covers(&self, taint: &Taint) -> bool {
        self.key == taint.key && self.effect.as_ref().is_none_or(|effect| *effect == taint.effect)
    }
}

impl Display for TaintRemoval {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let effect = self.effect.as_ref().map_or("", Effect::as_str);
        write!(out, "{}{}{effect}-", self.key, if effect.is_empty() { "" } else { ":" })
    }
}

/// What `parse_taints` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ParsedTaints {
    pub taints_to_add: Vec<Taint>,
    pub taints_to_remove: Vec<TaintRemoval>,
}

/// The word that kubectl prints for an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TaintOperation"))]
#[serde(rename_all = "lowercase")]
pub enum Operation {
    Modified,
    Tainted,
    Untainted,
}

/// The taints after an edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaintEdit {
    pub operation: Operation,
    pub taints: Vec<Taint>,
}

fn invalid(spec: &str, cause: &dyn Display) -> Error {
    Error::new("invalid-taint-spec", format_args!("{} is no taint spec: {cause}", Quoted(spec)))
}

/// Only a removal may leave the effect out, and then it has no value either.
fn parse(spec: &str, body: &str, removes: bool, effects: &[&str]) -> Result<Taint, Error> {
    let taint = match body.split_once(':') {
        Some((pair, effect)) => {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            Taint::new(key, value, effect.into())
        }
        None if removes => Taint::new(body, "", effects.first().copied().unwrap_or_default().into()),
        None => return Err(invalid(spec, &"it has no effect; write key=value:Effect or key:Effect")),
    };
    taint.fault_among(effects).map_or(Ok(()), |fault| Err(invalid(spec, &fault)))?;
    Ok(taint)
}

/// Sorts specs into taints to add and to remove.
pub fn parse_taints(specs: &[&str]) -> Result<ParsedTaints, Error> {
    parse_taints_with(specs, Effect::WORDS)
}

/// For a target that takes these effects.
pub(crate) fn parse_taints_with(specs: &[&str], effects: &[&str]) -> Result<ParsedTaints, Error> {
    let mut parsed = ParsedTaints::default();
    for spec in specs {
        let removal = spec.strip_suffix('-');
        let taint = parse(spec, removal.unwrap_or(spec), removal.is_some(), effects)?;
        if removal.is_some() {
            parsed
                .taints_to_remove
                .push(TaintRemoval { key: taint.key, effect: spec.contains(':').then_some(taint.effect) });
        } else if taint_exists(&parsed.taints_to_add, &taint) {
            return Err(invalid(spec, &"an earlier spec has its key and effect"));
        } else {
            parsed.taints_to_add.push(taint);
        }
    }
    Ok(parsed)
}

/// The new taints, then the old ones that they do not replace, less the removals. Each removal must find a taint.
pub fn reorganize_taints(
    old: &[Taint],
    overwrite: bool,
    to_add: &[Taint],
    to_remove: &[TaintRemoval],
) -> Result<TaintEdit, Error> {
    let mut taints = to_add.to_vec();
    taints.append(&mut taint_set_filter(old, &|taint| !taint_exists(to_add, taint)));
    let grew = taints.len() != old.len();
    for removal in to_remove {
        if !taints.iter().any(|taint| removal.covers(taint)) {
            return Err(Error::new(
                "taint-not-found",
                format_args!("{} finds no taint to remove", Quoted(&removal.to_string())),
            ));
        }
        taints = taint_set_filter(&taints, &|taint| !removal.covers(taint));
    }
    let operation = match (grew, to_remove.is_empty()) {
        _ if overwrite => Operation::Modified,
        (true, false) => Operation::Modified,
        (true, true) => Operation::Tainted,
        (false, _) => Operation::Untainted,
    };
    Ok(TaintEdit { operation, taints })
}

/// All of `kubectl taint`.
pub fn edit_taints(taints: &[Taint], specs: &[&str], overwrite: bool) -> Result<TaintEdit, Error> {
    let ParsedTaints { taints_to_add, taints_to_remove } = parse_taints(specs)?;
    if specs.is_empty() {
        return Err(Error::new("invalid-taint-spec", format_args!("an edit needs at least one taint spec")));
    }
    for taint in &taints_to_add {
        let (code, cause) = if taints_to_remove.iter().any(|removal| removal.covers(taint)) {
            ("invalid-taint-spec", "is both added and removed")
        } else if !overwrite && !check_if_taints_already_exists(taints, std::slice::from_ref(taint)).is_empty() {
            ("taint-exists", "would replace a taint of that key and effect, which needs `overwrite`")
        } else {
            continue;
        };
        return Err(Error::new(code, format_args!("{} {cause}", Quoted(&taint.to_string()))));
    }
    reorganize_taints(taints, overwrite, &taints_to_add, &taints_to_remove)
}

/// A list of taints as the value of a flag, such as the kubelet's `--register-with-taints`.
#[derive(Debug)]
pub struct TaintsVar<'a>(&'a mut Vec<Taint>);

/// Binds `taints` to a flag.
pub fn new_taints_var(taints: &mut Vec<Taint>) -> TaintsVar<'_> {
    TaintsVar(taints)
}

impl TaintsVar<'_> {
    /// The name of the flag's type.
    pub const TYPE: &'static str = "[]api.Taint";

    /// Replaces the list with specs between commas. An empty text clears it.
    pub fn set(&mut self, text: &str) -> Result<(), Error> {
        let mut taints = Vec::new();
        for spec in text.split(',').filter(|_| !text.is_empty()) {
            taints.push(parse(spec, spec, false, Effect::WORDS)?);
        }
        *self.0 = taints;
        Ok(())
    }
}

/// Unlike a taint alone, it always prints the `=`.
impl Display for TaintsVar<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(place, taint)| {
            write!(
                out,
                "{}{}={}:{}",
                if place == 0 { "" } else { "," },
                taint.key,
                taint.value(),
                taint.effect.as_str()
            )
        })
    }
}
