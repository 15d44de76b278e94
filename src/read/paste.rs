//! Cuts a paste into documents, leaving out what a terminal or a chat put around them. No text moves, so positions
//! stay true.

use super::syntax::builder::Flaw;
use super::syntax::{describe, scan};
use super::{dots, dumps};
use crate::position::Span;

pub(super) enum Piece {
    /// From the start of its first line of content.
    Document(Span),
    ServerError(Span),
    /// The first line of a command that edits a target.
    Command(Span),
    Flaw(Flaw, Span),
    /// Logs or notes, which are not even searched for events.
    Aside(Span),
}

const COMMANDS: &[&str] = &["k ", "oc ", "helm ", "kustomize ", "cat ", "sudo ", "curl ", "export "];
const PROMPTS: &[&str] = &["$", "%", "❯", "➜", "λ ", "PS ", "C:\\"];
const SERVER_ERRORS: &[&str] =
    &["Error from server", "The connection to the server", "Unable to connect to the server", "error: ", "Error: "];
const NOTICES: &[&str] = &[
    "Warning: ",
    "WARNING: ",
    "No resources found",
    "(END)",
    "Cluster info dumped to ",
    "Release \"",
    "level=DEBUG ",
    "Pulled: ",
    "Digest: sha256:",
];
/// How kubectl ends the line that it prints for each object that it wrote.
const RECEIPTS: &[&str] = &[
    " created",
    " configured",
    " unchanged",
    " serverside-applied",
    " tainted",
    " untainted",
    " modified",
    " labeled",
    " cordoned",
    " already cordoned",
    " uncordoned",
    " evicted",
    " deleted",
];
/// The commands that change a target's taints, or what selects it.
const EDITS: &[&str] = &[" taint ", " cordon ", " uncordon ", " drain ", " label no", " label cluster"];
/// What tells a document from the prose around a code fence.
const DOCUMENT_SIGNS: &[&str] = &[
    "apiVersion:",
    "kind:",
    "status:",
    "conditions:",
    "- ",
    "{",
    "[{",
    "Name: ",
    "NAME ",
    "Taints:",
    "Tolerations:",
    "Conditions:",
];
const EXCERPT_SIGNS: &[&str] = &["taints:", "tolerations:", "nodeSelector:", "affinity:", "placement:", "spec:"];

struct Cutter<'a> {
    text: &'a str,
    /// Each with whether it lay inside a code fence.
    pieces: Vec<(Piece, bool)>,
    /// The start and the indentation of the document in hand.
    document: Option<(usize, usize)>,
    /// The word that ends a here-document.
    terminator: &'a str,
    /// The last line was a command that ended in a backslash.
    continued: bool,
    fences: usize,
    /// The document in hand has shown itself to be YAML or JSON.
    is_data: bool,
    /// Where the last `Aside` ends.
    aside_end: usize,
    /// Helm's header has been passed, and its notes have not.
    in_release: bool,
}

pub(super) fn cut(text: &str) -> Vec<Piece> {
    let bytes = text.as_bytes();
    let mut cutter = Cutter {
        text,
        pieces: Vec::new(),
        document: None,
        terminator: "EOF",
        continued: false,
        fences: 0,
        is_data: false,
        aside_end: 0,
        in_release: false,
    };
    let mut start = 0;
    while start < bytes.len() {
        let end = scan::line_end(bytes, start);
        cutter.line(Span::new(start, end));
        start = if matches!(cutter.document, Some((_, 0))) { next_line_of_note(bytes, end) } else { end + 1 };
        start = start.max(cutter.aside_end);
    }
    cutter.end_document(text.len());
    let is_prose = |span: Span| {
        let mut lines = span.of(text).split('\n').map(str::trim_ascii_start);
        let is_field = |line: &str| ["type: ", "key: ", "effect: ", "operator: "].iter().any(|key| line.contains(key));
        let is_sign = |line: &str| starts_with_any(line, DOCUMENT_SIGNS) && (!line.starts_with('-') || is_field(line));
        !lines.any(|line| is_sign(line) || starts_with_any(line, EXCERPT_SIGNS))
    };
    let mut pieces = Vec::new();
    for (piece, fenced) in cutter.pieces {
        if !matches!(piece, Piece::Document(span) if cutter.fences > 0 && !fenced && is_prose(span)) {
            pieces.push(piece);
        }
    }
    pieces
}

/// The start of the next line after `end` that is at the margin, or may be one of dots.
fn next_line_of_note(bytes: &[u8], end: usize) -> usize {
    let stop = scan::unindented_line_or_dots(bytes, end);
    let line_feed = bytes.get(end..=stop).and_then(|passed| passed.iter().rposition(|&byte| byte == b'\n'));
    1 + line_feed.map_or(stop, |at| end + at)
}

