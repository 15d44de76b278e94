//! Builds the tree for every reader: nesting, aliases and merge keys, within the limits.
//!
//! The items of a list are handed over one by one and then dropped, so the tree stays as small as one object.

use super::Fault;
use super::stack::Stack;
use super::tree::{Cell, Kind, Node, Tree};
use crate::diagnostic::Code;
use crate::limits::{ALIAS_VALUES, NESTING_DEPTH};
use crate::model::Message;
use crate::position::Span;

/// Takes what the readers make.
pub(crate) trait Sink {
    /// A document starts.
    fn begin(&mut self);
    /// Forgets all that came since `begin`.
    fn restart(&mut self);
    /// One item of the list that `root` is or holds, which is read only this far. False leaves it in the tree.
    fn item(&mut self, root: Node, item: Node) -> bool;
    fn document(&mut self, root: Node);
    /// A line of the shell that may change taints.
    fn command(&mut self, _line: Span) {}
    /// The text in `region` could not be read.
    fn fault(&mut self, fault: &Fault, region: Span);
    /// A message in text that is no YAML. False leaves that text to the readers.
    fn message(&mut self, _: Message) -> bool {
        false
    }
    /// Comes before the documents that it concerns.
    fn flaw(&mut self, _flaw: Flaw, _at: Span) {}
}

/// What is wrong with a text that can still be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// They stand for lines left out, and kubectl would not take them.
    Dots,
    /// The same where they do no harm, as in a comment.
    QuietDots,
    /// A `...` where `---` belongs.
    DocumentEnd,
    BareReturns,
    NoListStart,
    NoListEnd,
    /// A dump ends within the log of a container.
    NoLogEnd,
    /// Helm printed the summary of a release, and not its objects.
    NoManifest,
    /// A `null` in a row of JSON values.
    Null,
    /// Described lines from which no object can be made.
    Stray,
}

/// A copy of an anchored value.
#[derive(Default)]
struct Anchor {
    cells: Vec<Cell>,
    height: usize,
    cost: usize,
}

/// A place between two items of a list, to which a reader can go back.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    cells: usize,
    depth: usize,
    anchoring: usize,
    cursor: usize,
}

