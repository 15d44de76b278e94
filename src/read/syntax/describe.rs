//! `kubectl describe`, read into the tree that the object's YAML would give.

use super::Fault;
use super::builder::Builder;
use super::tree::Kind;
use crate::position::Span;

pub(crate) type Built = Result<(), Box<Fault>>;

/// A line at the margin, such as `Taints:`, and the deeper lines after it.
#[derive(Clone, Copy)]
pub(crate) struct Section<'a> {
    pub title: &'a str,
    /// From just after the colon.
    body: &'a str,
}

pub(crate) fn is_description(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let is_part = ["Spec:", "Status:", "Conditions:"].iter().any(|title| text.starts_with(title));
    let is_condition =
        |line: &str| ["Type:  ", "Type  "].iter().any(|start| line.trim_ascii_start().starts_with(start));
    text.strip_prefix("Name:").is_some_and(|rest| rest.starts_with([' ', '\t']))
        || (is_part && text.split('\n').any(is_condition))
}

/// `describe` builds the tree of one object from its sections.
pub(crate) fn read(builder: &mut Builder, span: Span, describe: &dyn Fn(&mut Describer, &[Section]) -> Built) {
    let text = builder.text();
    let sections = sections(span.of(text));
    for object in sections.chunk_by(|_, next| next.title != "Name") {
        builder.begin(span.start);
        match describe(&mut Describer { builder, text }, object) {
            Ok(()) => builder.finish(),
            Err(fault) => builder.sink.fault(&fault, fault.span),
        }
    }
}

/// A message with line breaks in it puts text at the margin, so only what looks like a title starts a section.
fn sections(block: &str) -> Vec<Section<'_>> {
    let indent = |line: &str| line.len() - line.trim_ascii_start().len();
    let is_title = |title: &str| {
        let is_word = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_uppercase())
                && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        title.split(' ').all(is_word)
    };
    let (mut sections, mut margin): (Vec<Section>, _) = (Vec::new(), None);
    for line in block.split('\n').filter(|line| !line.trim_ascii().is_empty()) {
        let at_margin = indent(line) == *margin.get_or_insert(indent(line));
        let in_status =
            sections.last().is_some_and(|last| last.title == "Status" && last.body.starts_with(['\r', '\n']));
        let is_next = |title| is_title(title) && (!in_status || matches!(title, "Events" | "Name"));
        match (line.trim_ascii_start().split_once(':'), sections.last_mut()) {
            (Some((title, body)), _) if at_margin && is_next(title) => sections.push(Section { title, body }),
            (_, Some(last)) => {
                last.body = Span::new(Span::within(block, last.body).start, Span::within(block, line).end).of(block)
            }
            _ => {}
        }
    }
    sections
}

/// The sections one level down.
pub(crate) fn inner<'a>(sections: &[Section<'a>], title: &str) -> Vec<Section<'a>> {
    self::sections(body(sections, title).split_once('\n').unwrap_or_default().1)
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
}

impl Describer<'_, '_> {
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

    pub fn pairs(&mut self, key: &str, lines: &[&str]) -> Built {
        self.nest(key, Kind::Map, &|this| {
            for (key, value) in lines.iter().filter_map(|line| line.split_once('=')) {
                this.string(key);
                this.string(value);
            }
            Ok(())
        })
    }

    /// A scalar that is read as YAML would read it.
    pub fn literal(&mut self, key: &str, value: &str) {
        self.word(key, value);
        self.builder.scalar(Kind::Plain, Span::within(self.text, value));
    }

    /// A target's kind, version, name and labels, and then the `rest` of its fields.
    pub fn target(&mut self, kind: &str, object: &[Section], rest: &dyn Fn(&mut Self) -> Built) -> Built {
        let name = body(object, "Name").trim_ascii();
        self.nest("", Kind::Map, &|this| {
            this.word("kind", name);
            this.word(kind, name);
            this.entry("apiVersion", body(object, "API Version"));
            this.nest("metadata", Kind::Map, &|this| {
                this.entry("name", name);
                this.pairs("labels", &lines(object, "Labels"))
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

    /// The items of a list run together, each with its fields in alphabetical order.
    pub fn records(&mut self, key: &str, sections: &[Section], fields: &[(&str, &str)]) -> Built {
        let records: Vec<_> = sections.chunk_by(|field, next| field.title < next.title).collect();
        self.rows(key, records.len(), &|this, row| {
            for (title, key) in fields {
                this.entry(key, body(records.get(row).copied().unwrap_or_default(), title));
            }
        })
    }
}
