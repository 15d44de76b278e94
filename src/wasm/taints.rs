//! The taint utilities.

use wasm_bindgen::prelude::*;

use super::arguments::Argument;
use super::results::{Outcome, small};
use crate::Taint;
use crate::platform::CATALOG;
use crate::taints::{self, TaintRemoval, TaintsVar};

fn list(name: &str, value: JsValue) -> Outcome<Vec<Taint>> {
    Argument::new(name, value)?.taints(&CATALOG.effects())
}

fn one(value: JsValue) -> Outcome<Taint> {
    Argument::new("taint", value)?.taint()
}

fn with_specs<T>(specs: JsValue, operation: impl FnOnce(&[&str]) -> T) -> Outcome<T> {
    let specs: Vec<String> = Argument::new("specs", specs)?.or_default()?;
    Ok(operation(&specs.iter().map(String::as_str).collect::<Vec<_>>()))
}

#[wasm_bindgen(js_name = parseTaints, unchecked_return_type = "T.ParsedTaints")]
pub fn parse_taints(specs: JsValue) -> Outcome {
    small(&with_specs(specs, taints::parse_taints)??)
}

#[wasm_bindgen(js_name = editTaints, unchecked_return_type = "T.TaintEdit")]
pub fn edit_taints(taints: JsValue, specs: JsValue, overwrite: JsValue) -> Outcome {
    let (taints, overwrite) = (list("taints", taints)?, Argument::new("overwrite", overwrite)?.or_default()?);
    small(&with_specs(specs, |specs| taints::edit_taints(&taints, specs, overwrite))??)
}

#[wasm_bindgen(js_name = reorganizeTaints, unchecked_return_type = "T.TaintEdit")]
pub fn reorganize_taints(taints: JsValue, overwrite: JsValue, to_add: JsValue, to_remove: JsValue) -> Outcome {
    let overwrite = Argument::new("overwrite", overwrite)?.or_default()?;
    let to_remove: Vec<TaintRemoval> = Argument::new("taintsToRemove", to_remove)?.objects(&["effect"])?;
    small(&taints::reorganize_taints(&list("taints", taints)?, overwrite, &list("taintsToAdd", to_add)?, &to_remove)?)
}

#[wasm_bindgen(js_name = addOrUpdateTaint, unchecked_return_type = "[T.Taint[], boolean]")]
pub fn add_or_update_taint(taints: JsValue, taint: JsValue) -> Outcome {
    small(&taints::add_or_update_taint(&list("taints", taints)?, &one(taint)?))
}

#[wasm_bindgen(js_name = deleteTaint, unchecked_return_type = "[T.Taint[], boolean]")]
pub fn delete_taint(taints: JsValue, taint: JsValue) -> Outcome {
    small(&taints::delete_taint(&list("taints", taints)?, &one(taint)?))
}

#[wasm_bindgen(js_name = deleteTaintsByKey, unchecked_return_type = "[T.Taint[], boolean]")]
pub fn delete_taints_by_key(taints: JsValue, key: JsValue) -> Outcome {
    small(&taints::delete_taints_by_key(&list("taints", taints)?, &Argument::new("key", key)?.parse::<String>()?))
}

#[wasm_bindgen(js_name = taintExists)]
pub fn taint_exists(taints: JsValue, taint: JsValue) -> Outcome<bool> {
    Ok(taints::taint_exists(&list("taints", taints)?, &one(taint)?))
}

#[wasm_bindgen(js_name = taintSetDiff, unchecked_return_type = "[T.Taint[], T.Taint[]]")]
pub fn taint_set_diff(a: JsValue, b: JsValue) -> Outcome {
    small(&taints::taint_set_diff(&list("a", a)?, &list("b", b)?))
}

#[wasm_bindgen(js_name = checkIfTaintsAlreadyExists)]
pub fn check_if_taints_already_exists(old: JsValue, taints: JsValue) -> Outcome<String> {
    Ok(taints::check_if_taints_already_exists(&list("oldTaints", old)?, &list("taints", taints)?))
}

#[wasm_bindgen(js_name = formatTaintsVar)]
pub fn format_taints_var(taints: JsValue) -> Outcome<String> {
    Ok(taints::new_taints_var(&mut list("taints", taints)?).to_string())
}

#[wasm_bindgen(js_name = taintsVarType)]
pub fn taints_var_type() -> String {
    TaintsVar::TYPE.into()
}

#[wasm_bindgen(js_name = parseTaintsVar, unchecked_return_type = "T.Taint[]")]
pub fn parse_taints_var(text: JsValue) -> Outcome {
    let mut taints = Vec::new();
    taints::new_taints_var(&mut taints).set(&Argument::new("text", text)?.parse::<String>()?)?;
    small(&taints)
}
