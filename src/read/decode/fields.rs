//! The keys of a map: which are there, which are doubled, and which do not belong.

use super::super::culprit;
use super::super::syntax::tree::{Kind, Node};
use super::field::Presence;
use super::{Decoder, Field, Unknown};
use crate::diagnostic::phrase::{DidYouMean, Quoted};
use crate::diagnostic::{Code, Severity, spelling};
use crate::position::Span;

impl<'d> Decoder<'d> {
    /// The named fields of a map.
    #[inline(always)]
    pub fn fields<const N: usize>(
        &mut self,
        map: &Field<'d>,
        names: &[&'static str; N],
        unknown: Unknown,
    ) -> [Field<'d>; N] {
        let mut fields = [*map; N];
        self.fill(map, names, unknown, &mut fields);
        fields
    }

    fn fill(&mut self, map: &Field<'d>, names: &[&'static str], unknown: Unknown, fields: &mut [Field<'d>]) {
        let is_map = map.is_given() && map.node.kind() == Kind::Map;
        let (mut place, mut lengths) = (0, 0_u32);
        while let (Some(field), Some(name)) = (fields.get_mut(place), names.get(place)) {
            (field.name, field.presence) = (name, if is_map { Presence::Absent } else { Presence::Moot });
            (place, lengths) = (place + 1, lengths | 1 << (name.len() % 32));
        }
        if !is_map {
            self.expect(map, Kind::Map);
            return;
        }
        let (mut initials, mut found, mut doubled) = (0, 0, false);
        let mut suspect = false;
        for (key, value) in map.node.entries() {
            let word = key.bytes();
            let place = if lengths >> (word.len() % 32) & 1 == 0 { usize::MAX } else { key.place_among(names) };
            let Some(field) = fields.get_mut(place) else {
                initials |= initial_bit(word);
                suspect |= self.layout.may_house(word);
                continue;
            };
            (found, doubled) = (found + 1, doubled | (field.presence != Presence::Absent));
            (field.node, field.presence) = (value, if value.is_null() { Presence::Null } else { Presence::Given });
        }
        if doubled {
            self.doubled_keys(map.node);
        }
        if found != fields.len() || doubled {
            for field in &*fields {
                suspect |= field.presence == Presence::Absent && initials & initial_bit(field.name.as_bytes()) != 0;
            }
        }
        if suspect || initials == u32::MAX || (initials != 0 && unknown == Unknown::Refused) {
            self.strangers(map.node, unknown, fields);
        }
    }

    fn strangers(&mut self, map: Node<'d>, unknown: Unknown, fields: &mut [Field<'d>]) {
        for (key, value) in map.entries() {
            if unknown == Unknown::Refused || self.is_suspect(key.text(), fields) {
                self.stranger(key, value, unknown, fields);
            }
        }
    }

    /// Whether a key that we do not need resembles one that we do.
    fn is_suspect(&self, word: &str, fields: &[Field]) -> bool {
        let initial = |word: &str| word.as_bytes().first().map_or(0, |byte| byte | 0x20);
        let resembles =
            |field: &Field| initial(field.name) == initial(word) && field.name.len().abs_diff(word.len()) <= 2;
        !initial(word).is_ascii()
            || fields.iter().any(|field| field.presence == Presence::Absent && resembles(field))
            || (self.layout.may_house(word.as_bytes()) && self.home_of(word).is_some())
    }

    fn home_of(&self, word: &str) -> Option<&'static str> {
        let ends_in_word = |home: &&str| {
            let before = home.len().checked_sub(word.len() + 1);
            before.is_some_and(|dot| home.as_bytes().get(dot) == Some(&b'.')) && home.ends_with(word)
        };
        // Each platform's name for tolerations, right or misspelt, gets used on the other.
        if word.len() > 8 && word.as_bytes().windows(5).any(|part| part == b"olera" || part == b"olora") {
            return self.layout.homes.first().copied().filter(|home| home.ends_with("olerations"));
        }
        self.layout.homes.iter().copied().find(ends_in_word)
    }

    fn stranger(&mut self, key: Node<'d>, value: Node<'d>, unknown: Unknown, fields: &mut [Field<'d>]) {
        let word = key.text();
        if fields.iter().any(|field| field.name == word) {
            return;
        }
        if culprit::has_typography(word) && self.blame_typography(key) {
            fields.iter_mut().for_each(|field| field.presence = Presence::Moot);
            return;
        }
        let severity = if let Unknown::Suspected(severity) = unknown { severity } else { Severity::Error };
        if unknown == Unknown::Refused && !self.report.has_room(severity) {
            self.report(severity, Code::UnknownField, key, format_args!(""));
            return;
        }
        let absent = || fields.iter().filter(|field| field.presence == Presence::Absent).map(|field| field.name);
        let meant = spelling::nearest(word, absent()).or_else(|| {
            absent().find(|name| unknown == Unknown::Refused && self.layout.synonyms.contains(&(word, name)))
        });
        let finding = match (meant, self.home_of(word)) {
            (None, Some(home)) => {
                let home = if home.starts_with('.') { "the top level, beside `kind`" } else { home };
                self.report(severity, Code::MisplacedField, key, format_args!("`{word}` belongs at {home}"))
            }
            (None, None) if unknown != Unknown::Refused => return,
            _ => {
                let hint = self.layout.hints.iter().find(|(name, _)| *name == word).map_or("", |(_, hint)| hint);
                let message = format_args!("unknown field {}{}{hint}", Quoted(word), DidYouMean(meant));
                self.report(severity, Code::UnknownField, key, message)
            }
        };
        if let Some(meant) = meant {
            finding.replace_with(&super::repairs::as_written(meant, key));
        }
        if severity == Severity::Warning {
            finding.consequence("it is ignored");
        } else if let Some(field) = fields.iter_mut().find(|field| Some(field.name) == meant) {
            (field.node, field.presence) = (value, if value.is_null() { Presence::Moot } else { Presence::Given });
        }
    }

    /// A no-break space or curly quote in a key changes the object's shape, so the object is left out.
    fn blame_typography(&mut self, key: Node) -> bool {
        if self.refused && key.source_text().is_some() {
            return true;
        }
        let (Some(text), Some(extent), Some(span)) = (key.source_text(), self.root.extent(), key.span()) else {
            return false;
        };
        let region = Span::new(extent.start.min(span.start), extent.end.max(span.end));
        self.refused = culprit::blame(self.report, self.source, text, region, span).is_some();
        self.refused
    }

    /// Reports a field that is absent, and returns it either way.
    pub fn require<'f>(&mut self, field: &'f Field<'d>) -> &'f Field<'d> {
        self.miss(Severity::Error, field);
        field
    }

    pub fn miss(&mut self, severity: Severity, field: &Field) {
        if matches!(field.presence, Presence::Absent | Presence::Null) {
            let (root, listed) = (self.root, self.report.has_room(severity));
            let finding =
                self.report(severity, Code::MissingField, field.node, format_args!("`{}` is required", field.name));
            if listed && field.presence == Presence::Absent {
                let dot = if field.node.is(root) { "" } else { "." };
                finding.path(format_args!("{}{dot}{}", field.node.path_from(root), field.name));
            }
        }
    }
}

/// Lets all of a map's other keys be cleared of resembling a field at once. One that is not ASCII has every bit.
#[inline(always)]
fn initial_bit(word: &[u8]) -> u32 {
    match word {
        [initial @ 0..0x80, ..] => 1 << (*initial % 32),
        _ => u32::MAX,
    }
}
