//! Each operation by name: decodes its arguments, calls the crate's public function, and writes the result.

use super::{Call, Failure, json};
use crate::read::arguments;
use crate::read::decode::Decoder;
use crate::read::value::Value;
use crate::{Instant, Options, Ref};

/// Decodes the call's options, and its other arguments with `decode`.
#[inline(never)]
pub(super) fn arguments(call: &Call, decode: &mut dyn FnMut(&mut Decoder)) -> Result<Options, Failure> {
    // The APIs keep times to the second.
    let defaults = Options::at(Instant::from_millis((js_sys::Date::now() / 1000.0) as i64 * 1000));
    let mut options = defaults;
    let mut decode_all = |decoder: &mut Decoder| {
        options = decoder.options_argument();
        decode(decoder);
    };
    arguments::read(&call.arguments, &defaults, &mut decode_all).map_err(Failure::Argument)?;
    Ok(options)
}

pub(super) fn run(operation: &str, call: &mut Call) -> Result<Vec<u8>, Failure> {
    let sources = &call.sources;
    Ok(match operation {
        "evaluate" => {
            let evaluation = crate::evaluate(sources, &arguments(call, &mut |_| {})?);
            // The packed form takes the input's place in memory.
            call.sources.clear();
            let (words, tables) = super::packed::evaluation(&evaluation);
            call.words = words;
            tables
        }
        "explain" => {
            let mut target = Ref::default();
            let options = arguments(call, &mut |decoder| target = decoder.ref_argument("target"))?;
            json::write(&crate::explain(sources, &target, &options))
        }
        "parseYaml" => {
            let values = Value::parse_all(sources.first().and_then(crate::Source::as_text).unwrap_or_default());
            Value::List(values.map_err(|fault| crate::Error::new("invalid", format_args!("{fault}")))?)
                .to_string()
                .into()
        }
        "check" => json::write(&crate::check(sources, &arguments(call, &mut |_| {})?)),
        "diff" => {
            let (before, after) = sources.split_at_checked(call.first_input).unwrap_or_default();
            json::write(&crate::diff(before, after, &arguments(call, &mut |_| {})?))
        }
        "place" => json::write(&crate::place(sources, &arguments(call, &mut |_| {})?)),
        "explainPlacement" => {
            let (mut workload, mut target) = Default::default();
            let options = arguments(call, &mut |decoder| {
                (workload, target) = (decoder.ref_argument("workload"), decoder.ref_argument("target"));
            })?;
            json::write(&crate::explain_placement(sources, &workload, &target, &options))
        }
        "checkTolerations" => {
            let (mut taints, mut tolerations, mut platform) = Default::default();
            let options = arguments(call, &mut |decoder| {
                (taints, platform) = (decoder.taints_argument("taints").0, decoder.platform_argument());
                tolerations = decoder.tolerations(&decoder.argument("tolerations"), None).0;
            })?;
            json::write(&crate::check_tolerations(&taints, &tolerations, platform, &options))
        }
        _ => super::utilities::run(operation, call)?,
    })
}
