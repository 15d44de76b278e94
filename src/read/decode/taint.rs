//! The taints that a cluster or node carries.

use super::{Decoder, Field, LAX};
use crate::collections::HashSet;
use crate::diagnostic::Code;
use crate::model::{Effect, Taint};
use crate::text::Text;

/// Past this many, comparing each taint with all the others would be slow.
const FEW: usize = 8;

/// Finds the taints that repeat an earlier one.
#[derive(Default)]
pub(crate) struct Repeats(HashSet<(Text, Effect)>);

impl Repeats {
    pub fn includes(&mut self, earlier: &[Taint], taint: &Taint) -> bool {
        earlier.iter().take(FEW).any(|other| other.is_same(taint))
            || (earlier.len() >= FEW && !self.0.insert(taint.identity()))
    }
}

impl<'d> Decoder<'d> {
    /// A taint from its fields, checked for nothing but their types.
    pub fn taint_of(&mut self, [key, value, effect]: [&Field<'d>; 3]) -> Option<Taint> {
        let (key, effect) = (self.require(key), self.require(effect));
        let (key, value, effect) = (self.text(key), self.filled_text(value), self.string(effect));
        Some(Taint { key: key?, value, effect: effect?.into(), time_added: None })
    }

    pub fn check_repeat(&mut self, repeats: &mut Repeats, earlier: &[Taint], taint: &Taint, key: &Field) {
        if repeats.includes(earlier, taint) {
            self.error(Code::DuplicateTaint, key, format_args!("an earlier taint has the key and effect of this one"));
        }
    }

    /// `spec.taints`, as the API admits it. `check` is given each taint and the field of its effect.
    pub fn carried_taints(&mut self, list: &Field<'d>, check: &dyn Fn(&mut Self, &Taint, &Field)) -> Vec<Taint> {
        let (mut taints, mut repeats) = (Vec::new(), Repeats::default());
        self.each(list, &mut |decoder, item| {
            let [key, value, effect, time] = &decoder.fields(item, &["key", "value", "effect", "timeAdded"], LAX);
            let time_added = decoder.instant(time);
            let Some(taint) = decoder.taint_of([key, value, effect]) else { return };
            for (field, fault) in [key, value].into_iter().zip(taint.faults()) {
                if let Some(fault) = fault {
                    decoder.error(Code::InvalidValue, field, format_args!("{fault}"));
                }
            }
            decoder.check_word(effect, Effect::WORDS, None);
            check(decoder, &taint, effect);
            decoder.check_repeat(&mut repeats, &taints, &taint, key);
            taints.push(Taint { time_added, ..taint });
        });
        taints
    }
}
