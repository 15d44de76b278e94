//! The taint utilities by name. They share one set of arguments, of which each uses a few.

use super::operations::arguments;
use super::{Call, Failure, json};
use crate::taints::{self, TaintsVar};
use crate::{Effect, Taint};

pub(super) fn run(operation: &str, call: &Call) -> Result<Vec<u8>, Failure> {
    let (mut list, mut others, mut removals, mut texts, mut overwrite) = Default::default();
    arguments(call, &mut |decoder| {
        (list, others) = (decoder.taints_argument("taints").0, decoder.taints_argument("others").0);
        removals = decoder.taints_argument("taintsToRemove").1;
        texts = decoder.texts(&decoder.argument("specs"));
        overwrite = decoder.boolean(&decoder.argument("overwrite")).unwrap_or_default();
    })?;
    let specs: Vec<&str> = texts.iter().map(|text| &**text).collect();
    let none = Taint::new("", "", Effect::NoSchedule);
    let (taint, text) = (others.first().unwrap_or(&none), specs.first().copied().unwrap_or_default());
    Ok(match operation {
        "parseTaints" => json::write(&taints::parse_taints(&specs)?),
        "editTaints" => json::write(&taints::edit_taints(&list, &specs, overwrite)?),
        "reorganizeTaints" => json::write(&taints::reorganize_taints(&list, overwrite, &others, &removals)?),
        "addOrUpdateTaint" => json::write(&taints::add_or_update_taint(&list, taint)),
        "deleteTaint" => json::write(&taints::delete_taint(&list, taint)),
        "deleteTaintsByKey" => json::write(&taints::delete_taints_by_key(&list, text)),
        "taintExists" => json::write(&taints::taint_exists(&list, taint)),
        "taintSetDiff" => json::write(&taints::taint_set_diff(&list, &others)),
        "checkIfTaintsAlreadyExists" => json::write(&taints::check_if_taints_already_exists(&list, &others)),
        "describeTaintsVar" => json::write(&(taints::new_taints_var(&mut list).to_string(), TaintsVar::TYPE)),
        "setTaintsVar" => {
            taints::new_taints_var(&mut list).set(text)?;
            json::write(&list)
        }
        _ => return Err(Failure::Argument(format!("there is no operation {operation}"))),
    })
}
