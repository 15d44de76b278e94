//! Takes apart a scheduler's message about a workload that fits no target, by the words that its platform lists.

use super::events::{EventKind, in_line, message_in};
use super::syntax::describe::indent_of;
use super::syntax::tree::{Kind, Node};
use crate::diagnostic::Ref;
use crate::model::{KnownEvent, Message, SchedulerMessage};
use crate::position::{Site, Span};
use crate::text::Text;

/// The words of a platform's scheduler.
pub(crate) struct MessageReader {
    pub target_kind: &'static str,
    /// What it calls a target.
    pub noun: &'static str,
    /// What follows the noun at the start of a message, up to its reasons.
    pub heads: &'static [&'static str],
    /// The kinds that it places, the usual one first.
    pub kinds: &'static [&'static str],
    /// The kind that a description with such an event is of, if only one can be.
    pub described: Option<&'static str>,
    /// The type of the condition that holds its message.
    pub condition: &'static str,
    /// Adds one reason.
    pub blame: fn(&str, &mut SchedulerMessage),
    /// A line with this word starts an event, however it is indented.
    pub event_sign: &'static str,
    /// A line with this word goes on with an event, whatever it starts with.
    pub sequel_sign: &'static str,
    /// What else its platform says.
    pub events: &'static [EventKind],
}

impl MessageReader {
    pub(super) fn events_in(&self, line: &str, site: Site) -> Vec<Message> {
        let mut found =
            in_line(self.events, &[self.described.unwrap_or(self.target_kind), self.target_kind], line, site);
        found.extend(found.is_empty().then(|| self.uncounted(line, site)).flatten());
        found
    }

    /// The scheduler's own event, in a wording that counts no targets. All its message is then one reason.
    fn uncounted(&self, line: &str, site: Site) -> Option<Message> {
        let (_, rest) = line.split_once(self.event_sign).filter(|(before, _)| before.contains("Warning"))?;
        let reason = message_in(rest.split_once("-scheduler").map_or(rest, |(_, message)| message));
        // The start of a wording that goes on in the next line is left to be read with that.
        let is_start = reason.contains(self.noun) || reason.starts_with("failed to fit");
        let is_whole = reason.starts_with(char::is_alphabetic) && reason.split(' ').count() > 3 && !is_start;
        (is_whole && of_scheduler(self, line, Span::new(0, line.len())).is_empty()).then(|| {
            let mut message = SchedulerMessage { target_kind: self.target_kind, site, ..SchedulerMessage::default() };
            (self.blame)(&reason, &mut message);
            Message::Scheduler(SchedulerMessage { text: reason, ..message })
        })
    }
}

/// No workload has more conditions.
const CONDITIONS: usize = 32;

/// Says whether the object is an event, and so holds nothing else.
pub(super) fn in_object(reader: &MessageReader, object: Node, kind: &str, found: &mut Vec<Message>) -> bool {
    if !matches!(kind, "" | "Event") && !reader.kinds.contains(&kind) {
        return false;
    }
    let mut read = |holder: Node, about: Option<Node>| {
        let Some(field) = holder.get("message").or(holder.get("note")) else { return false };
        let Some(message) = of_scheduler(reader, field.text(), Span::new(0, field.text().len())).pop() else {
            return false;
        };
        let workload = about.and_then(|about| {
            let kind = Some(about.text_at("kind")).filter(|own| !own.is_empty()).unwrap_or(kind);
            let kind = reader.kinds.iter().find(|known| **known == kind || matches!(kind, "" | "Event"))?;
            named(kind, about.text_at("name"), about.text_at("namespace"))
        });
        found.push(Message::Scheduler(SchedulerMessage {
            workload,
            site: Site { source: None, span: field.span() },
            ..message
        }));
        true
    };
    let list = Some(object).filter(|list| list.kind() == Kind::List);
    if let Some(conditions) = list.or_else(|| object.at("status.conditions")).or_else(|| object.get("conditions")) {
        for condition in conditions.children().take(CONDITIONS) {
            if condition.text_at("type") == reader.condition {
                read(condition, object.get("metadata"));
            }
        }
    } else if read(object, object.get("involvedObject").or(object.get("regarding"))) {
        return object.get("status").is_none();
    }
    let (holder, about) = match object.get("status") {
        Some(status) => (status, object.get("metadata")),
        None => (object, object.get("involvedObject").or(object.get("regarding"))),
    };
    event_in_object(reader, holder, about.map(|about| (kind, about)), found).is_some() && object.get("status").is_none()
}

