//! The result of `evaluate` as numbers and a table of strings, which is many times quicker to hand over than JSON.
//! `pkg/src/unpack.ts` is the other half.

use super::json;
use crate::diagnostic::phrase::printed;
use crate::index::Index;
use crate::{Action, Cause, Evaluation, Instant, Taint, Text};

#[derive(Default)]
struct Packer<'a> {
    words: Vec<u32>,
    strings: Index,
    recent: Vec<(&'a str, u32)>,
    /// The last time that was printed, which is nearly always the present, and its string's number.
    time: Option<(Instant, u32)>,
}

impl<'a> Packer<'a> {
    /// From 1, as 0 is for what is absent.
    #[inline(never)]
    fn number(&mut self, text: &str) -> u32 {
        self.strings.number(text).0 as u32 + 1
    }

    #[inline(never)]
    fn text(&mut self, text: &Text) -> u32 {
        (match self.strings.get_text(text) {
            Some(number) => number,
            None => self.strings.number_text(text),
        }) as u32
            + 1
    }

    /// A word of the crate's own, such as a kind or an effect, which is known by its address.
    #[inline(never)]
    fn word(&mut self, word: &'a str) -> u32 {
        for &(known, number) in &self.recent {
            if std::ptr::eq(known, word) {
                return number;
            }
        }
        let number = self.number(word);
        if self.recent.len() < 8 {
            self.recent.push((word, number));
        }
        number
    }

    fn taint(&mut self, taint: &'a Taint) {
        let time = match (taint.time_added, self.time) {
            (None, _) => 0,
            (Some(time), Some((last, number))) if time == last => number,
            (Some(time), _) => {
                let number = self.number(&printed(&time));
                self.time.insert((time, number)).1
            }
        };
        let value = taint.value.as_ref().map_or(0, |value| self.text(value));
        let words = [self.text(&taint.key), value, self.word(taint.effect.as_str()), time];
        self.words.extend_from_slice(&words);
    }
}

/// The words, and as JSON the strings, the targets' names and the diagnostics.
pub(super) fn evaluation(evaluation: &Evaluation) -> (Vec<u32>, Vec<u8>) {
    let mut packer = Packer::default();
    for target in &evaluation.targets {
        let head = [packer.word(target.kind), target.taints.len() as u32, target.changes.len() as u32];
        packer.words.extend_from_slice(&head);
        for taint in &target.taints {
            packer.taint(taint);
        }
        for change in &target.changes {
            let (is_policy, name) = match &change.by {
                Cause::Policy { name } => (1, name),
                Cause::BuiltIn { name } | Cause::Write { name } => (0, name),
            };
            let word = packer.text(name) << 2 | is_policy << 1 | u32::from(change.action == Action::Add);
            packer.words.push(word);
            packer.taint(&change.taint);
        }
    }
    let strings: Vec<Text> = packer.strings.keys().cloned().collect();
    let names: Vec<Text> = evaluation.targets.iter().map(|target| target.name.clone()).collect();
    (packer.words, json::write(&(strings, names, &evaluation.diagnostics)))
}
