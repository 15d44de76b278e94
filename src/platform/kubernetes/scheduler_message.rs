//! The scheduler's message about a pod that fits no node, in each wording that it has had.

use super::blames::blame;
use super::names::{NODE, POD};
use crate::diagnostic::Ref;
use crate::model::SchedulerMessage;
use crate::position::{Site, Span};
use crate::read::MessageReader;
use crate::read::syntax::tree::{Kind, Node};
use crate::text::Text;

pub(super) const READER: MessageReader =
    MessageReader { in_text, in_object, event_sign: EVENT_REASON, sequel_sign: "reemption" };

const EVENT_REASON: &str = "FailedScheduling";
/// No pod has more conditions.
const CONDITIONS: usize = 32;

/// What follows the word `node` at the start of a message, up to its reasons.
const HEADS: &[&str] = &[
    "s are available:",
    "s are available that match all of the predicates:",
    "s are available that match all of the following predicates::",
    "s are available that match all of the following predicates:",
    " fit failure summary on nodes :",
];

fn in_object(object: Node, kind: &str, found: &mut Vec<SchedulerMessage>) -> bool {
    if !matches!(kind, "" | "Event" | POD) {
        return false;
    }
    let mut read = |holder: Node, pod: Option<Node>| {
        let Some(field) = holder.get("message").or(holder.get("note")) else { return false };
        let Some(message) = in_text(field.text(), Span::new(0, field.text().len())).pop() else { return false };
        let workload = pod.and_then(|pod| pod_named(pod.text_at("name"), pod.text_at("namespace")));
        found.push(SchedulerMessage { workload, site: Site { source: None, span: field.span() }, ..message });
        true
    };
    let list = Some(object).filter(|list| list.kind() == Kind::List);
    if let Some(conditions) = list.or_else(|| object.at("status.conditions")).or_else(|| object.get("conditions")) {
        for condition in conditions.children().take(CONDITIONS) {
            if condition.text_at("type") == "PodScheduled" {
                read(condition, object.get("metadata"));
            }
        }
        return false;
    }
    read(object, object.get("involvedObject").or(object.get("regarding"))) && object.get("status").is_none()
}

fn pod_named(name: &str, namespace: &str) -> Option<Ref> {
    Some(Ref { kind: POD.into(), name: Text::filled(name)?, namespace: Text::filled(namespace) })
}

fn in_text(text: &str, span: Span) -> Vec<SchedulerMessage> {
    let (part, mut found, mut context) = (span.of(text), Vec::new(), Context::default());
    let mut done = 0;
    for (at, word) in part.match_indices("node") {
        let Some((before, rest)) = part.get(..at).zip(part.get(at + word.len()..)).filter(|_| at >= done) else {
            continue;
        };
        let Some((start, total, reasons)) = head(before, rest) else { continue };
        let from = reasons.map_or(start, |reasons| part.len() - reasons.len());
        let (reasons, length) = split_reasons(part.get(from..).unwrap_or_default());
        let lead = context.advance(part, start);
        done = from + length;
        // These say why no pod was preempted, and why an autoscaler added no node.
        let is_aside = part.get(..start).is_some_and(|all| all.trim_ascii_end().ends_with("preemption:"));
        if is_aside || lead.contains("scale-up") || lead.starts_with('#') {
            continue;
        }
        let site = Site { source: None, span: Some(Span::new(span.start + start, span.start + done)) };
        let mut message = SchedulerMessage { target_kind: NODE, total, site, ..SchedulerMessage::default() };
        message.workload = context.pod(lead);
        reasons.iter().for_each(|reason| blame(reason, &mut message));
        if message.blames.is_empty() {
            blame("no reason is given", &mut message);
        }
        found.push(message);
    }
    found
}

/// If a message has the word `node` between `before` and `rest`: where it starts, its count of nodes, and the text
/// after its head, if it has one.
fn head<'t>(before: &str, rest: &'t str) -> Option<(usize, Option<usize>, Option<&'t str>)> {
    let reasons = HEADS.iter().find_map(|head| after(rest, head));
    let is_empty_cluster = after(rest, "s available to schedule pods").is_some();
    if reasons.is_none() && !is_empty_cluster && !rest.starts_with("(s)") {
        return None;
    }
    let before = before.trim_ascii_end();
    let start = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '/').len();
    let word = before.get(start..)?;
    let total = word.strip_prefix("0/").and_then(|total| total.parse().ok());
    // Counted reasons may have been copied without their head.
    (reasons.is_some() || is_empty_cluster || word.parse::<usize>().is_ok()).then_some((start, total, reasons))
}

/// The text after `phrase`, wherever its lines were broken.
fn after<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    phrase.chars().filter(|c| *c != ' ').try_fold(text, |rest, c| rest.trim_ascii_start().strip_prefix(c))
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
    let line = text.split('\n').next().unwrap_or_default().trim_ascii();
    let word = line.split(' ').next().unwrap_or_default();
    let is_key = word.ends_with(':') && !word.starts_with('{') && !(in_braces && line.contains('}'));
    let line = line.split(" preemption").next().unwrap_or_default();
    is_key
        || matches!(word, "" | "-" | "---" | "$")
        || ["Normal ", "Warning ", EVENT_REASON, "are available"].iter().any(|sign| line.contains(sign))
}

/// What the lines before a message say about its pod.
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
            let (indent, content) = (line.len() - line.trim_ascii_start().len(), line.trim_ascii());
            self.line = self.seen + at + 1;
            self.lists_namespaces |= content.starts_with("NAMESPACE ");
            match content.split_once(':') {
                _ if content.is_empty() || indent > *self.margin.get_or_insert(indent) => {}
                Some(("Name", name)) => (self.name, self.namespace) = (name.trim_ascii(), ""),
                Some(("Namespace", namespace)) => self.namespace = namespace.trim_ascii(),
                _ => {}
            }
        }
        self.seen = self.seen.max(end);
        let start = text.ceil_char_boundary(self.line.max(end.saturating_sub(LONGEST_REASON)));
        Span::new(start.min(end), end).of(text).trim_ascii_start()
    }

    /// A listing names the pod in the message's own line, and a description at its top.
    fn pod(&self, lead: &str) -> Option<Ref> {
        let mut words = lead.split_ascii_whitespace();
        let namespace = words.clone().next().filter(|_| self.lists_namespaces).unwrap_or_default();
        match words.find_map(|word| word.strip_prefix("pod/").or(word.strip_prefix("Pod/"))) {
            Some(name) => pod_named(name, namespace),
            // What has no namespace is no pod.
            None => pod_named(self.name, self.namespace).filter(|pod| pod.namespace.is_some()),
        }
    }
}
