//! When text cannot be read, the usual reasons why: templates, tabs, and the typography of web pages and chats.

use super::indentation::{self, Misindented};
use super::syntax::TAB_ON_EMPTY_LINE;
use super::syntax::describe::indent_of;
use crate::diagnostic::phrase::Quoted;
use crate::diagnostic::{Code, Finding, Report};
use crate::position::{Site, Span};

const NO_BREAK_SPACE: char = '\u{a0}';
/// Spaces and marks of no width, which chats and web pages put into text.
pub(super) const INVISIBLE: [char; 6] = ['\u{200b}', '\u{200c}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];
pub(super) const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

/// Reports the likeliest cause of a fault at `fault` in `region`, if there is one, with a fix for the whole region.
pub(super) fn blame<'r>(
    report: &'r mut Report,
    source: usize,
    text: &str,
    region: Span,
    fault: Span,
) -> Option<&'r mut Finding> {
    let site = |span| Site { source: Some(source), span: Some(span) };
    let lines = || region.of(text).split('\n');
    if let Some(action) = lines().find_map(template_action) {
        let message = format_args!("this is a Helm template; render it first, and paste the output of `helm template`");
        return Some(report.error(Code::UnrenderedTemplate, site(Span::within(text, action)), message));
    }
    if let Some(mark) = lines().next().and_then(quotation_mark) {
        let message = format_args!("these lines start with the `>` of a shell's prompt or of a quotation");
        let finding = report.error(Code::SyntaxError, site(Span::within(text, mark)), message);
        finding.fix(format_args!("remove it from each line"));
        for mark in lines().filter_map(quotation_mark) {
            finding.edit(Span::within(text, mark), "");
        }
        return Some(finding);
    }
    let blanks = fault.of(text);
    if blanks.contains('\t') && blanks.trim_ascii().is_empty() {
        let finding = report.error(Code::TabIndent, site(fault), format_args!("{TAB_ON_EMPTY_LINE}"));
        finding.fix(format_args!("remove it")).edit(fault, "");
        let later = Span::new(fault.end, region.end).of(text).split('\n').map(|line| line.trim_end_matches('\r'));
        for line in later.filter(|line| line.starts_with('\t') && line.trim_ascii().is_empty()) {
            finding.edit(Span::within(text, line), "");
        }
        return Some(finding);
    }
    let before_end = text.as_bytes().get(..region.end).unwrap_or_default();
    let near = Span::new(region.start, super::syntax::scan::line_end(before_end, fault.end));
    let last_lines = || near.of(text).rsplit('\n').take(2);
    if let Some(space) = last_lines().find_map(|line| line.matches(NO_BREAK_SPACE).next()) {
        let message = format_args!("this is a no-break space, which YAML and JSON read as a letter");
        let finding = report.error(Code::NoBreakSpace, site(Span::within(text, space)), message);
        return Some(straighten(finding.fix(format_args!("use ordinary spaces")), text, region, &[NO_BREAK_SPACE]));
    }
    if let Some(mark) = last_lines().find_map(|line| line.matches(INVISIBLE).next()) {
        let message = format_args!("this is an invisible character, which YAML and JSON read as a letter");
        let finding = report.error(Code::NoBreakSpace, site(Span::within(text, mark)), message);
        return Some(straighten(finding.fix(format_args!("remove it")), text, region, &INVISIBLE));
    }
    let is_json = region.of(text).trim_ascii_start().starts_with(['{', '[']);
    if let Some(indent) = last_lines().find_map(tabbed_indent).filter(|_| !is_json) {
        let message = format_args!("this line is indented with a tab, and YAML allows only spaces");
        let finding = report.error(Code::TabIndent, site(Span::within(text, indent)), message);
        finding.fix(format_args!("indent with spaces"));
        for indent in lines().filter_map(tabbed_indent) {
            let width = indent.len() + indent.bytes().filter(|&byte| byte == b'\t').count();
            finding.edit(Span::within(text, indent), &" ".repeat(width));
        }
        return Some(finding);
    }
    let slip = lost_indent(region.of(text), near.of(text)).or_else(|| last_lines().find_map(slip_in_line));
    if let Some(Slip { at, message, title, replacement }) = slip.filter(|_| !is_json) {
        let finding = report.error(Code::SyntaxError, site(Span::within(text, at)), format_args!("{message}"));
        finding.fix(format_args!("{title}")).edit(Span::within(text, at), &replacement);
        return Some(finding);
    }
    if let Some(slip) = indentation::misindented(region.of(text), fault.start.saturating_sub(region.start)) {
        return Some(report_indentation(report, site(Span::within(text, slip.line)), text, slip));
    }
    let quote = last_lines().find_map(|line| line.matches(CURLY_QUOTES).next())?;
    let message = format_args!("this is a curly quote, which YAML and JSON read as a letter");
    let finding = report.error(Code::CurlyQuotes, site(Span::within(text, quote)), message);
    Some(straighten(finding.fix(format_args!("use straight quotes")), text, region, &CURLY_QUOTES))
}

