//! Finds the word that a misspelt one was meant to be.

const LONGEST_WORD: usize = 63;

/// The candidate that `word` is a slip of: one edit from a short one, two from a longer, letter case aside.
pub(crate) fn nearest<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = None;
    for candidate in candidates {
        let allowed = best.map_or(if candidate.len() > 5 { 3 } else { 2 }, |(_, edits)| edits);
        if word.len().abs_diff(candidate.len()) < allowed && candidate.len() <= LONGEST_WORD {
            let edits = distance(word.as_bytes(), candidate.as_bytes());
            if edits < allowed && edits * 2 < candidate.len() {
                best = Some((candidate, edits));
            }
        }
    }
    best.map(|(candidate, _)| candidate)
}

/// `nearest` among fixed words.
pub(crate) fn nearest_of<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    nearest(word, &mut candidates.iter().copied())
}

/// Stricter than `nearest`, for where other words are allowed too.
pub(crate) fn is_one_slip(word: &str, meant: &str) -> bool {
    word.len().abs_diff(meant.len()) <= 1 && distance(word.as_bytes(), meant.as_bytes()) == 1
}

/// Insertions, deletions, replacements and swaps of neighbours.
fn distance(a: &[u8], b: &[u8]) -> usize {
    let same = |i: usize, j: usize| a.get(i).zip(b.get(j)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    let cell = |row: &[usize], j: usize| row.get(j).copied().unwrap_or(LONGEST_WORD);
    let (mut older, mut last): (Vec<usize>, Vec<usize>) = (Vec::new(), (0..=b.len()).collect());
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let mut edits = (cell(&last, j) + usize::from(!same(i, j))).min(cell(&last, j + 1).min(cell(&row, j)) + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                edits = edits.min(cell(&older, j - 1) + 1);
            }
            row.push(edits);
        }
        older = std::mem::replace(&mut last, row);
    }
    cell(&last, b.len())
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
