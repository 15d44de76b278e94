//! The questions that can be asked of an input.

use std::cell::OnceCell;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::arguments::{self, Argument, reference};
use super::input::Input;
use super::packed;
use super::results::{Outcome, large, small};
use crate::model::Labels;
use crate::platform::CATALOG;
use crate::read::encoding::Encoding;
use crate::read::subtree;
use crate::{Effect, Error, GridQuery, LabelSelector, Options, PlaceQuery, Toleration};

/// `pkg/src/unpack.ts` makes the result from this.
#[wasm_bindgen(unchecked_return_type = "[Uint32Array, [string[], string[], T.Diagnostic[]]]")]
pub fn evaluate(input: &mut Input, options: JsValue) -> Outcome {
    let evaluation = crate::evaluate(&input.take(), &arguments::options(options)?);
    let (words, tables) = packed::evaluation(&evaluation);
    Ok(js_sys::Array::of2(&js_sys::Uint32Array::from(words.as_slice()), &large(&tables)?).into())
}

#[wasm_bindgen(unchecked_return_type = "T.Explanation")]
pub fn explain(input: &mut Input, target: JsValue, options: JsValue) -> Outcome {
    let (target, options) = (reference("target", target)?, arguments::options(options)?);
    large(&crate::explain(&input.take(), &target, &options))
}

#[wasm_bindgen(unchecked_return_type = "T.Placements")]
pub fn place(input: &mut Input, options: JsValue) -> Outcome {
    let mut options = Argument::new("options", options)?;
    let query = match (options.take("workloads").or_default()?, options.take("brief").or_default()?) {
        (Some(workloads), _) => PlaceQuery::Only(workloads),
        (None, true) => PlaceQuery::Brief,
        (None, false) => PlaceQuery::All,
    };
    let placed = crate::place_some(&input.take(), &query, &options.options()?);
    large(&placed)
}

#[wasm_bindgen(js_name = explainPlacement, unchecked_return_type = "T.PlacementExplanation")]
pub fn explain_placement(input: &mut Input, workload: JsValue, target: JsValue, options: JsValue) -> Outcome {
    let (workload, target) = (reference("workload", workload)?, reference("target", target)?);
    large(&crate::explain_placement(&input.take(), &workload, &target, &arguments::options(options)?))
}

#[wasm_bindgen(js_name = explainWorkload, unchecked_return_type = "T.WorkloadExplanation")]
pub fn explain_workload(input: &mut Input, workload: JsValue, options: JsValue) -> Outcome {
    let (workload, options) = (reference("workload", workload)?, arguments::options(options)?);
    large(&crate::explain_workload(&input.take(), &workload, &options))
}

#[wasm_bindgen(unchecked_return_type = "T.Check")]
pub fn check(input: &mut Input, options: JsValue) -> Outcome {
    let mut options = Argument::new("options", options)?;
    let all_diagnostics = options.take("all").or_default()?;
    large(&crate::check(&input.take(), &Options { all_diagnostics, ..options.options()? }))
}

#[wasm_bindgen(unchecked_return_type = "T.Diff")]
pub fn diff(before: &mut Input, after: &mut Input, options: JsValue) -> Outcome {
    let mut options = Argument::new("options", options)?;
    let whole = options.take("whole").or_default()?;
    large(&crate::diff(&before.take(), &after.take(), &Options { whole, ..options.options()? }))
}

/// What `listener` throws is thrown once the answer is ready, and it is not called again.
fn with_progress<T: Serialize>(
    listener: Option<js_sys::Function>,
    ask: impl FnOnce(&dyn Fn(usize, usize)) -> T,
) -> Outcome {
    let thrown = OnceCell::new();
    let result = ask(&|done, count| {
        if let Some(listener) = listener.as_ref().filter(|_| thrown.get().is_none())
            && let Err(error) = listener.call2(&JsValue::UNDEFINED, &done.into(), &count.into())
        {
            _ = thrown.set(error);
        }
    });
    thrown.into_inner().map_or_else(|| large(&result), Err)
}

