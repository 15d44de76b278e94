//! Finds a scheduler's messages and known events in text that is no YAML, and takes the events that hold them out of the documents.

use super::message_text::{MessageReader, in_text};
use super::syntax::builder::Sink;
use super::syntax::describe::indent_of;
use crate::model::Message;
use crate::position::{Site, Span};

/// A document's last line is looked for in this many bytes.
const TAIL: usize = 1000;

/// Goes through one text, document by document.
pub(super) struct Listener<'l> {
    text: &'l str,
    readers: &'l [&'static MessageReader],
    /// The end of the last document.
    done: usize,
}

impl<'l> Listener<'l> {
    pub fn new(text: &'l str, readers: &'l [&'static MessageReader]) -> Self {
        Self { text, readers, done: 0 }
    }

    /// Searches what lies between the last document and `end`, such as the prose around a code fence.
    pub fn pass(&mut self, end: usize, sink: &mut dyn Sink) {
        for reader in self.readers {
            for message in in_text(reader, self.text, Span::new(self.done.min(end), end)) {
                sink.message(message);
            }
        }
    }

    pub fn skip(&mut self, aside: Span, sink: &mut dyn Sink) {
        self.pass(aside.start, sink);
        self.done = aside.end;
    }

    pub fn knows(&self, line: Span) -> bool {
        self.readers.iter().any(|reader| !reader.events_in(line.of(self.text), Site::default()).is_empty())
    }

    /// The parts of a document that are no events. Plain YAML is not searched, as its objects are.
    pub fn sift(&mut self, document: Span, sink: &mut dyn Sink) -> Vec<Span> {
        self.pass(document.start, sink);
        self.done = document.end;
        let content = document.of(self.text).trim_ascii();
        let tail = content.get(content.ceil_char_boundary(content.len().saturating_sub(TAIL))..).unwrap_or_default();
        let is_plain = is_data(content)
            && !is_title(content)
            && !is_event_field(content)
            && tail.rsplit_once('\n').is_none_or(|(_, last)| is_data(last.trim_ascii_start()));
        for reader in self.readers.iter().filter(|_| !is_plain) {
            let messages = in_text(reader, self.text, document);
            if !messages.is_empty() {
                return self.cut_events(document, reader, messages, sink);
            }
        }
        vec![document]
    }

    /// Events are a run of lines that are no data, with a message among them. A description keeps its own.
    fn cut_events(
        &self,
        document: Span,
        reader: &MessageReader,
        messages: Vec<Message>,
        sink: &mut dyn Sink,
    ) -> Vec<Span> {
        let (mut messages, margin) = (messages.into_iter().peekable(), indent_of(document.of(self.text)));
        let (mut parts, mut start, mut message_end) = (Vec::new(), document.start, 0);
        // Where the run in hand starts, and whether it has a message.
        let (mut run, mut is_events, mut is_described) = (None, false, false);
        for line in document.of(self.text).split_inclusive('\n') {
            let (span, content) = (Span::within(self.text, line), line.trim_ascii());
            let goes_on = run.is_some() && (span.start < message_end || content.contains(reader.sequel_sign));
            let is_lone_field = run.unwrap_or(span.start) == document.start && is_event_field(content);
            if is_data(content) && !goes_on && !is_lone_field {
                if let Some(first) = run.take().filter(|_| std::mem::take(&mut is_events)) {
                    parts.push(Span::new(start, first));
                    start = span.start;
                }
                is_described |= is_title(content);
            } else if !is_described
                && !content.is_empty()
                && (indent_of(line) <= margin || content.contains(reader.event_sign))
            {
                run.get_or_insert(span.start);
            }
            while let Some(message) = messages.next_if(|next| next.site().span.is_none_or(|at| at.start < span.end)) {
                let end = message.site().span.map_or(0, |at| at.end);
                if (run.is_some() || is_described) && sink.message(message) && run.is_some() {
                    (is_events, message_end) = (true, end);
                }
            }
        }
        parts.push(Span::new(start, run.filter(|_| is_events).unwrap_or(document.end)));
        parts.retain(|part| !part.of(self.text).trim_ascii().is_empty());
        parts
    }
}

/// Whether text starts as YAML, JSON or a section of a description does. `Events:` and kubectl's `error:` do not count.
fn is_data(text: &str) -> bool {
    // Minified JSON is one long word.
    if text.starts_with(['{', '}', ']']) || text.starts_with("[{") {
        return true;
    }
    let word = text.split([' ', '\t', '\r', '\n', ',']).next().unwrap_or_default();
    matches!(word, "-" | "[") || (word.ends_with(':') && !matches!(word, "Events:" | "error:"))
}

/// Such a field may have been copied by itself.
fn is_event_field(text: &str) -> bool {
    ["message:", "Message:", "\"message\":", "reason:", "Reason:"].iter().any(|key| text.starts_with(key))
}

fn is_title(data: &str) -> bool {
    data.starts_with(|first: char| first.is_ascii_uppercase())
}
