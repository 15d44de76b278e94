//! All of YAML, through `saphyr-parser`. Every syntax error that users see comes from here.

use std::borrow::Cow;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, ScanError, Tag};

use super::builder::{Builder, Mark, too_deep};
use super::tree::Kind;
use super::{Fault, scan};
use crate::diagnostic::Code;
use crate::position::Span;

/// What the text holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Document,
    /// One item of a block list that is already open, with its `-`.
    BlockItem,
    /// One item of a bracketed list that is already open.
    FlowItem,
}

pub(super) struct Read {
    pub end: usize,
    /// Whether it has any, which later items may name.
    pub anchors: bool,
}

/// An open map or list.
struct Level {
    expects_key: Option<bool>,
    bracketed: bool,
    anchor: Option<(usize, usize)>,
    before: Mark,
}

struct General<'r, 'a> {
    builder: &'r mut Builder<'a>,
    span: Span,
    part: Part,
    levels: Vec<Level>,
    /// The builder's number for each of the parser's anchors.
    anchors: Vec<usize>,
    /// The parser counts characters: the last count that it gave, and its byte offset.
    place: (usize, usize),
    /// Where the last token ended, and whether it was a plain scalar.
    last: (usize, bool),
    /// How many of the parser's events have been taken.
    taken: usize,
}

/// Why the parser stopped early.
enum Stop {
    Parser(ScanError),
    Fault(Box<Fault>),
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

/// How much text may be parsed over again for the sake of `as_kubectl_reads`.
const REREAD_BYTES: usize = 1 << 24;

pub(super) fn read(builder: &mut Builder, span: Span, part: Part) -> Result<Read, Box<Fault>> {
    let (mut text, mut reread) = (Cow::Borrowed(span.of(builder.text())), 0);
    let (place, last) = ((0, span.start), (span.start, false));
    let mut reader = General { builder, span, part, levels: Vec::new(), anchors: Vec::new(), place, last, taken: 0 };
    loop {
        let error = match reader.events(&text) {
            Ok(end) => return Ok(Read { end, anchors: !reader.anchors.is_empty() }),
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::Parser(error)) => error,
        };
        let mended = as_kubectl_reads(&text, &error).filter(|_| reread < REREAD_BYTES);
        text = mended.ok_or_else(|| reader.fault(&error))?.into();
        reread += text.len();
    }
}

/// kubectl takes a comment with no space before it, and a lone `-` in brackets, which YAML 1.2 forbids. This gives the
/// text with as many other characters in the place of the one that the parser refused.
fn as_kubectl_reads(text: &str, error: &ScanError) -> Option<String> {
    let (before, rest) = text.split_at_checked(text.char_indices().nth(error.marker().index())?.0)?;
    let (length, stand_in) = match rest.as_bytes() {
        [b'#', ..] if error.info().starts_with("comments must") => (rest.find(['\n', '\r']).unwrap_or(rest.len()), " "),
        [b'-', ..] if error.info().starts_with("plain scalar cannot") => (1, "~"),
        _ => return None,
    };
    let (refused, after) = rest.split_at_checked(length)?;
    Some([before, &stand_in.repeat(refused.chars().count()), after].concat())
}

impl General<'_, '_> {
    /// Takes the events of `text` that have not been taken yet, and returns where the document ends.
    fn events(&mut self, text: &str) -> Result<usize, Stop> {
        let (mut parser, mut known, part) = (Parser::new_from_str(text), self.taken, self.part);
        let mut outer_list = part == Part::BlockItem;
        while let Some(next) = parser.next_event() {
            let (event, place) = next.map_err(Stop::Parser)?;
            let is_outer = matches!(event, Event::SequenceStart(..)) && std::mem::take(&mut outer_list);
            if known > 0 {
                known -= 1;
                continue;
            }
            self.taken += 1;
            let at = Span::new(self.offset(place.start), self.offset(place.end));
            self.check_gap(&event, at)?;
            match event {
                _ if is_outer => {}
                Event::Scalar(value, style, anchor, tag) => self.scalar(&value, style, anchor, tag.as_deref(), at)?,
                Event::Alias(anchor) => self.alias(anchor, at)?,
                Event::MappingStart(anchor, _) => self.open(Kind::Map, anchor, at)?,
                Event::SequenceStart(anchor, _) => self.open(Kind::List, anchor, at)?,
                Event::MappingEnd | Event::SequenceEnd => {
                    let bracketed = self.close()?;
                    if bracketed && self.levels.is_empty() && part == Part::Document {
                        return Ok(self.builder.cursor());
                    }
                }
                Event::DocumentStart(_) if !self.builder.is_empty() && part == Part::Document => {
                    let message = format_args!("expected the document to end here");
                    return Err(Fault::new(Code::SyntaxError, at, message).into());
                }
                _ => {}
            }
        }
        Ok(self.span.end)
    }

