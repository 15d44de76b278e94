//! `kubectl describe`, read into the tree that the object's YAML would give.

use super::Fault;
use super::builder::{Builder, Flaw};
use super::tree::Kind;
use crate::diagnostic::Code;
use crate::model::STATUSES;
use crate::position::Span;

pub(crate) type Built = Result<(), Box<Fault>>;

/// A key that only the tree of an incomplete description has. Its value is one of the three below.
pub(crate) const EXCERPT: &str = "(excerpt)";
pub(crate) const ELIDED: &str = "elided";
pub(crate) const CUT_OFF: &str = "cut off";
pub(crate) const PART: &str = "part";

/// An object has each of these once, so a second one starts the next object, as in the output of grep.
const HEADINGS: &[&str] = &["Name", "Roles", "Labels", "Taints", "Unschedulable", "Node-Selectors", "Tolerations"];

/// How other lines start that only a description has.
const FIELDS: &[&str] = &[
    "Type:  ",
    "Type  ",
    "Key:  ",
    "Kernel Version:  ",
    "Non-terminated Pods:",
    "Allocated resources:",
    "QoS Class:  ",
];

/// A line at the margin, such as `Taints:`, and the deeper lines after it. Lines before the first have no title.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub title: &'a str,
    /// From just after the colon.
    body: &'a str,
}

impl Section<'_> {
    pub fn is(&self, title: &str, value: &str) -> bool {
        self.title == title && self.body.trim_ascii() == value
    }
}

pub(crate) fn indent_of(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// Whether a line, without its indentation, is sure to be YAML or JSON.
pub(crate) fn opens_data(line: &str) -> bool {
    ["apiVersion:", "kind:", "metadata:", "spec:", "status:", "items:", "- ", "{", "["]
        .iter()
        .any(|key| line.starts_with(key))
}

/// Whether a line starts with a key in lower case, whose value is not padded.
pub(crate) fn is_yaml_key(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_lowercase())
        && line.split_once(':').is_some_and(|(key, value)| {
            let is_spaced = value.trim_ascii().is_empty() || (value.starts_with(' ') && !value.starts_with("  "));
            is_spaced && key.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })
}

/// Whether a line, without its indentation, is sure to be described. Values there are padded into a column.
pub(crate) fn is_heading(line: &str) -> bool {
    line.split_once(':').is_some_and(|(title, value)| {
        let is_taint =
            title == "Taints" && (value.contains(":No") || value.contains(":Prefer") || value.contains("<none>"));
        is_taint || (HEADINGS.contains(&title) && (value.starts_with("  ") || value.starts_with('\t')))
    })
}

/// A row of a table of conditions, such as `Ready  True  ...`.
pub(crate) fn is_condition_row(line: &str) -> bool {
    let mut cells = line.split_ascii_whitespace();
    cells.next().is_some_and(|name| name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.ends_with(':'))
        && cells.next().is_some_and(|status| STATUSES.contains(&status))
}

pub(crate) fn is_description(text: &str) -> bool {
    let is_sign = |line: &str| {
        let is_field = FIELDS.iter().any(|start| line.starts_with(start));
        is_heading(line) || is_condition_row(line) || (is_field && !line.contains("Reason"))
    };
    if opens_data(text.trim_ascii_start()) || is_yaml_key(text.split('\n').next().unwrap_or_default()) {
        return false;
    }
    let text = text.trim_ascii_start();
    let mut lines = text.split('\n').map(str::trim_ascii_start);
    text.starts_with("Name: ") || lines.find(|line| is_sign(line) || opens_data(line)).is_some_and(is_sign)
}

/// `describe` builds the tree of one object from its sections. Returns where the YAML or JSON after them starts.
pub(crate) fn read(
    builder: &mut Builder,
    span: Span,
    gaps: &[Span],
    describe: &dyn Fn(&mut Describer, &[Section]) -> Built,
) -> usize {
    let text = builder.text();
    let (sections, length) = sections(span.of(text), true);
    let (mut rest, mut start, end) = (sections.as_slice(), span.start, span.start + length);
    while !rest.is_empty() {
        let (object, later) = rest.split_at_checked(object_length(rest)).unwrap_or((rest, &[]));
        let next = later.first().map_or(end, |section| Span::within(text, section.title).start);
        let is_elided = gaps.get(gaps.partition_point(|gap| gap.start < start)).is_some_and(|gap| gap.start < next);
        builder.begin(span.start);
        match describe(&mut Describer { builder, text, is_elided }, object) {
            Ok(()) => builder.finish(),
            Err(fault) if fault.code == Code::PartMissing => builder.sink.flaw(Flaw::Stray, fault.span),
            Err(fault) => builder.sink.fault(&fault, fault.span),
        }
        (rest, start) = (later, next);
    }
    end
}