fn with_remedies(mut options: Argument) -> Outcome<Options> {
    let remedies = options.take("remedies").or_default()?;
    Ok(Options { remedies, ..options.options()? })
}

#[wasm_bindgen(js_name = whatIf, unchecked_return_type = "T.WhatIf")]
pub fn what_if(input: &mut Input, incidents: JsValue, options: JsValue, progress: Option<js_sys::Function>) -> Outcome {
    let (incidents, options) = (arguments::incidents(incidents)?, with_remedies(Argument::new("options", options)?)?);
    with_progress(progress, |progress| crate::what_if_with_progress(&input.take(), &incidents, &options, progress))
}

#[wasm_bindgen(js_name = whatIfEach, unchecked_return_type = "T.WhatIfEach")]
pub fn what_if_each(input: &mut Input, by: JsValue, options: JsValue, progress: Option<js_sys::Function>) -> Outcome {
    let (by, mut options) = (Argument::new("by", by)?.parse()?, Argument::new("options", options)?);
    let (drain, options) = (options.take("drain").or_default()?, with_remedies(options)?);
    with_progress(progress, |mut progress| match drain {
        Some(drain) => crate::drain_each(&input.take(), &by, drain, &options, &mut progress),
        None => crate::what_if_each(&input.take(), &by, &options, &mut progress),
    })
}

#[wasm_bindgen(unchecked_return_type = "T.Inspection")]
pub fn inspect(input: &mut Input, options: JsValue) -> Outcome {
    let mut options = Argument::new("options", options)?;
    let manifests = options.take("manifests").or_default()?;
    large(&crate::inspect(&input.take(), &Options { manifests, ..options.options()? }))
}

#[wasm_bindgen(unchecked_return_type = "T.Trimmed")]
pub fn trim(input: &mut Input, options: JsValue) -> Outcome {
    let mut options = Argument::new("options", options)?;
    let file: Option<String> = options.take("file").or_default()?;
    large(&crate::trim_file(&input.take(), file.as_deref(), &options.options()?))
}

#[wasm_bindgen(unchecked_return_type = "T.Grid")]
pub fn grid(input: &mut Input, policy: JsValue, options: JsValue) -> Outcome {
    let mut options = Argument::new("options", options)?;
    let query = GridQuery { held: options.take("held").or_default()?, target: options.take("target").parse()? };
    large(&crate::grid(&input.take(), &reference("policy", policy)?, &query, &options.options()?))
}

#[wasm_bindgen(unchecked_return_type = "T.Kind[]")]
pub fn kinds() -> Outcome {
    small(&crate::kinds())
}

#[wasm_bindgen(js_name = checkTolerations, unchecked_return_type = "T.TolerationCheck")]
pub fn check_tolerations(taints: JsValue, tolerations: JsValue, options: JsValue) -> Outcome {
    let taints = Argument::new("taints", taints)?.taints(Effect::WORDS)?;
    let tolerations: Vec<Toleration> = Argument::new("tolerations", tolerations)?.objects(&[])?;
    let mut options = Argument::new("options", options)?;
    let platform = options.take("platform").or_default()?;
    large(&crate::check_tolerations(&taints, &tolerations, platform, &options.options()?))
}

#[wasm_bindgen(js_name = parseYaml, unchecked_return_type = "unknown[]")]
pub fn parse_yaml(text: &mut Input) -> Outcome {
    large(&subtree::values(&text.one(), &CATALOG).map_err(|fault| Error::new("invalid", format_args!("{fault}")))?)
}

#[wasm_bindgen(js_name = matchesLabels)]
pub fn matches_labels(selector: JsValue, labels: JsValue) -> Outcome<bool> {
    let selector: LabelSelector = Argument::new("selector", selector)?.parse::<String>()?.parse()?;
    Ok(selector.matches(&Argument::new("labels", labels)?.or_default::<Labels>()?))
}

/// The first four bytes are enough.
#[wasm_bindgen(js_name = encodingOf, unchecked_return_type = "T.Encoding")]
pub fn encoding_of(bytes: &[u8]) -> Outcome {
    small(&Encoding::of(bytes))
}
