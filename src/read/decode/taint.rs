//! The taints that a cluster or node carries.

use super::{Decoder, Field, Unknown};
use crate::diagnostic::{Code, Severity};
use crate::index::Index;
use crate::model::{Effect, Platform, Taint};

/// Past this many, comparing each taint with all the others would be slow.
const FEW: usize = 8;

/// Finds the taints that repeat an earlier one.
#[derive(Default)]
pub(super) struct Repeats(Index);

impl Repeats {
    pub fn includes(&mut self, earlier: &[Taint], taint: &Taint) -> bool {
        earlier.iter().take(FEW).any(|other| other.is_same(taint))
            || (earlier.len() >= FEW && !self.0.number(&taint.identity()).1)
    }
}

impl<'d> Decoder<'d> {
    /// A taint from its fields, checked for nothing but their types.
    pub fn taint_of(&mut self, [key, value, effect]: [&Field<'d>; 3]) -> Option<Taint> {
        let (key, effect) = (self.require(key), self.require(effect));
        let (key, value, effect) = (self.text(key), self.filled_text(value), self.string(effect));
        Some(Taint { key: key?, value, effect: effect?.into(), time_added: None })
    }

    pub(super) fn check_repeat(&mut self, repeats: &mut Repeats, earlier: &[Taint], taint: &Taint, key: &Field) {
        if repeats.includes(earlier, taint) {
            self.error(Code::DuplicateTaint, key, format_args!("an earlier taint has the key and effect of this one"));
        }
    }

    /// `spec.taints`, as the platform's API admits it.
    pub fn carried_taints(&mut self, list: &Field<'d>, platform: Platform) -> Vec<Taint> {
        let (mut taints, mut repeats) = (Vec::new(), Repeats::default());
        self.each(list, &mut |decoder, item| {
            let [key, value, effect, time] =
                &decoder.fields(item, &["key", "value", "effect", "timeAdded"], Unknown::Suspected(Severity::Warning));
            let time_added = decoder.instant(time);
            let Some(taint) = decoder.taint_of([key, value, effect]) else { return };
            for (field, fault) in [key, value].into_iter().zip(taint.faults()) {
                if let Some(fault) = fault {
                    decoder.error(Code::InvalidValue, field, format_args!("{fault}"));
                }
            }
            decoder.check_word(effect, Effect::WORDS, None);
            if platform == Platform::Karmada && taint.effect == Effect::PreferNoSchedule {
                let severity =
                    if decoder.options.allow_prefer_no_schedule { Severity::Warning } else { Severity::Error };
                let message = format_args!("a real Karmada refuses a Cluster with a PreferNoSchedule taint");
                decoder.report(severity, Code::PreferNoSchedule, effect.node, message);
            }
            decoder.check_repeat(&mut repeats, &taints, &taint, key);
            taints.push(Taint { time_added, ..taint });
        });
        taints
    }
}
