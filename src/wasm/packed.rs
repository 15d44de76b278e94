//! The result of `evaluate` as numbers and a table of strings, which is 12 times as quick to hand over as through
//! serde-wasm-bindgen, where JSON is 1.6 times. `pkg/src/unpack.ts` is the other half.

use serde::Serialize;

use crate::collections::HashMap;
use crate::{Action, Cause, Evaluation, Instant, Taint, Text};

#[derive(Default)]
struct Packer<'a> {
    words: Vec<u32>,
    strings: Vec<Text>,
    /// Results share their strings, so each is known by its address. An equal one elsewhere is only listed again.
    numbers: HashMap<*const str, u32>,
    /// Each time is printed once.
    times: HashMap<Instant, u32>,
    borrowed: std::marker::PhantomData<&'a str>,
}

/// From 1, as 0 is for what is absent.
fn list(strings: &mut Vec<Text>, text: &str) -> u32 {
    strings.push(text.into());
    strings.len() as u32
}

impl<'a> Packer<'a> {
    fn number(&mut self, text: &'a str) -> u32 {
        *self.numbers.entry(text).or_insert_with(|| list(&mut self.strings, text))
    }

    fn taint(&mut self, taint: &'a Taint) {
        let number =
            |time: Instant| *self.times.entry(time).or_insert_with(|| list(&mut self.strings, &time.to_string()));
        let time = taint.time_added.map_or(0, number);
        let value = taint.value.as_ref().map_or(0, |value| self.number(value));
        let words = [self.number(&taint.key), value, self.number(taint.effect.as_str()), time];
        self.words.extend_from_slice(&words);
    }
}

/// The words, and then the strings, the targets' names and the diagnostics.
pub(super) fn evaluation(evaluation: &Evaluation) -> (Vec<u32>, impl Serialize) {
    let mut packer = Packer::default();
    for target in &evaluation.targets {
        let head = [packer.number(target.kind), target.taints.len() as u32, target.changes.len() as u32];
        packer.words.extend_from_slice(&head);
        for taint in &target.taints {
            packer.taint(taint);
        }
        for change in &target.changes {
            let (is_policy, name) = match &change.by {
                Cause::Policy { name } => (1, name),
                Cause::BuiltIn { name } | Cause::Write { name } => (0, name),
            };
            let word = packer.number(name) << 2 | is_policy << 1 | u32::from(change.action == Action::Add);
            packer.words.push(word);
            packer.taint(&change.taint);
        }
    }
    let names: Vec<&Text> = evaluation.targets.iter().map(|target| &target.name).collect();
    (packer.words, (packer.strings, names, &evaluation.diagnostics))
}
