//! Finds slips among names that users choose themselves, where two may well be alike on purpose.

use crate::collections::{HashMap, IndexSet};
use crate::text::Text;

/// No name or key that the APIs allow is longer.
const LONGEST_NAME: usize = 317;
/// After this many searches through all the names, an index pays for itself.
const PLAIN_SEARCHES: usize = 32;
/// With no more names than this, it never does.
const FEW_NAMES: usize = 200;

/// The names that the input has for one kind of thing.
#[derive(Default)]
pub(crate) struct Speller<'n> {
    names: IndexSet<&'n Text>,
    searches: usize,
    /// Names that are one slip apart share one of their `shortenings`.
    index: HashMap<Text, Vec<&'n Text>>,
}

impl<'n> Speller<'n> {
    pub fn learn(&mut self, name: &'n Text) {
        self.names.insert(name);
    }

    pub fn knows(&self, name: &Text) -> bool {
        self.names.contains(name)
    }

    /// The name that `word` is a slip of, unless it is a name itself.
    pub fn meant(&mut self, word: &Text) -> Option<&'n Text> {
        if self.names.contains(word) || word.len() > LONGEST_NAME {
            return None;
        }
        self.searches += usize::from(self.names.len() > FEW_NAMES);
        if self.searches < PLAIN_SEARCHES {
            return self.names.iter().copied().find(|name| is_slip(word, name));
        } else if self.searches == PLAIN_SEARCHES {
            for name in self.names.iter().filter(|name| name.len() <= LONGEST_NAME) {
                shortenings(name).for_each(|short| self.index.entry(short).or_default().push(name));
            }
        }
        shortenings(word).find_map(|short| self.index.get(&short)?.iter().copied().find(|name| is_slip(word, name)))
    }
}

/// The word in lower case: whole, and without each character that is no digit.
fn shortenings(word: &str) -> impl Iterator<Item = Text> {
    let word = word.to_ascii_lowercase();
    (0..=word.len()).filter_map(move |at| {
        let (before, after) = word.split_at_checked(at)?;
        let mut rest = after.chars();
        let is_digit = rest.next().is_some_and(|dropped| dropped.is_ascii_digit());
        (!is_digit).then(|| [before, rest.as_str()].concat().into())
    })
}

/// They differ in letter case, or by one edit that does not tell the members of a series apart: `member1` and
/// `member2`, `zone-a` and `zone-b`, and `cpu` and `gpu` are no slips of each other.
fn is_slip(word: &str, name: &str) -> bool {
    let (mut ours, mut theirs, mut letters, mut ends_word) = (word.as_bytes(), name.as_bytes(), [0, 0], true);
    if ours.len().abs_diff(theirs.len()) > 1 {
        return false;
    }
    let run = |length: usize, byte: &u8| if byte.is_ascii_alphabetic() { length + 1 } else { 0 };
    while let ([a, rest @ ..], [b, others @ ..]) = (ours, theirs)
        && a.eq_ignore_ascii_case(b)
    {
        (ours, theirs, letters[0]) = (rest, others, run(letters[0], a));
    }
    while let ([rest @ .., a], [others @ .., b]) = (ours, theirs)
        && a.eq_ignore_ascii_case(b)
    {
        (ours, theirs, letters[1], ends_word) = (rest, others, run(letters[1], a), !a.is_ascii_alphabetic());
    }
    let (around, all) = (letters[0] + letters[1], || ours.iter().chain(theirs));
    match (ours, theirs) {
        _ if all().any(u8::is_ascii_digit) => false,
        ([a, b], [c, d]) => a.eq_ignore_ascii_case(d) && b.eq_ignore_ascii_case(c) && around > 0,
        ([_, _, ..], _) | (_, [_, _, ..]) => false,
        _ if !all().any(u8::is_ascii_alphabetic) => true,
        ([_], [_]) => around > 2 && !(ends_word && all().all(u8::is_ascii_hexdigit)),
        _ => around > 1,
    }
}

#[cfg(test)]
mod tests {
    use super::{Speller, is_slip};
    use crate::text::Text;

    #[test]
    fn tells_slips_from_the_members_of_a_series() {
        for pair in ["herron heron", "hreon heron", "Heron heron", "herin heron", "member-1 member1", "wbe web"] {
            let (word, name) = pair.split_once(' ').unwrap();
            assert!(is_slip(word, name) && is_slip(name, word), "{pair}");
        }
        for pair in ["member1 member2", "m12 m21", "member member1", "zone-a zone-b", "sitea siteb", "a-us a-uk"] {
            let (word, name) = pair.split_once(' ').unwrap();
            assert!(!is_slip(word, name) && !is_slip(name, word), "{pair}");
        }
    }

    #[test]
    fn the_index_finds_what_the_plain_search_does() {
        let names: Vec<Text> = (0..5000).map(|number| format!("member{number}").into()).collect();
        let mut speller = Speller::default();
        names.iter().for_each(|name| speller.learn(name));
        for (number, name) in names.iter().enumerate() {
            let slip = ["membr", "memebr", "Member", "mamber", "members"][number % 5];
            assert_eq!(speller.meant(&format!("{slip}{number}").into()), Some(name));
            assert_eq!(speller.meant(&format!("member{}", number + 5000).into()), None);
        }
    }
}