    /// Outside brackets, kubectl refuses a tab on a line between two tokens, unless the line could still belong to a
    /// plain scalar above it.
    fn check_gap(&mut self, event: &Event, at: Span) -> Result<(), Box<Fault>> {
        let (text, (from, after_plain)) = (self.builder.text(), self.last);
        let style = if let Event::Scalar(_, style, ..) = event { Some(*style) } else { None };
        if at.end > from {
            self.last = (at.end, style == Some(ScalarStyle::Plain));
        }
        let (gap, is_text) =
            (Span::new(from, at.start).of(text), matches!(style, Some(ScalarStyle::Literal | ScalarStyle::Folded)));
        let is_inside = self.part == Part::BlockItem || !self.levels.is_empty();
        if !gap.contains('\t') || is_text || !is_inside || self.levels.iter().any(|level| level.bracketed) {
            return Ok(());
        }
        let spaces = |line: &str| scan::past_spaces(line.as_bytes(), 0);
        let own = Span::new(self.span.start, from).of(text).rsplit('\n').next().map_or(0, spaces);
        for line in gap.split('\n').skip(1) {
            let content = line.trim_start_matches([' ', '\t']);
            let blanks = Span::new(0, line.len() - content.len()).of(line);
            let is_last = Span::within(text, line).end == at.start && at.start < self.span.end;
            let is_empty = !is_last && matches!(content.as_bytes(), [] | [b'#' | b'\r', ..]);
            if is_empty && blanks.contains('\t') && !(after_plain && spaces(line) > own) {
                let message = format_args!("{TAB_ON_EMPTY_LINE}");
                return Err(Fault::new(Code::SyntaxError, Span::within(text, blanks), message));
            }
        }
        Ok(())
    }

    fn offset(&mut self, marker: Marker) -> usize {
        let text = self.builder.text();
        let (count, offset) = &mut self.place;
        while *count < marker.index() && *offset < self.span.end {
            (*count, *offset) = (*count + 1, text.ceil_char_boundary(*offset + 1));
        }
        while *count > marker.index() {
            (*count, *offset) = (*count - 1, text.floor_char_boundary(offset.saturating_sub(1)));
        }
        *offset
    }

    fn expects_key(&self) -> bool {
        self.levels.last().is_some_and(|level| level.expects_key == Some(true))
    }

    fn begin_anchor(&mut self, id: usize) -> Option<(usize, usize)> {
        let anchor = (id > 0).then(|| self.builder.begin_anchor())?;
        self.anchors.resize(self.anchors.len().max(id + 1), usize::MAX);
        *self.anchors.get_mut(id)? = anchor.0;
        Some(anchor)
    }

    fn end_value(&mut self, anchor: Option<(usize, usize)>, before: Mark) -> Result<(), Box<Fault>> {
        anchor.map_or(Ok(()), |anchor| self.builder.end_anchor(anchor))?;
        if let Some(level) = self.levels.last_mut() {
            level.expects_key = level.expects_key.map(|key| !key);
        }
        if self.part == Part::Document && self.builder.is_streaming() {
            self.builder.hand_over(before);
        }
        Ok(())
    }

    fn scalar(
        &mut self,
        value: &str,
        style: ScalarStyle,
        id: usize,
        tag: Option<&Tag>,
        at: Span,
    ) -> Result<(), Box<Fault>> {
        let (before, anchor) = (self.builder.mark(), self.begin_anchor(id));
        let text = self.builder.text();
        let typed =
            |tag: &Tag| tag.is_yaml_core_schema() && ["int", "float", "bool", "null"].contains(&tag.suffix.as_str());
        let (whole, at) = (at, past_properties(text, at));
        let (kind, span) = match style {
            ScalarStyle::Plain => (Kind::Plain, Span::within(text, at.of(text).trim_ascii_end())),
            _ => (Kind::Quoted, inside_quotes(text.as_bytes(), at)),
        };
        let value = if style == ScalarStyle::Plain && span.of(text) == "-" { "-" } else { value };
        match (style, tag) {
            (ScalarStyle::Literal | ScalarStyle::Folded, _) => self.builder.block_scalar(value.into(), at.end),
            (_, Some(tag)) => {
                let tagged = Span::new(whole.start, span.end + usize::from(kind == Kind::Quoted));
                self.builder.cooked(if typed(tag) { Kind::Plain } else { Kind::String }, tagged, value.into());
            }

            (ScalarStyle::Plain, _) if value.is_empty() => self.builder.empty(),
            _ if span.of(text) == value => self.builder.scalar(kind, span),
            _ => self.builder.cooked(kind, span, value.into()),
        }
        if value == "<<" {
            self.builder.expect_merge();
        }
        self.end_value(anchor, before)
    }