impl<'a> Cutter<'a> {
    fn line(&mut self, span: Span) {
        if let Some(dots) = dots::as_value(span.of(self.text)) {
            let before = Span::new(self.document.map_or(span.start, |(start, _)| start), span.start).of(self.text);
            if !dots::is_in_string(before, describe::indent_of(span.of(self.text))) {
                self.flaw(Flaw::Dots, dots);
            }
        }
        // What nearly every line at the margin of a document is.
        let start = self.text.as_bytes().get(span.start..).filter(|_| matches!(self.document, Some((_, 0))));
        if let Some(start) = start
            && ["- ", "kind: ", "metadata:", "spec:", "status:"].iter().any(|key| start.starts_with(key.as_bytes()))
            && !start.starts_with(b"- ..")
            && !start.starts_with(b"kind: List")
        {
            self.is_data = true;
            return;
        }
        // Files that are joined together each bring their byte order mark.
        let whole = span.of(self.text).trim_start_matches('\u{feff}');
        let line = whole.trim_ascii();
        let indent = describe::indent_of(whole);
        if dots::is_dots(line) {
            return self.dots(span, line, indent);
        } else if line.is_empty() || self.document.is_some_and(|(_, margin)| indent > margin) {
            return;
        }
        if has_return(line) {
            // To YAML these are several lines, so they cannot be left out as one comment or prompt.
            self.flaw(Flaw::BareReturns, line);
            self.content(whole, indent);
        } else if let Some(aside) = dumps::aside(self.text, line, &mut self.in_release, self.fences % 2 == 1) {
            self.end_document(span.start);
            aside.flaw.into_iter().for_each(|flaw| self.flaw(flaw, line));
            self.pieces.push((Piece::Aside(Span::new(span.start, aside.end)), true));
            self.aside_end = aside.end;
        } else if std::mem::take(&mut self.continued) || is_command(line) {
            self.end_document(span.start);
            self.command(line);
        } else if let Some(rest) =
            line.strip_prefix("---").filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '#']))
        {
            self.end_document(span.start);
            self.content(rest.trim_ascii_start(), 0);
        } else if let Some(rest) = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~")) {
            self.end_document(span.start);
            self.fences += 1;
            self.content(if rest.contains([':', '{']) { rest } else { "" }, 0);
        } else if let Some(command) = quoted_edit(line).filter(|_| !self.is_data || line.starts_with('`')) {
            self.end_document(span.start);
            self.command(command);
        } else if self.is_out_of_place(line, indent) {
            self.end_document(span.start);
            self.content(whole, indent);
        } else if line == "null" && self.is_among_json(span) {
            self.end_document(span.start);
            self.flaw(Flaw::Null, line);
        } else if line == self.terminator || is_notice(line) || (line == "--" && self.is_data) {
            self.end_document(span.start);
        } else if is_server_error(line) && (self.document.is_none() || !line.starts_with("error")) {
            self.end_document(span.start);
            self.pieces.push((Piece::ServerError(Span::within(self.text, line)), true));
        } else if !line.starts_with('#') {
            self.content(whole, indent);
        }
    }

    fn is_among_json(&self, line: Span) -> bool {
        let (before, after) = (Span::new(0, line.start), Span::new(line.end, self.text.len()));
        before.of(self.text).trim_ascii_end().ends_with([']', '}'])
            || starts_with_any(after.of(self.text).trim_ascii_start(), &["[", "{", "null"])
    }

    fn flaw(&mut self, flaw: Flaw, line: &str) {
        self.pieces.push((Piece::Flaw(flaw, Span::within(self.text, line)), true));
    }

    /// Whether the line cannot belong to the document in hand: it is the next item or the end of a List whose start
    /// was not copied, `kubectl describe` after YAML, or more output that was appended.
    fn is_out_of_place(&mut self, line: &str, indent: usize) -> bool {
        let Some((start, margin)) = self.document else { return false };
        let document = self.text.get(start..).unwrap_or_default();
        let is_item = |line: &str| line.starts_with("- apiVersion:");
        if line == "kind: List" && is_item(document.get(margin..).unwrap_or_default()) {
            self.flaw(Flaw::NoListStart, document.get(margin..=margin).unwrap_or(line));
            return true;
        }
        let (before, rest) = document.split_at_checked(Span::within(document, line).start).unwrap_or_default();
        dumps::is_appended(before, rest)
            || (indent < margin && (line == "kind: List" || is_item(line)))
            || (self.is_data && describe::is_heading(line))
    }

    fn dots(&mut self, span: Span, line: &str, indent: usize) {
        let Some((start, margin)) = self.document else { return self.flaw(Flaw::QuietDots, line) };
        let document = Span::new(start, span.start).of(self.text);
        if indent > margin && dots::is_in_string(document, indent) {
            return;
        } else if line.starts_with('#') || !self.is_data {
            return self.flaw(Flaw::QuietDots, line);
        }
        let mut later = self.text.get(span.end..).unwrap_or_default().split('\n');
        let next = later.find(|line| !matches!(line.trim_ascii().as_bytes(), [] | [b'#', ..])).unwrap_or_default();
        let (is_marker, opening) = (line == "..." && indent == margin, dots::next_opening(document, margin, next));
        if is_marker && matches!(opening, Some("apiVersion:" | "kind:")) {
            self.flaw(Flaw::DocumentEnd, line);
        } else if !is_marker || !starts_with_any(next.trim_ascii(), &["---", "%YAML"]) {
            self.flaw(if is_marker && next.is_empty() { Flaw::QuietDots } else { Flaw::Dots }, line);
            if opening.is_none() {
                return;
            }
        }
        self.end_document(span.start);
    }

    fn content(&mut self, line: &str, indent: usize) {
        if !line.is_empty() && (!line.starts_with('#') || has_return(line.trim_ascii_end())) {
            self.document.get_or_insert((Span::within(self.text, line).start, indent));
            self.is_data |= describe::opens_data(line.trim_ascii_start()) || describe::is_yaml_key(line);
        }
    }

    fn command(&mut self, line: &'a str) {
        if EDITS.iter().any(|verb| line.contains(verb)) && !line.contains("grep ") {
            self.pieces.push((Piece::Command(Span::within(self.text, line)), true));
        }
        self.continued = line.ends_with('\\');
        if let Some(marker) = line.as_bytes().windows(2).position(|pair| pair == b"<<") {
            let words = line.get(marker..).unwrap_or_default().split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            self.terminator = words.into_iter().find(|word| !word.is_empty()).unwrap_or("EOF");
        }
    }

    fn end_document(&mut self, end: usize) {
        let Some((start, _)) = self.document.take() else { return };
        let (document, fenced) = (Span::new(start, end).of(self.text), self.fences % 2 == 1);
        let unfenced = document.trim_ascii_end().strip_suffix("```").filter(|_| fenced);
        self.pieces.push((Piece::Document(Span::within(self.text, unfenced.unwrap_or(document))), fenced));
        self.is_data = false;
    }
}

