//! Where a kind keeps its fields, so that a misplaced one can be shown its home.

/// What the decoder knows of a kind besides its fields.
pub(crate) struct Layout {
    /// What follows from an error.
    pub refusal: &'static str,
    /// Where the fields belong that people put elsewhere. `.status` is at the top level.
    pub homes: &'static [&'static str],
    /// What people write for a field, from its name in other kinds, and the field.
    pub synonyms: &'static [(&'static str, &'static str)],
    /// Fields that the kind does not have, each with the end of its message.
    pub hints: &'static [(&'static str, &'static str)],
    /// For each `row`, a bit for each length of key that may have a home.
    marks: [u16; 32],
}

impl Layout {
    pub const fn new(refusal: &'static str, homes: &'static [&'static str]) -> Self {
        let (mut marks, mut rest) = ([0; 32], homes);
        while let [home, more @ ..] = rest {
            let (mut word, mut unread) = (home.as_bytes(), home.as_bytes());
            while let [byte, after @ ..] = unread {
                (word, unread) = (if *byte == b'.' { after } else { word }, after);
            }
            // Anything that sounds like tolerations is shown their home.
            if matches!(word, [.., b'o', b'l', b'e', b'r', _, _, _, _, _, _]) {
                marks = [u16::MAX; 32];
            } else if let (_, [lengths, ..]) = marks.split_at_mut(row(word)) {
                *lengths |= 1 << (word.len() % 16);
            }
            rest = more;
        }
        Self { refusal, homes, synonyms: &[("seconds", "tolerationSeconds")], hints: &[], marks }
    }

    pub const fn with_advice(
        self,
        synonyms: &'static [(&'static str, &'static str)],
        hints: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self { synonyms, hints, ..self }
    }

    /// False for nearly every key that has no home, and for none that has.
    #[inline(always)]
    pub(super) fn may_house(&self, word: &[u8]) -> bool {
        matches!(self.marks.get(row(word)), Some(lengths) if lengths >> (word.len() % 16) & 1 == 1)
    }
}

/// The third letter tells `reason`, which every condition has, from `region`.
#[inline(always)]
const fn row(word: &[u8]) -> usize {
    if let [first, _, third, ..] = word { (*first as usize + *third as usize) % 32 } else { 0 }
}
