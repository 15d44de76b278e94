//! Finds the word that a misspelt one was meant to be.

const LONGEST_WORD: usize = 63;

/// The candidate that `word` is a slip of: one edit from a short one, two from a longer, letter case aside.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = None;
    for candidate in candidates {
        let allowed = best.map_or(if candidate.len() > 5 { 3 } else { 2 }, |(_, edits)| edits);
        if word.len().abs_diff(candidate.len()) < allowed && candidate.len() <= LONGEST_WORD {
            let edits = distance(word, candidate);
            if edits < allowed && edits * 2 < candidate.len() {
                best = Some((candidate, edits));
            }
        }
    }
    best.map(|(candidate, _)| candidate)
}

/// `nearest` among fixed words.
pub(crate) fn nearest_of<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    nearest(word, candidates.iter().copied())
}

/// Stricter than `nearest`, for where other words are allowed too.
pub(crate) fn is_one_slip(word: &str, meant: &str) -> bool {
    word.len().abs_diff(meant.len()) <= 1 && distance(word, meant) == 1
}

/// For putting names in the order of their likeness to `word`. One that holds it comes first.
pub(crate) fn remoteness(word: &str, name: &str) -> usize {
    let start = |text: &str| text.chars().take(LONGEST_WORD).collect::<String>();
    distance(&start(word), &start(name)) + if name.contains(word) { 0 } else { LONGEST_WORD }
}

/// Insertions, deletions, replacements and swaps of neighbours.
fn distance(a: &str, b: &str) -> usize {
    strsim::osa_distance(&a.to_ascii_lowercase(), &b.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    #[test]
    fn finds_slips_and_nothing_else() {
        let fields = ["key", "taints", "effect", "addOnConditions"];
        for (word, meant) in [
            ("kye", Some("key")),
            ("Taints", Some("taints")),
            ("affect", Some("effect")),
            ("addonCondition", Some("addOnConditions")),
            ("id", None),
            ("removeOnConditions", None),
        ] {
            assert_eq!(super::nearest_of(word, &fields), meant, "{word}");
        }
    }
}