/// How many of the sections belong to the first object.
fn object_length(sections: &[Section]) -> usize {
    let mut seen = 0_u8;
    let starts_next = |(place, section): (usize, &Section)| {
        let bit = HEADINGS.iter().position(|heading| *heading == section.title).map_or(0, |number| 1 << number);
        let is_repeat = seen & bit != 0;
        seen |= bit;
        is_repeat || (place > 0 && section.title == "Name")
    };
    sections.iter().enumerate().position(starts_next).unwrap_or(sections.len())
}

/// A message with line breaks in it puts text at the margin, so only what looks like a title starts a section.
///
/// At the top, the text may start at any depth, so the margin moves out with the titles until it meets the head of an
/// object. It may also give way to YAML or JSON, and the length that is returned ends there.
fn sections(block: &str, is_top: bool) -> (Vec<Section<'_>>, usize) {
    let is_title = |title: &str| {
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        title.split(' ').all(is_word)
    };
    let (mut sections, mut margin, mut is_settled, mut after_blank) = (Vec::<Section>::new(), None, !is_top, false);
    for line in block.split('\n') {
        let (content, indent) = (line.trim_ascii_start(), indent_of(line));
        let follows_blank = std::mem::replace(&mut after_blank, content.is_empty());
        if matches!(content.trim_ascii_end(), "" | "--") {
            continue;
        }
        let in_status =
            sections.last().is_some_and(|last| last.title == "Status" && last.body.starts_with(['\r', '\n']));
        let may_end = !in_status || follows_blank || content.starts_with("apiVersion:") || content.starts_with("kind:");
        let is_data = || opens_data(content) || (is_settled && is_yaml_key(content));
        if is_top && may_end && margin.is_some_and(|margin| indent <= margin) && is_data() {
            return (sections, Span::within(block, line).start);
        }
        let moves_out = !is_settled && margin.is_some_and(|margin| indent < margin);
        let at_margin = moves_out || margin.is_none_or(|margin| indent == margin);
        let is_next = |title| is_title(title) && (!in_status || matches!(title, "Events" | "Name"));
        match (content.split_once(':'), sections.last_mut()) {
            (Some((title, body)), _) if at_margin && is_next(title) => {
                if moves_out {
                    // These were fields of something inside the object.
                    sections.retain(|section| !matches!(section.title, "Name" | "Kind"));
                }
                (margin, is_settled) =
                    (Some(indent), is_settled || title == "Events" || (title != "Name" && is_heading(content)));
                sections.push(Section { title, body });
            }
            (_, Some(last)) => {
                last.body = Span::new(Span::within(block, last.body).start, Span::within(block, line).end).of(block)
            }
            _ if is_top => sections.push(Section { title: content.get(..0).unwrap_or_default(), body: content }),
            _ => {}
        }
    }
    (sections, block.len())
}

/// The sections one level down.
pub(crate) fn inner<'a>(sections: &[Section<'a>], title: &str) -> Vec<Section<'a>> {
    self::sections(body(sections, title).split_once('\n').unwrap_or_default().1, false).0
}

pub(crate) fn has(sections: &[Section], title: &str) -> bool {
    sections.iter().any(|section| section.title == title)
}

pub(crate) fn body<'a>(sections: &[Section<'a>], title: &str) -> &'a str {
    sections.iter().find(|section| section.title == title).map_or("", |section| section.body)
}

pub(crate) fn lines<'a>(sections: &[Section<'a>], title: &str) -> Vec<&'a str> {
    body(sections, title).split('\n').map(str::trim_ascii).filter(|line| !matches!(*line, "" | "<none>")).collect()
}

pub(crate) struct Describer<'r, 'a> {
    builder: &'r mut Builder<'a>,
    text: &'a str,
    /// Dots stand for some of the object's lines.
    is_elided: bool,
}

impl Describer<'_, '_> {
    /// Gives up on lines that show too little.
    pub fn stray(&self, object: &[Section]) -> Box<Fault> {
        let first = object.first().map(|first| if first.title.is_empty() { first.body } else { first.title });
        let line = first.and_then(|first| first.split('\n').next()).unwrap_or(self.text);
        Fault::new(Code::PartMissing, self.span(line.trim_ascii_end()), format_args!(""))
    }

    /// Whether the text goes on to the section `Events`, which comes last.
    pub fn reaches_events(&self, object: &[Section]) -> bool {
        let after = object.last().and_then(|last| self.text.get(self.span(last.body).end..));
        has(object, "Events") || after.is_some_and(|after| after.trim_ascii_start().starts_with("Events:"))
    }

