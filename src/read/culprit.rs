//! When text cannot be read, the usual reasons why: templates, tabs, and the typography of web pages and chats.

use crate::diagnostic::{Code, Finding, Report};
use crate::source::{Site, Span};

const NO_BREAK_SPACE: char = '\u{a0}';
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
    let before_end = text.as_bytes().get(..region.end).unwrap_or_default();
    let near = Span::new(region.start, super::syntax::scan::line_end(before_end, fault.end));
    let last_lines = || near.of(text).rsplit('\n').take(2);
    if let Some(space) = last_lines().find_map(|line| line.matches(NO_BREAK_SPACE).next()) {
        let message = format_args!("this is a no-break space, which YAML and JSON read as a letter");
        let finding = report.error(Code::NoBreakSpace, site(Span::within(text, space)), message);
        return Some(straighten(finding.fix(format_args!("use ordinary spaces")), text, region, &[NO_BREAK_SPACE]));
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
    let quote = last_lines().find_map(|line| line.matches(CURLY_QUOTES).next())?;
    let message = format_args!("this is a curly quote, which YAML and JSON read as a letter");
    let finding = report.error(Code::CurlyQuotes, site(Span::within(text, quote)), message);
    Some(straighten(finding.fix(format_args!("use straight quotes")), text, region, &CURLY_QUOTES))
}

pub(super) fn has_typography(text: &str) -> bool {
    !text.is_ascii() && (text.contains(NO_BREAK_SPACE) || text.contains(CURLY_QUOTES))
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
            "’" if is_letter(span.start.wrapping_sub(1)) && is_letter(span.end) => continue,
            "‘" | "’" | "‚" => finding.edit(span, "'"),
            _ => finding.edit(span, "\""),
        };
    }
    finding
}
