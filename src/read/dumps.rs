//! What kubectl and Helm print between their objects: the logs of `kubectl cluster-info dump`, and the header and the
//! notes of a release.

use super::syntax::builder::Flaw;
use crate::position::Span;

/// Text that is left out, from a line's start to the start of another.
pub(super) struct Aside {
    pub end: usize,
    pub flaw: Option<Flaw>,
}

/// The lines from `start` on, each without its indentation, and with the text that starts at it.
fn lines(text: &str, start: usize) -> impl Iterator<Item = (&str, &str)> {
    let rest = text.get(start..).unwrap_or_default();
    rest.split_inclusive('\n')
        .map(|line| (line.trim_ascii(), text.get(Span::within(text, line).start..).unwrap_or_default()))
}

fn starts_with_lines(text: &str, starts: [&str; 2]) -> bool {
    let mut lines = text.split('\n').map(str::trim_ascii);
    starts.iter().all(|start| lines.next().is_some_and(|line| line.starts_with(start)))
}

fn is_release(rest: &str) -> bool {
    rest.trim_ascii_start().starts_with("NAME: ") && starts_with_lines(rest, ["NAME: ", "LAST DEPLOYED: "])
}

fn is_list(rest: &str) -> bool {
    starts_with_lines(rest, ["apiVersion: ", "items:"])
}

/// Whether `rest` is what another `kubectl get -o yaml` appended to `document`. One of the two must be a list, as a
/// `---` that is missing between manifests is a fault.
pub(super) fn is_appended(document: &str, rest: &str) -> bool {
    let ends_as_list = || {
        let mut tail = document.rsplit('\n').take(6).map(str::trim_ascii);
        tail.any(|line| line.starts_with("metadata:"))
            && tail.next().is_some_and(|line| line.starts_with("kind: ") && line.ends_with("List"))
    };
    rest.trim_ascii_start().starts_with("apiVersion:")
        && document.trim_ascii_start().starts_with("apiVersion:")
        && (is_list(rest) || ends_as_list())
}

/// What is left out from `line` on, which is trimmed. `in_release` lasts from Helm's header to its notes.
pub(super) fn aside(text: &str, line: &str, in_release: &mut bool, is_fenced: bool) -> Option<Aside> {
    let start = Span::within(text, line).start;
    let margin = text.get(..start)?.bytes().rev().take_while(|&byte| byte == b' ').count();
    // The first later line at the margin that passes the test.
    let next = |test: &dyn Fn(&str, &str) -> bool| {
        let is_at_margin = |rest: &str| rest.bytes().take_while(|&byte| byte == b' ').count() <= margin;
        let found = lines(text, start).skip(1).find(|(line, rest)| is_at_margin(rest) && test(line, rest));
        found.map(|(_, rest)| text.len() - rest.len())
    };
    // Notes may quote commands and manifests, so only the start of other output ends them.
    let ends_release = |line: &str, rest: &str| {
        let starts = [["---", "apiVersion:"], ["---", "# Source: "], ["{", "\"apiVersion\""], ["{", "\"kind\""]];
        let is_start = !line.is_empty() && starts.into_iter().any(|start| starts_with_lines(rest, start));
        is_start || is_release(rest) || is_list(rest) || (is_fenced && line == "```")
    };
    let (end, flaw) = if let Some(container) = line.strip_prefix("==== START logs for ") {
        // A log need not end in a line feed.
        let last = format!("==== END logs for {container}");
        let end = text.get(start..)?.find(&last).map(|at| start + at + last.len());
        (end, end.is_none().then_some(Flaw::NoLogEnd))
    } else if is_release(text.get(start..)?) {
        let end =
            next(&|line, rest| matches!(line, "HOOKS:" | "MANIFEST:" | "NOTES:") || is_release(rest) || is_list(rest));
        *in_release = true;
        let has_manifest =
            end.and_then(|end| lines(text, end).next()).is_some_and(|(line, _)| matches!(line, "HOOKS:" | "MANIFEST:"));
        (end, (!has_manifest).then_some(Flaw::NoManifest))
    } else if *in_release && matches!(line, "HOOKS:" | "MANIFEST:") {
        (Some(start + line.len()), None)
    } else if *in_release && line == "NOTES:" {
        *in_release = false;
        (next(&ends_release), None)
    } else {
        return None;
    };
    Some(Aside { end: end.unwrap_or(text.len()), flaw })
}