/// `holder` has a reason and a message. `about` has the name of an object, and may have another kind than the given.
fn event_in_object(
    reader: &MessageReader,
    holder: Node,
    about: Option<(&str, Node)>,
    found: &mut Vec<Message>,
) -> Option<()> {
    let said = ["message", "note", "msg", "error"].into_iter().filter_map(|key| holder.get(key));
    let field = said.clone().next()?;
    let object = about.and_then(|(kind, about)| {
        named(about.get("kind").map_or(kind, Node::text), about.text_at("name"), about.text_at("namespace"))
    });
    let words: Vec<_> = said.flat_map(|own| own.text().split_whitespace()).collect();
    let line = format!("{}  {}  {}", holder.text_at("type"), holder.text_at("reason"), words.join(" "));
    let events = reader.events_in(&line, Site { source: None, span: field.span() });
    events.first()?;
    found.extend(events.into_iter().map(|own| about_object(own, &object)));
    Some(())
}

fn about_object(message: Message, known: &Option<Ref>) -> Message {
    match message {
        Message::Event(own) => Message::Event(KnownEvent { object: known.clone().or(own.object.clone()), ..own }),
        Message::Scheduler(own) => Message::Scheduler(SchedulerMessage { workload: known.clone(), ..own }),
        other => other,
    }
}

fn named(kind: &str, name: &str, namespace: &str) -> Option<Ref> {
    Some(Ref { kind: kind.into(), name: Text::filled(name)?, namespace: Text::filled(namespace) })
}

/// In the order of the text.
pub(super) fn in_text(reader: &MessageReader, text: &str, span: Span) -> Vec<Message> {
    let (part, mut context) = (span.of(text), Context::default());
    let mut found: Vec<_> = of_scheduler(reader, text, span).into_iter().map(Message::Scheduler).collect();
    for line in part.lines().map(str::trim).filter(|line| !reader.events.is_empty() && may_be_event(line)) {
        for event in reader.events_in(line, Site { source: None, span: Some(Span::within(text, line)) }) {
            let lead = context.advance(part, Span::within(part, line).end);
            found.push(about_object(event, &context.workload(reader, lead)));
        }
    }
    found.sort_by_key(|own| own.site().span.map(|span| span.start));
    found
}

/// Most lines of a description are a key and a value.
fn may_be_event(line: &str) -> bool {
    let key = line.split_whitespace().next().and_then(|word| word.strip_suffix(':'));
    let is_telling = |key: &str| ["message", "error", "warning"].iter().any(|own| own.eq_ignore_ascii_case(key));
    !line.starts_with('#') && key.is_none_or(is_telling)
}

fn of_scheduler(reader: &MessageReader, text: &str, span: Span) -> Vec<SchedulerMessage> {
    let (part, mut found, mut context) = (span.of(text), Vec::new(), Context::default());
    let mut done = 0;
    for (at, word) in part.match_indices(reader.noun) {
        let Some((before, rest)) = part.get(..at).zip(part.get(at + word.len()..)).filter(|_| at >= done) else {
            continue;
        };
        let Some((start, total, reasons)) = head(reader, before, rest) else { continue };
        let from = reasons.map_or(start, |reasons| part.len() - reasons.len());
        let (reasons, length) = split_reasons(part.get(from..).unwrap_or_default());
        let lead = context.advance(part, start);
        done = from + length;
        // These say why no pod was preempted, and why an autoscaler added no node.
        let is_aside = part.get(..start).is_some_and(|all| all.trim_end().ends_with("preemption:"));
        if is_aside || lead.contains("scale-up") || lead.starts_with('#') {
            continue;
        }
        let site = Site { source: None, span: Some(Span::new(span.start + start, span.start + done)) };
        let mut message =
            SchedulerMessage { target_kind: reader.target_kind, total, site, ..SchedulerMessage::default() };
        message.text = Span::new(start, done).of(part).into();
        message.workload = context.workload(reader, lead);
        reasons.iter().for_each(|reason| (reader.blame)(reason, &mut message));
        if message.blames.is_empty() {
            (reader.blame)("no reason is given", &mut message);
        }
        found.push(message);
    }
    found
}

/// If a message has the reader's noun between `before` and `rest`: where it starts, its count of targets, and the text
/// after its head, if it has one.
fn head<'t>(reader: &MessageReader, before: &str, rest: &'t str) -> Option<(usize, Option<usize>, Option<&'t str>)> {
    let reasons = reader.heads.iter().find_map(|head| after(rest, head));
    let is_empty_cluster = after(rest, "s available to schedule pods").is_some();
    let is_reason = || ["(s) had", "(s) did", "(s) were", "(s) is"].iter().any(|start| after(rest, start).is_some());
    if reasons.is_none() && !is_empty_cluster && !is_reason() {
        return None;
    }
    let before = before.trim_end();
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '/').len();
    let word = before.get(start..)?;
    let total = word.strip_prefix("0/").and_then(|total| total.parse().ok());
    // Counted reasons may have been copied without their head.
    (reasons.is_some() || is_empty_cluster || word.parse::<usize>().is_ok()).then_some((start, total, reasons))
}