    fn alias(&mut self, id: usize, at: Span) -> Result<(), Box<Fault>> {
        let before = self.builder.mark();
        self.builder.alias(self.anchors.get(id).copied().unwrap_or(usize::MAX), at)?;
        if self.expects_key() && !self.builder.is_scalar_at(before) {
            return Err(complex_key(at));
        }
        self.end_value(None, before)
    }

    fn open(&mut self, kind: Kind, id: usize, at: Span) -> Result<(), Box<Fault>> {
        if self.expects_key() {
            return Err(complex_key(at));
        }
        let (before, anchor) = (self.builder.mark(), self.begin_anchor(id));
        let at = past_properties(self.builder.text(), at);
        let bracketed = at.of(self.builder.text()).starts_with(if kind == Kind::Map { '{' } else { '[' });
        self.levels.push(Level { expects_key: (kind == Kind::Map).then_some(true), bracketed, anchor, before });
        self.builder.open(kind, at.start)
    }

    /// Says whether a bracket closed.
    fn close(&mut self) -> Result<bool, Box<Fault>> {
        let Some(level) = self.levels.pop() else { return Ok(false) };
        self.builder.close(if level.bracketed { self.builder.seek(b"]}").end } else { 0 })?;
        self.end_value(level.anchor, level.before)?;
        Ok(level.bracketed)
    }

    fn fault(&mut self, error: &ScanError) -> Box<Fault> {
        let text = self.builder.text();
        let last = self.span.start + self.span.of(text).trim_ascii_end().len();
        let start =
            self.offset(*error.marker()).min(text.floor_char_boundary(last.saturating_sub(1))).max(self.span.start);
        if error.info().starts_with("recursion") {
            return too_deep(start);
        }
        let rest = Span::new(start, self.span.end).of(text);
        let line = rest.get(..rest.floor_char_boundary(80)).and_then(|rest| rest.split('\n').next());
        let span = Span::within(text, line.unwrap_or(rest).trim_ascii_end());
        let plainly = PLAINLY.iter().find(|(sign, _)| error.info().contains(sign));
        Fault::new(Code::SyntaxError, span, format_args!("{}", plainly.map_or(error.info(), |(_, message)| message)))
    }
}

pub(super) const UNKNOWN_ANCHOR: &str =
    "no anchor of this name comes before the alias; quote a value that starts with `*`";
pub(in crate::read) const TAB_ON_EMPTY_LINE: &str =
    "this line holds a tab, which kubectl refuses even on an empty line";
const MISALIGNED: &str = "this line does not line up with the keys or list items above it";
const UNCLOSED_QUOTE: &str = "this quote is not closed, or its later lines are not indented";

/// The parser's commonest complaints, as a sign to look for and what to say instead.
const PLAINLY: &[(&str, &str)] = &[
    ("expected key", MISALIGNED),
    ("expected '-'", MISALIGNED),
    ("sequence entries are not", MISALIGNED),
    (
        "values are not allowed",
        "a key cannot start here: check this line's indentation, or quote a value that holds `: `",
    ),
    ("simple key", "expected `key: value`, with a space after the colon"),
    ("in quoted scalar", UNCLOSED_QUOTE),
    ("end of stream", UNCLOSED_QUOTE),
    ("trailing content", "text follows a closing quote; a quote before it may not be closed"),
    ("',' or ']'", "expected `,` or `]`"),
    ("',' or '}'", "expected `,` or `}`"),
    ("invalid indentation", "a `[` or `{` above is not closed, or this line is not indented enough"),
    ("unknown anchor", UNKNOWN_ANCHOR),
];

fn complex_key(at: Span) -> Box<Fault> {
    Fault::new(Code::SyntaxError, at, format_args!("a map or list cannot be a key"))
}

/// The parser's span for a value starts at its anchor or tag.
fn past_properties(text: &str, at: Span) -> Span {
    let mut rest = at.of(text);
    while let [first @ (b'&' | b'!' | b'#'), ..] = rest.as_bytes() {
        let is_end = |byte: u8| matches!(byte, b'\n' | b'\r') || (*first != b'#' && b" \t[{".contains(&byte));
        rest = rest.get(rest.bytes().position(is_end).unwrap_or(rest.len())..).unwrap_or_default().trim_ascii_start();
    }
    Span::new(at.end - rest.len(), at.end)
}

/// The parser's span for a quoted scalar runs on through the blanks and comment after it.
fn inside_quotes(bytes: &[u8], at: Span) -> Span {
    let quote = bytes.get(at.start).copied().unwrap_or_default();
    let mut end = at.start + 1;
    loop {
        match bytes.get(end..at.end) {
            Some([b'\\', _, ..]) if quote == b'"' => end += 2,
            Some([b'\'', b'\'', ..]) if quote == b'\'' => end += 2,
            Some([byte, ..]) if *byte != quote => end += 1,
            _ => return Span::new(at.start + 1, end),
        }
    }
}
