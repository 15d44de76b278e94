//! Parsed objects as a run of tokens, which is how the JavaScript side sends them.
//!
//! A token's low three bits are one of the constants below. The rest is the number of a string.

use serde_json::Value;

use super::Fault;
use super::builder::Builder;
use super::tree::Kind;
use crate::diagnostic::Code;
use crate::position::Span;

/// A boolean, a number or null, as JSON writes it.
const LITERAL: u32 = 0;
const STRING: u32 = 1;
const MAP: u32 = 2;
const LIST: u32 = 3;
const CLOSE: u32 = 4;
/// A value that could not be sent. The string says where and why.
const UNREADABLE: u32 = 5;
/// The same, because of a limit.
const OVER_LIMIT: u32 = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Flattened {
    pub tokens: Vec<u32>,
    /// Every string, end to end.
    pub strings: String,
    /// Where each string ends in `strings`.
    pub ends: Vec<u32>,
}

impl Flattened {
    pub fn unreadable(reason: &str) -> Self {
        let mut objects = Self::default();
        objects.scalar(UNREADABLE, reason);
        objects
    }

    fn scalar(&mut self, tag: u32, text: &str) {
        self.tokens.push((self.ends.len() as u32) << 3 | tag);
        self.strings.push_str(text);
        self.ends.push(self.strings.len() as u32);
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::String(text) => self.scalar(STRING, text),
            Value::Array(items) => {
                self.tokens.push(LIST);
                items.iter().for_each(|item| self.value(item));
                self.tokens.push(CLOSE);
            }
            Value::Object(entries) => {
                self.tokens.push(MAP);
                for (key, value) in entries {
                    self.scalar(STRING, key);
                    self.value(value);
                }
                self.tokens.push(CLOSE);
            }
            literal => self.scalar(LITERAL, &literal.to_string()),
        }
    }
}

impl From<&Value> for Flattened {
    fn from(value: &Value) -> Self {
        let mut objects = Self::default();
        objects.value(value);
        objects
    }
}

/// Reads one value. A fault in an item of a list costs that item, and one elsewhere the document.
pub(crate) fn read(builder: &mut Builder, objects: &Flattened) {
    builder.begin(0);
    let mut tokens = objects.tokens.iter();
    let mut item = None;
    while let Some(&token) = tokens.next() {
        let is_inside = builder.depth() > if token == CLOSE { 3 } else { 2 };
        if is_inside && push_inside(builder, objects, token).is_some() {
            continue;
        }
        if builder.is_streaming() {
            item = (token != CLOSE).then(|| (builder.mark(), builder.depth()));
        }
        let mut depth = builder.depth();
        if let Err(fault) = push(builder, objects, token) {
            builder.sink.fault(&fault, Span::default());
            let Some((before, list_depth)) = item else { return };
            depth += usize::from(token == MAP || token == LIST);
            while depth > list_depth {
                match tokens.next() {
                    Some(&(MAP | LIST)) => depth += 1,
                    Some(&CLOSE) | None => depth -= 1,
                    Some(_) => {}
                }
            }
            builder.go_back(before);
        } else if let Some((before, _)) = item.filter(|_| builder.is_streaming()) {
            builder.hand_over(before);
        }
    }
    builder.finish();
}

/// The commonest tokens deep inside an item, where they can neither end it nor be at fault.
#[inline(always)]
fn push_inside(builder: &mut Builder, objects: &Flattened, token: u32) -> Option<()> {
    match token & 7 {
        STRING => builder.scalar(Kind::String, span_of(objects, token)),
        MAP => builder.open_map(0)?,
        CLOSE => builder.close_map(0)?,
        _ => return None,
    }
    Some(())
}

#[inline(always)]
fn span_of(objects: &Flattened, token: u32) -> Span {
    match objects.ends.get(..(token >> 3) as usize + 1) {
        Some(&[.., start, end]) => Span::new(start as usize, end as usize),
        Some(&[end]) => Span::new(0, end as usize),
        _ => Span::at(0),
    }
}

#[inline(always)]
fn push(builder: &mut Builder, objects: &Flattened, token: u32) -> Result<(), Box<Fault>> {
    let span = span_of(objects, token);
    match token & 7 {
        LITERAL => builder.scalar(Kind::Plain, span),
        STRING => builder.scalar(Kind::String, span),
        MAP => builder.open(Kind::Map, 0)?,
        LIST => builder.open(Kind::List, 0)?,
        CLOSE => builder.close(0)?,
        tag @ (UNREADABLE | OVER_LIMIT) => {
            let code = if tag == UNREADABLE { Code::UnreadableObject } else { Code::LimitExceeded };
            return Err(Fault::new(code, span, format_args!("{}", span.of(&objects.strings))));
        }
        _ => {}
    }
    Ok(())
}