fn report_indentation<'r>(report: &'r mut Report, site: Site, text: &str, slip: Misindented) -> &'r mut Finding {
    let other = slip.rival.map_or(String::new(), |line| format!(", or {} above it,", Quoted(line)));
    let fault = match slip.mend {
        Some((_, ..0)) => "is indented too far to",
        Some(_) => "is not indented far enough to",
        None => "does not",
    };
    let message = format_args!("this line{other} {fault} line up with the keys or list items around it");
    let finding = report.error(Code::SyntaxError, site, message);
    if let Some((lines, by)) = slip.mend {
        let width = |line| indentation::indent_of(line).saturating_add_signed(by);
        finding.fix(format_args!("start it in column {}", width(lines) + 1));
        for line in lines.split('\n').filter(|line| !line.trim_ascii().is_empty()) {
            let start = Span::within(text, line).start;
            finding.edit(Span::new(start, start + indentation::indent_of(line)), &" ".repeat(width(line)));
        }
    }
    finding
}

pub(super) fn has_typography(text: &str) -> bool {
    !text.is_ascii() && (text.contains(NO_BREAK_SPACE) || text.contains(CURLY_QUOTES) || text.contains(INVISIBLE))
}

/// A fault that one replacement mends.
struct Slip<'t> {
    at: &'t str,
    message: &'static str,
    title: &'static str,
    replacement: String,
}

/// A selection that starts at the first letter leaves the first line's indentation behind. `near` ends with the fault.
fn lost_indent<'t>(document: &'t str, near: &str) -> Option<Slip<'t>> {
    let mut lines = document.split('\n').filter(|line| !line.trim_ascii().is_empty());
    let (first, second) = (lines.next()?, lines.next()?);
    // Of only two keys, the second is as likely to be the wrong one.
    lines.clone().next().or(first.strip_prefix("- "))?;
    let lost = indent_of(second).checked_sub(if first.starts_with("- ") { 2 } else { 0 })?;
    let is_cut =
        lost > 0 && indent_of(first) == 0 && near.ends_with(second) && lines.all(|line| indent_of(line) >= lost);
    let at =
        first.get(..1).filter(|_| is_cut && first.trim_ascii_end().as_bytes().windows(2).any(|pair| pair == b": "))?;
    let message = "this line has lost the indentation that the others have";
    Some(Slip { at, message, title: "indent it", replacement: " ".repeat(lost) + at })
}

/// `key:value` or `-key: value`.
fn slip_in_line(line: &str) -> Option<Slip<'_>> {
    let line = line.trim_ascii();
    let entry = line.strip_prefix("- ").unwrap_or(line);
    let colon = entry.bytes().position(|byte| !byte.is_ascii_alphabetic() && byte != b'-')?;
    let at = match (entry.as_bytes(), entry.as_bytes().get(colon..)?) {
        ([b'-', b'a'..=b'z', ..], [b':', ..]) => entry.get(..1)?,
        ([b'a'..=b'z', ..], [b':', next, ..]) if !b" \t/".contains(next) => entry.get(colon..=colon)?,
        _ => return None,
    };
    Some(Slip { at, message: "YAML needs a space after this", title: "add a space", replacement: format!("{at} ") })
}

/// What bash and zsh put before each line of a here-document, and mail and chats before a quoted one.
fn quotation_mark(line: &str) -> Option<&str> {
    let rest = ["", "heredoc", "pipe heredoc"].iter().find_map(|word| line.strip_prefix(word)?.strip_prefix('>'))?;
    line.get(..line.len() - rest.strip_prefix(' ').unwrap_or(rest).len())
}

/// `{{ ... }}` outside quotes and comments.
fn template_action(line: &str) -> Option<&str> {
    let bytes = line.as_bytes();
    let start = bytes.windows(2).position(|pair| pair == b"{{")?;
    let before = bytes.get(..start)?;
    let quoted = before.iter().filter(|byte| matches!(byte, b'"' | b'\'')).count() % 2 == 1;
    let length = bytes.get(start..)?.windows(2).position(|pair| pair == b"}}")?;
    line.get(start..start + length + 2).filter(|_| !quoted && !before.contains(&b'#'))
}

fn tabbed_indent(line: &str) -> Option<&str> {
    let content = line.trim_ascii_start();
    line.get(..line.len() - content.len()).filter(|indent| !content.is_empty() && indent.as_bytes().contains(&b'\t'))
}

/// Apostrophes inside words are left alone.
fn straighten<'f>(finding: &'f mut Finding, text: &str, region: Span, marks: &[char]) -> &'f mut Finding {
    for mark in region.of(text).matches(marks) {
        let span = Span::within(text, mark);
        let is_letter = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
        match mark {
            "\u{a0}" => finding.edit(span, " "),
            _ if mark.starts_with(INVISIBLE) => finding.edit(span, ""),
            "’" if is_letter(span.start.wrapping_sub(1)) && is_letter(span.end) => continue,
            "‘" | "’" | "‚" => finding.edit(span, "'"),
            _ => finding.edit(span, "\""),
        };
    }
    finding
}
