//! A fleet repeats a few strings over and over. Each is stored once, and checked only until it has passed.

use crate::collections::HashMap;
use crate::text::Text;

/// The checks that a string has passed.
#[derive(Clone, Copy, Default)]
pub(super) struct Passed {
    /// As a string, it draws no diagnostic.
    pub quoted: bool,
    /// And it is a string even without quotes.
    pub bare: bool,
}

pub(crate) struct Interner {
    texts: HashMap<Text, Passed>,
    /// The types of condition that draw no diagnostic on `kind`, in the order that they came.
    pub(super) conditions: Vec<Text>,
    kind: &'static str,
}

impl Default for Interner {
    /// With room for a small input, which would otherwise spend its time growing the table.
    fn default() -> Self {
        let texts = HashMap::with_capacity_and_hasher(200, Default::default());
        Self { texts, conditions: Vec::new(), kind: "" }
    }
}

impl Interner {
    /// Targets of one kind come together, so only the last kind's conditions are remembered.
    pub(super) fn expect_conditions_of(&mut self, kind: &'static str) {
        if std::mem::replace(&mut self.kind, kind) != kind {
            self.conditions.clear();
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, word: &str) -> Option<(&Text, &Passed)> {
        self.texts.get_key_value(word)
    }

    /// The one copy of `word`, after `note` has recorded what it has passed.
    pub(super) fn record(&mut self, word: &str, note: impl FnOnce(&mut Passed)) -> Text {
        let text = self.get(word).map_or_else(|| word.into(), |(text, _)| text.clone());
        note(self.texts.entry(text.clone()).or_default());
        text
    }

    pub fn share(&mut self, word: &str) -> Text {
        self.get(word).map(|(text, _)| text.clone()).unwrap_or_else(|| self.record(word, |_| {}))
    }
}