/// The text after `phrase`, wherever its lines were broken and whichever spaces a chat tool put in.
fn after<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    phrase.chars().filter(|c| *c != ' ').try_fold(text, |rest, c| rest.trim_start().strip_prefix(c))
}

/// Each reason on one line and unquoted, and the length of their text. A full stop or a closing quote ends them, as
/// does a line that starts something else.
fn split_reasons(text: &str) -> (Vec<String>, usize) {
    let (mut reasons, mut reason, mut in_braces, mut length) = (Vec::new(), String::new(), false, 0);
    for (at, character) in text.char_indices() {
        let rest = text.get(at + character.len_utf8()..).unwrap_or_default();
        let is_word_end = !rest.starts_with(|next: char| next.is_alphanumeric());
        match character {
            '.' if is_word_end && !in_braces => break,
            '"' | '`' if is_word_end && reason.matches('"').count() % 2 == 0 => break,
            '\n' if starts_afresh(rest, in_braces) => break,
            ',' if !in_braces && after(rest, "that the").is_none() => reasons.push(std::mem::take(&mut reason)),
            '\'' | '’' if is_word_end => {}
            '\\' | '>' | '│' => {}
            _ if !character.is_whitespace() => {
                in_braces = character == '{' || (in_braces && character != '}');
                reason.push(character);
            }
            _ if reason.is_empty() || reason.ends_with(' ') => continue,
            _ => {
                reason.push(' ');
                continue;
            }
        }
        length = text.len() - rest.len();
        if reason.len() > LONGEST_REASON {
            break;
        }
    }
    reasons.push(reason);
    (reasons, length)
}

/// A taint's key and value take up to 380 bytes.
const LONGEST_REASON: usize = 500;

fn starts_afresh(text: &str, in_braces: bool) -> bool {
    let line = text.split('\n').next().unwrap_or_default().trim();
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_key = word.ends_with(':') && !word.starts_with('{') && !(in_braces && line.contains('}'));
    let line = line.split("preemption").next().unwrap_or_default().replace(char::is_whitespace, " ");
    is_key
        || matches!(word, "" | "-" | "---" | "$")
        || ["Normal ", "Warning ", "FailedScheduling", "are available"].iter().any(|sign| line.contains(sign))
}

/// What the lines before a message say about its workload.
#[derive(Default)]
struct Context<'t> {
    /// The start of the line in hand.
    line: usize,
    /// How far the search for line ends has come.
    seen: usize,
    margin: Option<usize>,
    name: &'t str,
    namespace: &'t str,
    /// The first column of a listing is the namespace.
    lists_namespaces: bool,
}

impl<'t> Context<'t> {
    /// Reads on to `end`, and gives what its line has just before it.
    fn advance(&mut self, text: &'t str, end: usize) -> &'t str {
        for (at, _) in Span::new(self.seen.min(end), end).of(text).match_indices('\n') {
            let line = Span::new(self.line, self.seen + at).of(text);
            let (indent, content) = (indent_of(line), line.trim());
            self.line = self.seen + at + 1;
            self.lists_namespaces |= content.split_whitespace().next() == Some("NAMESPACE");
            match content.find(':').and_then(|colon| content.split_at_checked(colon + 1)) {
                _ if content.is_empty() || indent > *self.margin.get_or_insert(indent) => {}
                Some(("Name:", name)) => (self.name, self.namespace) = (name.trim(), ""),
                Some(("Namespace:", namespace)) => self.namespace = namespace.trim(),
                _ => {}
            }
        }
        self.seen = self.seen.max(end);
        let start = text.ceil_char_boundary(self.line.max(end.saturating_sub(LONGEST_REASON)));
        Span::new(start.min(end), end).of(text).trim_start()
    }

    /// A listing names the workload in the message's own line, and a description at its top.
    fn workload(&self, reader: &MessageReader, lead: &str) -> Option<Ref> {
        let mut words = lead.split_whitespace();
        let namespace = words.clone().next().filter(|_| self.lists_namespaces).unwrap_or_default();
        let listed = words.find_map(|word| {
            let (kind, name) = word.split_once('/')?;
            named(reader.kinds.iter().find(|known| known.eq_ignore_ascii_case(kind))?, name, namespace)
        });
        listed.or_else(|| named(reader.described?, self.name, self.namespace).filter(|id| id.namespace.is_some()))
    }
}
