//! Tolerations, with each platform's admission.

use super::{Decoder, Field, Unknown};
use crate::diagnostic::Code;
use crate::model::{Effect, Object, TOLERATION_FIELDS, Toleration, TolerationFaults, TolerationOperator};
use crate::options::Options;
use crate::position::Site;

/// What one platform's admission makes of a toleration.
#[derive(Clone, Copy)]
pub(crate) struct TolerationAdmission {
    pub faults: fn(&Toleration, &Options) -> TolerationFaults,
    /// What follows from an unknown operator or effect, unless it is refused.
    pub unknown_word: Option<&'static str>,
}

impl TolerationAdmission {
    /// For a value of the model: the first fault in the tolerations of a workload.
    pub fn refusal(self, object: &Object, options: &Options) -> Option<String> {
        let tolerations = &object.as_workload()?.constraints.tolerations;
        tolerations.iter().flat_map(|toleration| (self.faults)(toleration, options)).flatten().next()
    }
}

impl<'d> Decoder<'d> {
    /// With no admission, only the types of the fields are checked.
    pub fn tolerations(
        &mut self,
        list: &Field<'d>,
        admission: Option<TolerationAdmission>,
    ) -> (Vec<Toleration>, Vec<Site>) {
        let mut tolerations = Vec::new();
        self.each(list, &mut |decoder, item| {
            let fields = decoder.fields(item, &TOLERATION_FIELDS, Unknown::Refused);
            let [key, operator, value, effect, seconds] = &fields;
            let mut word = |field| decoder.string(field).filter(|word| !word.is_empty());
            let (operator, effect) = (word(operator).map(Into::into), word(effect).map(Into::into));
            let (key, value) = (decoder.filled_text(key), decoder.filled_text(value));
            let toleration = Toleration { key, operator, value, effect, toleration_seconds: decoder.integer(seconds) };
            if let Some(admission) = admission.filter(|_| item.node.scalar().is_none()) {
                decoder.admit(&toleration, &fields, admission);
            }
            tolerations.push(toleration);
        });
        (tolerations, self.item_sites(list))
    }

    fn admit(&mut self, toleration: &Toleration, fields: &[Field<'d>; 5], admission: TolerationAdmission) {
        let ([_, operator, _, effect, _], mut faults) = (fields, (admission.faults)(toleration, self.options));
        let consequence = admission.unknown_word;
        // A misspelt word is one fault, whatever else follows from it.
        if matches!(toleration.operator(), TolerationOperator::Other(_)) {
            self.check_word(operator, &["Equal", "Exists"], consequence);
            faults = Default::default();
        }
        if matches!(toleration.effect, Some(Effect::Other(_))) {
            self.check_word(effect, Effect::WORDS, consequence);
            faults = Default::default();
        }
        for (field, fault) in fields.iter().zip(faults) {
            if let Some(fault) = fault {
                self.error(Code::InvalidValue, field, format_args!("{fault}"));
            }
        }
    }
}