    /// Marks an object that is not all there. `has_end` is whether the text goes on past all that is read of it.
    pub fn mark_excerpt(&mut self, object: &[Section], has_end: bool) {
        let mark = match (has(object, "Name"), has_end) {
            _ if self.is_elided => ELIDED,
            (true, true) if has(object, "Labels") => return,
            (true, false) if has(object, "Labels") => CUT_OFF,
            _ => PART,
        };
        self.word(EXCERPT, "");
        self.word(mark, "");
    }

    /// A word that is not in the text, placed at `near`, which is.
    pub fn word(&mut self, word: &str, near: &str) {
        let span = if near.is_empty() { Span::at(self.builder.cursor()) } else { Span::within(self.text, near) };
        self.builder.cooked(Kind::String, span, word.into());
    }

    pub fn span(&self, part: &str) -> Span {
        Span::within(self.text, part)
    }

    pub fn string(&mut self, value: &str) {
        self.word(value, value);
    }

    /// Adds a key and its value, unless that is empty.
    pub fn entry(&mut self, key: &str, value: &str) {
        let value = value.split('\n').next().unwrap_or_default().trim_ascii();
        if !matches!(value, "" | "<none>" | "<nil>") {
            self.word(key, value);
            self.string(value);
        }
    }

    /// A map or list, under `key` if there is one.
    pub fn nest(&mut self, key: &str, kind: Kind, fill: &dyn Fn(&mut Self) -> Built) -> Built {
        if !key.is_empty() {
            self.word(key, "");
        }
        self.builder.open(kind, self.builder.cursor())?;
        fill(self)?;
        self.builder.close(0)
    }

    /// A list of maps, one from each row.
    pub fn rows(&mut self, key: &str, count: usize, fill: &dyn Fn(&mut Self, usize)) -> Built {
        self.nest(key, Kind::List, &|this| {
            (0..count).try_for_each(|row| {
                this.nest("", Kind::Map, &|this| {
                    fill(this, row);
                    Ok(())
                })
            })
        })
    }

    /// A map, from the lines that have `sign` between a key and its value.
    pub fn pairs(&mut self, key: &str, lines: &[&str], sign: char) -> Built {
        self.nest(key, Kind::Map, &|this| {
            for (key, value) in lines.iter().filter_map(|line| line.split_once(sign)) {
                this.string(key);
                this.string(value.trim_ascii_start());
            }
            Ok(())
        })
    }

    /// A scalar that is read as YAML would read it.
    pub fn literal(&mut self, key: &str, value: &str) {
        self.word(key, value);
        self.builder.scalar(Kind::Plain, Span::within(self.text, value));
    }

    /// A target's kind, version and metadata, and then the `rest` of its fields.
    pub fn target(&mut self, kind: &str, object: &[Section], rest: &dyn Fn(&mut Self) -> Built) -> Built {
        let name = body(object, "Name").split('\n').next().unwrap_or_default().trim_ascii();
        let near = if name.is_empty() {
            object.iter().map(|section| section.title).find(|title| !title.is_empty()).unwrap_or(body(object, ""))
        } else {
            name
        };
        self.nest("", Kind::Map, &|this| {
            this.word("kind", near);
            this.word(kind, near);
            this.entry("apiVersion", body(object, "API Version"));
            this.nest("metadata", Kind::Map, &|this| {
                this.entry("name", name);
                this.entry("deletionTimestamp", body(&inner(object, "Metadata"), "Deletion Timestamp"));
                this.pairs("annotations", &lines(object, "Annotations"), ':')?;
                if has(object, "Labels") { this.pairs("labels", &lines(object, "Labels"), '=') } else { Ok(()) }
            })?;
            rest(this)
        })
    }

    /// `key=value:Effect`, where any part may be left out.
    pub fn taint_spec(&mut self, spec: &str) {
        let (pair, effect) = spec.split_once(':').unwrap_or((spec, ""));
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        for (name, part) in [("key", key), ("value", value), ("effect", effect)] {
            self.entry(name, part);
        }
    }

    /// The items of a list run together, each with its fields in alphabetical order. One that lacks either of the first
    /// two `fields` was cut in half, and is left out.
    pub fn records(&mut self, key: &str, sections: &[Section], fields: &[(&str, &str)]) -> Built {
        let is_whole = |record: &&[Section]| fields.iter().take(2).all(|(title, _)| has(record, title));
        let records: Vec<_> = sections.chunk_by(|field, next| field.title < next.title).filter(is_whole).collect();
        self.rows(key, records.len(), &|this, row| {
            for (title, key) in fields {
                this.entry(key, body(records.get(row).copied().unwrap_or_default(), title));
            }
        })
    }
}