/// A line of minified JSON is the whole input, so this is a search at full speed.
fn has_return(line: &str) -> bool {
    let mut at = scan::odd_control(line.as_bytes(), 0);
    while line.as_bytes().get(at).is_some_and(|&byte| byte != b'\r') {
        at = scan::odd_control(line.as_bytes(), at + 1);
    }
    at < line.len()
}

/// A command in backticks, as in a line of prose, that edits a target.
fn quoted_edit(line: &str) -> Option<&str> {
    let mut quoted = line.split('`').skip(1).step_by(2).filter(|_| !line.starts_with(['#', '{', '[']));
    quoted.find(|own| is_command(own) && EDITS.iter().any(|verb| own.contains(verb)))
}

pub(super) fn is_server_error(line: &str) -> bool {
    starts_with_any(line, SERVER_ERRORS)
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}

/// Each platform has its own `kubectl`, whose name ends likewise.
fn starts_with_command(line: &str) -> bool {
    let is_client = |(word, _): (&str, _)| word.ends_with("ctl") && word.bytes().all(|byte| byte.is_ascii_lowercase());
    starts_with_any(line, COMMANDS) || line.split_once(' ').is_some_and(is_client)
}

/// A shell prompt or a command. It is judged by what comes before anything that would make the line YAML or JSON.
pub(super) fn is_command(line: &str) -> bool {
    let bytes = line.as_bytes();
    let is_data =
        |at: usize| matches!(bytes.get(at..), Some([b'"' | b'\'' | b'{', ..] | [b':'] | [b':', b' ' | b'\t', ..]));
    let head = bytes.get(..(0..bytes.len()).find(|&at| is_data(at)).unwrap_or(bytes.len())).unwrap_or_default();
    let is_key = head.len() < bytes.len() && !head.contains(&b' ');
    let names_host = head.contains(&b'@') && head.iter().any(|byte| b"$#%>".contains(byte));
    !is_key
        && !matches!(bytes, [b'#' | b'-' | b'}' | b']', ..])
        && (starts_with_command(line)
            || starts_with_any(line, PROMPTS)
            || names_host
            || head.ends_with(b"$")
            || head.windows(2).any(|pair| pair == b"$ ")
            || line == ">"
            || line.strip_prefix("> ").is_some_and(starts_with_command)
            || head.windows(9).any(|word| word == b" kubectl "))
}

/// What kubectl prints beside its output: a warning, `node/a created`, or a log line such as `W0302 08:00:00.000 ...`.
fn is_notice(line: &str) -> bool {
    let line = line.trim_end_matches(" (server dry run)").trim_end_matches(" (dry run)");
    let is_object =
        |word: &str| (word.contains('/') && !word.as_bytes().contains(&b' ')) || word.starts_with("node \"");
    starts_with_any(line, NOTICES)
        || RECEIPTS.iter().filter_map(|receipt| line.strip_suffix(receipt)).any(is_object)
        || matches!(line.as_bytes(), [b'I' | b'W' | b'E', b'0' | b'1', _, _, _, b' ', _, _, b':', ..])
        || line.split_once(" [debug] ").is_some_and(|(before, _)| before.contains(".go:"))
}
