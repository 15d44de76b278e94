//! Tolerations, with each platform's admission.

use super::{Decoder, Field, Unknown};
use crate::diagnostic::Code;
use crate::model::{Effect, Platform, TOLERATION_FIELDS, Toleration, TolerationOperator};
use crate::source::Site;

impl<'d> Decoder<'d> {
    /// With no platform, only the types of the fields are checked.
    pub fn tolerations(&mut self, list: &Field<'d>, platform: Option<Platform>) -> (Vec<Toleration>, Vec<Site>) {
        let (mut tolerations, mut sites) = (Vec::new(), Vec::new());
        self.each(list, &mut |decoder, item| {
            let fields = decoder.fields(item, &TOLERATION_FIELDS, Unknown::Refused);
            let [key, operator, value, effect, seconds] = &fields;
            let mut word = |field| decoder.string(field).filter(|word| !word.is_empty());
            let (operator, effect) = (word(operator).map(Into::into), word(effect).map(Into::into));
            let (key, value) = (decoder.filled_text(key), decoder.filled_text(value));
            let toleration = Toleration { key, operator, value, effect, toleration_seconds: decoder.integer(seconds) };
            if let Some(platform) = platform.filter(|_| item.node.scalar().is_none()) {
                decoder.admit(&toleration, &fields, platform);
            }
            tolerations.push(toleration);
            sites.push(decoder.site(item));
        });
        (tolerations, sites)
    }

    fn admit(&mut self, toleration: &Toleration, fields: &[Field<'d>; 5], platform: Platform) {
        let ([_, operator, _, effect, _], mut faults) =
            (fields, toleration.faults(platform, self.options.comparison_operators));
        let consequence = (platform == Platform::Karmada).then_some("this toleration matches nothing");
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
