//! Which line is wrongly indented. A parser stops at the first line that cannot follow, which may be a sound one, so
//! each line that could be the cause is moved in turn, and the move that leaves the most regular outline wins.

use crate::position::Span;

/// How far a line is moved, in columns.
const FURTHEST_MOVE: isize = 8;
/// How many lines are tried, how many after the fault must bear a move out, and how many are looked at in all.
const SUSPECTS: usize = 12;
const WITNESSES: usize = 40;
const MOST_ROWS: usize = 2000;

/// A line that starts with a key or a `-`.
#[derive(Clone, Copy)]
struct Row<'t> {
    line: &'t str,
    indent: isize,
    is_item: bool,
    /// For an item that starts with a key, how far that lies from the `-`.
    key_offset: Option<isize>,
    /// Its value is on the lines below.
    opens: bool,
}

pub(super) struct Misindented<'t> {
    pub line: &'t str,
    /// Another line that is as likely to be the wrong one.
    pub rival: Option<&'t str>,
    /// The lines to move and by how many columns, where one move is better than every other.
    pub mend: Option<(&'t str, isize)>,
}

pub(super) fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// What follows the colon, if the text starts with a key.
fn value_of(entry: &str) -> Option<&str> {
    let is_colon = |at: &usize| matches!(entry.as_bytes().get(*at..), Some([b':'] | [b':', b' ', ..]));
    let start = match *entry.as_bytes().first()? {
        b'{' | b'[' | b'#' => return None,
        quote @ (b'"' | b'\'') => entry.bytes().skip(1).position(|byte| byte == quote)?,
        _ => 0,
    };
    entry.get((start..entry.len()).find(is_colon)? + 1..).map(str::trim_ascii)
}

/// The later lines of a value are no rows.
fn rows(document: &str) -> Vec<Row<'_>> {
    let (mut rows, mut text_beyond, mut brackets) = (Vec::new(), usize::MAX, 0);
    for line in document.split('\n').map(str::trim_ascii_end).filter(|line| !line.is_empty()).take(MOST_ROWS) {
        let (indent, content) = (indent_of(line), line.trim_ascii_start());
        if indent > text_beyond || content.starts_with('#') {
            continue;
        }
        let item = content.strip_prefix('-').filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let entry = item.map_or(content, str::trim_ascii_start);
        let (keyed, offset) = (value_of(entry), content.len() - entry.len());
        let value = keyed.unwrap_or(entry);
        if brackets <= 0 && (item.is_some() || keyed.is_some()) {
            let is_anchor = value.starts_with('&') && !value.contains(' ');
            let opens = value.is_empty() || value.starts_with('#') || is_anchor;
            let key_offset = keyed.and(item).map(|_| offset as isize);
            rows.push(Row { line, indent: indent as isize, is_item: item.is_some(), key_offset, opens });
        }
        if brackets > 0 || value.starts_with(['[', '{']) {
            let depth = |byte| isize::from(matches!(byte, b'[' | b'{')) - isize::from(matches!(byte, b']' | b'}'));
            brackets = brackets.max(0) + content.bytes().map(depth).sum::<isize>();
        }
        text_beyond = if value.starts_with(['|', '>']) { indent + keyed.map_or(0, |_| offset) } else { usize::MAX };
    }
    rows
}

/// With the rows in `moved` shifted `by`: how many rows are left at the first that cannot follow, and how many steps
/// are uneven or keys left empty before it.
fn flaws(rows: &[Row], moved: Span, by: isize) -> (usize, usize) {
    let (mut open, mut steps, mut oddities, mut is_opened) = (Vec::new(), [[0; 9]; 2], 0, true);
    for (place, row) in rows.iter().enumerate() {
        let indent = row.indent + if (moved.start..moved.end).contains(&place) { by } else { 0 };
        let level = (indent, row.is_item);
        // A list may line up with its key, and so lies deeper than a map in the same column.
        if is_opened && indent >= 0 && open.last().is_none_or(|outer| level > *outer) {
            let step = open.last().map(|(outer, _)| (indent - outer).min(8) as usize);
            let count = step.and_then(|step| steps.get_mut(usize::from(row.is_item))?.get_mut(step));
            count.into_iter().for_each(|count| *count += 1);
            oddities += step.map_or(usize::from(indent > 0), |step| step % 2);
            open.push(level);
        } else {
            oddities += usize::from(is_opened);
            while open.pop_if(|inner| *inner > level).is_some() {}
            if open.last() != Some(&level) {
                return (rows.len() - place, oddities);
            }
        }
        open.extend(row.key_offset.map(|offset| (indent + offset, false)));
        is_opened = row.opens;
    }
    let unusual = |counts: &[usize; 9]| counts.iter().sum::<usize>() - counts.iter().max().unwrap_or(&0);
    (0, oddities + steps.iter().map(unusual).sum::<usize>())
}

/// Nothing unless the outline of `document` breaks on the line of `fault`, an offset into it.
pub(super) fn misindented(document: &str, fault: usize) -> Option<Misindented<'_>> {
    let (all, span) = (rows(document), |row: &Row| Span::within(document, row.line));
    let broken = all.len() - flaws(&all, Span::at(0), 0).0;
    all.get(broken).map(span).filter(|line| (line.start..=line.end).contains(&fault))?;
    let mut best: Option<([usize; 4], &Row, Span, isize)> = None;
    let (mut rival, mut shallowest, mut tried) = (None, isize::MAX, 0);
    let rows = all.get(..all.len().min(broken + WITNESSES))?;
    for (place, row) in rows.iter().enumerate().take(broken + 1).rev() {
        if tried == SUSPECTS || (row.indent > shallowest && place + 2 < broken) {
            continue;
        }
        (tried, shallowest) = (tried + 1, if place < broken { shallowest.min(row.indent) } else { shallowest });
        let holds = |inner: &&Row| (inner.indent, inner.is_item) > (row.indent, row.is_item);
        let inside = all.iter().skip(place + 1).take_while(holds).count();
        for length in [1, 1 + inside].into_iter().take(if inside > 0 { 2 } else { 1 }) {
            for by in (-FURTHEST_MOVE..=FURTHEST_MOVE).filter(|by| *by != 0) {
                let moved = Span::new(place, place + length);
                let (left, oddities) = flaws(rows, moved, by);
                let cost = [left, oddities, usize::from(length > 1), by.unsigned_abs()];
                match best {
                    Some((least, ..)) if cost > least => {}
                    Some((least, ..)) if cost == least => rival = rival.or(Some(row)),
                    _ => (best, rival) = (Some((cost, row, moved, by)), None),
                }
            }
        }
    }
    let ([left, ..], row, moved, by) = best.filter(|([left, ..], ..)| broken + left < rows.len())?;
    let end = all.get(moved.end).map_or(document.len(), |next| span(next).start);
    let lines = if moved.end - moved.start > 1 { Span::new(span(row).start, end).of(document) } else { row.line };
    Some(Misindented {
        line: row.line.trim_ascii_start(),
        rival: rival.filter(|rival| span(rival) != span(row)).map(|rival| rival.line.trim_ascii_start()),
        mend: (left == 0 && rival.is_none()).then_some((lines, by)),
    })
}