pub(crate) struct Builder<'a> {
    tree: Tree<'a>,
    pub(crate) sink: &'a mut dyn Sink,
    open: Stack<usize>,
    /// Whether `<<` was seen in this document.
    merges: bool,
    anchors: Vec<Anchor>,
    /// How many anchored values are being read. They must stay in the tree until they are copied.
    anchoring: usize,
    pub(super) alias_budget: usize,
    /// The list whose items are handed over.
    stream: Option<usize>,
    /// Where the last token ended.
    cursor: usize,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, positioned: bool, sink: &'a mut dyn Sink) -> Self {
        let tree = Tree { text, positioned, ..Tree::default() };
        let (open, anchors) = Default::default();
        Self {
            tree,
            sink,
            open,
            merges: false,
            anchors,
            anchoring: 0,
            alias_budget: ALIAS_VALUES,
            stream: None,
            cursor: 0,
        }
    }

    pub(super) fn text(&self) -> &'a str {
        self.tree.text
    }

    /// Each document brings an allowance of its own, so that one which drains the budget costs the next nothing.
    pub(crate) fn allow_aliases(&mut self, values: usize) {
        self.alias_budget += values;
    }

    /// Starts a document at `offset`.
    pub(crate) fn begin(&mut self, offset: usize) {
        self.tree.cells.truncate(0);
        self.tree.cooked.clear();
        self.tree.is_literal = false;
        self.anchors.clear();
        self.open.truncate(0);
        (self.merges, self.anchoring, self.stream, self.cursor) = (false, 0, None, offset);
        self.sink.begin();
    }

    /// Tells that the document is YAML or JSON, which holds until an alias comes.
    pub(super) fn take_literally(&mut self) {
        self.tree.is_literal = true;
    }

    pub(crate) fn finish(&mut self) {
        if let Some(root) = self.tree.root() {
            self.sink.document(root);
        }
    }

    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tree.cells.is_empty()
    }

    pub(super) fn is_scalar_at(&self, mark: Mark) -> bool {
        self.tree.node(mark.cells).and_then(Node::scalar).is_some()
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { cells: self.tree.cells.len(), depth: self.depth(), anchoring: self.anchoring, cursor: self.cursor }
    }

    pub(super) fn go_back(&mut self, mark: Mark) {
        self.tree.cells.truncate(mark.cells);
        self.open.truncate(mark.depth);
        (self.anchoring, self.cursor) = (mark.anchoring, mark.cursor);
    }

    #[inline(always)]
    pub(super) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(super) fn skip_to(&mut self, offset: usize) {
        self.cursor = offset;
    }

    /// A scalar whose value is the text of `span`.
    #[inline(always)]
    pub(crate) fn scalar(&mut self, kind: Kind, span: Span) {
        self.cursor = span.end;
        self.tree.cells.push(Cell::scalar(kind, span.start, span.end));
    }

    /// Room for a run of scalars. It may be empty, but grows as scalars are added one by one.
    #[inline(always)]
    pub(super) fn spare(&mut self) -> &mut [Cell] {
        self.tree.cells.spare()
    }

    /// Keeps the first `count` of the spare cells, the last of which ends at `end`.
    #[inline(always)]
    pub(super) fn keep(&mut self, count: usize, end: usize) {
        self.tree.cells.advance(count);
        self.cursor = end;
    }

    /// A scalar whose value differs from the text of `span`.
    pub(crate) fn cooked(&mut self, kind: Kind, span: Span, value: String) {
        self.tree.cooked.push(value);
        self.scalar(kind, span);
        if let Some(cell) = self.tree.cells.last_mut() {
            cell.link = self.tree.cooked.len() as u32;
        }
    }

    /// Makes the scalar just added a string, however it looks. Its span runs from the tag at `start`.
    pub(super) fn retag_as_string(&mut self, start: usize) -> Option<()> {
        let last = self.tree.cells.len().checked_sub(1)?;
        let node = self.tree.node(last)?;
        let (span, value) = (Span::new(start, node.span()?.end), node.text().into());
        self.tree.cells.truncate(last);
        self.cooked(Kind::String, span, value);
        Some(())
    }

    /// The key just added is `<<`.
    pub(super) fn expect_merge(&mut self) {
        (self.merges, self.tree.is_literal) = (true, false);
    }

    /// A value that was left out. It is placed at the `:` or `-` before it.
    pub(super) fn empty(&mut self) {
        let indicator = self.seek(b":-");
        self.cooked(Kind::Plain, indicator, String::new());
    }

    /// A block scalar. It is placed at its `|` or `>`.
    pub(super) fn block_scalar(&mut self, value: String, end: usize) {
        let indicator = self.seek(b"|>");
        self.cooked(Kind::String, indicator, value);
        self.cursor = end;
    }

    /// The first of two indicators after the last token, or an empty span if a bracket or comma comes sooner.
    pub(super) fn seek(&self, indicators: &[u8; 2]) -> Span {
        let mut in_comment = false;
        for (offset, byte) in (self.cursor..).zip(self.tree.text.as_bytes().get(self.cursor..).unwrap_or_default()) {
            in_comment = (in_comment || *byte == b'#') && !matches!(byte, b'\n' | b'\r');
            if !in_comment && indicators.contains(byte) {
                return Span::new(offset, offset + 1);
            } else if !in_comment && b",]}".contains(byte) && !indicators.contains(&b']') {
                break;
            }
        }
        Span::at(self.cursor)
    }

    /// Opens a map or list. `at` is its bracket, if it has one, or else anywhere on its first line.
    pub(crate) fn open(&mut self, kind: Kind, at: usize) -> Result<(), Box<Fault>> {
        if self.depth() == NESTING_DEPTH {
            return Err(too_deep(at));
        }
        let index = self.tree.cells.len();
        let streamed = self.depth() < 2 && kind == Kind::List && self.stream.is_none() && self.holds_objects(index);
        if streamed {
            self.stream = Some(index);
        }
        self.open.push(index);
        self.tree.cells.push(Cell { start: at as u32, kind, streamed, ..Cell::default() });
        Ok(())
    }

    /// `open`, for the fast reader's inner loops.
    #[inline(always)]
    pub(super) fn open_map(&mut self, at: usize) -> Option<()> {
        if self.open.len() == NESTING_DEPTH {
            return None;
        }
        self.open.push(self.tree.cells.len());
        self.tree.cells.push(Cell { start: at as u32, kind: Kind::Map, ..Cell::default() });
        Some(())
    }

    /// `close`, for the same.
    #[inline(always)]
    pub(super) fn close_map(&mut self, end: usize) -> Option<()> {
        if self.merges {
            return self.close(end).ok();
        }
        let index = *self.open.last()?;
        self.open.truncate(self.open.len() - 1);
        self.seal(index, end);
        self.cursor = self.cursor.max(end);
        Some(())
    }

    #[cold]
    fn holds_objects(&self, list: usize) -> bool {
        let in_map = self.tree.root().is_some_and(|root| root.kind() == Kind::Map);
        list == 0 || (in_map && self.tree.node(list - 1).is_some_and(|key| key.text() == "items"))
    }

    /// Closes a map or list. `end` is just past its bracket, or zero if it has none.
    pub(crate) fn close(&mut self, end: usize) -> Result<(), Box<Fault>> {
        let Some(&index) = self.open.last() else { return Ok(()) };
        self.open.truncate(self.open.len() - 1);
        self.seal(index, end);
        self.cursor = self.cursor.max(end);
        if self.merges { self.merge(index, end) } else { Ok(()) }
    }

    #[inline(always)]
    fn seal(&mut self, index: usize, end: usize) {
        let inside = self.tree.cells.len() - index - 1;
        if let Some(cell) = self.tree.cells.get_mut(index) {
            (cell.link, cell.end) = (inside as u32, end as u32);
        }
    }

    /// Whether the innermost open value is the list of the document's objects.
    #[inline(always)]
    pub(super) fn is_streaming(&self) -> bool {
        self.stream.is_some() && self.open.len() <= 2 && self.open.last().copied() == self.stream
    }

    /// Called after each item of a list for which `is_streaming` holds.
    pub(super) fn hand_over(&mut self, before: Mark) {
        let Some(list) = self.stream.filter(|list| before.cells == list + 1 && self.anchoring == 0) else { return };
        if let Some(root) = self.tree.cells.first_mut() {
            root.link = list.saturating_sub(2) as u32;
        }
        if let (Some(root), Some(item)) = (self.tree.root(), self.tree.node(before.cells))
            && self.sink.item(root, item)
        {
            self.tree.cells.truncate(before.cells);
            if self.anchors.is_empty() {
                let scalars = self.tree.cells.iter().filter(|cell| !matches!(cell.kind, Kind::Map | Kind::List));
                self.tree.cooked.truncate(scalars.map(|cell| cell.link as usize).max().unwrap_or(0));
            }
        }
    }

    /// The next value has an anchor. Returns what `end_anchor` needs.
    pub(super) fn begin_anchor(&mut self) -> (usize, usize) {
        self.anchoring += 1;
        self.anchors.push(Anchor::default());
        (self.anchors.len() - 1, self.tree.cells.len())
    }

    pub(super) fn end_anchor(&mut self, (number, index): (usize, usize)) -> Result<(), Box<Fault>> {
        self.anchoring -= 1;
        self.spend(self.tree.cells.len() - index, Span::at(self.cursor))?;
        let mut anchor = Anchor::default();
        let mut ends: Vec<usize> = Vec::new();
        for (place, cell) in (index..).zip(self.tree.cells.get(index..).unwrap_or_default()) {
            while ends.pop_if(|end| *end <= place).is_some() {}
            if matches!(cell.kind, Kind::Map | Kind::List) {
                ends.push(place + cell.size());
            }
            anchor.height = anchor.height.max(ends.len());
            anchor.cost += 1 + self.tree.node(place).map_or(0, |node| node.text().len() / 16);
            anchor.cells.push(Cell { streamed: false, ..*cell });
        }
        if let Some(slot) = self.anchors.get_mut(number) {
            *slot = anchor;
        }
        Ok(())
    }

    pub(super) fn alias(&mut self, number: usize, span: Span) -> Result<(), Box<Fault>> {
        self.tree.is_literal = false;
        self.spend(self.anchors.get(number).map_or(0, |anchor| anchor.cost), span)?;
        let Some(anchor) = self.anchors.get(number).filter(|anchor| !anchor.cells.is_empty()) else {
            return Err(Fault::new(
                Code::SyntaxError,
                span,
                format_args!("this alias lies inside the value that it names"),
            ));
        };
        if self.open.len() + anchor.height > NESTING_DEPTH {
            return Err(too_deep(span.start));
        }
        self.tree.cells.extend_from_slice(&anchor.cells);
        self.cursor = span.end;
        Ok(())
    }

    fn spend(&mut self, cost: usize, span: Span) -> Result<(), Box<Fault>> {
        let message = format_args!("aliases and merge keys copy more than the limit of {ALIAS_VALUES} values");
        self.alias_budget =
            self.alias_budget.checked_sub(cost).ok_or_else(|| Fault::new(Code::LimitExceeded, span, message))?;
        Ok(())
    }

    /// Puts the entries of merged maps where their `<<` stood. As the last of two keys wins, they override the keys
    /// before it, and a list of maps goes in backwards.
    fn merge(&mut self, index: usize, end: usize) -> Result<(), Box<Fault>> {
        let is_merge = |key: Node| key.kind() == Kind::Plain && key.text() == "<<";
        let Some(map) = self.tree.node(index).filter(|map| map.entries().any(|(key, _)| is_merge(key))) else {
            return Ok(());
        };
        let mut cells = Vec::new();
        for (key, value) in map.entries() {
            if !is_merge(key) {
                copy_entry(&mut cells, key, value, false);
                continue;
            }
            let maps = if value.kind() == Kind::List { value.children().collect() } else { vec![value] };
            for merged in maps.into_iter().rev() {
                if merged.kind() != Kind::Map {
                    let message = format_args!("`<<` takes a map, or a list of maps");
                    return Err(Fault::new(Code::SyntaxError, key.span().unwrap_or_default(), message));
                }
                for (key, value) in merged.entries() {
                    copy_entry(&mut cells, key, value, true);
                }
            }
        }
        self.tree.cells.truncate(index + 1);
        self.tree.cells.extend_from_slice(&cells);
        self.seal(index, end);
        Ok(())
    }
}

fn copy_entry(cells: &mut Vec<Cell>, key: Node, value: Node, merged: bool) {
    cells.extend(key.cells().first().map(|cell| Cell { merged: merged || cell.merged, ..*cell }));
    cells.extend_from_slice(value.cells());
}

#[cold]
pub(super) fn too_deep(at: usize) -> Box<Fault> {
    let message = format_args!("maps and lists nest deeper than the limit of {NESTING_DEPTH}");
    Fault::new(Code::LimitExceeded, Span::at(at), message)
}
