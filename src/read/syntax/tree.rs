//! A document as one flat list of nodes, in reading order. A map's children are its keys and values in turn.

use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

use super::plain::{self, Scalar};
use crate::source::Span;
use crate::text::has_same_bytes;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    Map,
    List,
    /// Unquoted, so it may be a boolean, a number or null.
    #[default]
    Plain,
    /// A string with a quote mark on each side of its span.
    Quoted,
    /// A string, however it looks.
    String,
}

/// A scalar spans its text. A map or list spans its brackets, and nothing when it has none.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub start: u32,
    pub end: u32,
    /// For a map or list, how many cells lie inside. For a scalar whose value differs from its span's text, the
    /// value's place in `Tree::cooked`, from 1.
    pub link: u32,
    pub kind: Kind,
    /// On a key: a merge key brought it in.
    pub merged: bool,
    /// On a list: its first items were handed over as they were read, and are gone.
    pub streamed: bool,
}

impl Cell {
    #[inline(always)]
    pub fn size(&self) -> usize {
        if matches!(self.kind, Kind::Map | Kind::List) { self.link as usize + 1 } else { 1 }
    }
}

/// A `Vec` whose `push` is always inlined. As a call, that took a tenth of the time of reading.
#[derive(Debug, Default)]
pub(super) struct Cells {
    room: Vec<Cell>,
    length: usize,
}

impl Cells {
    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        if self.length >= self.room.len() {
            self.grow();
        }
        if let Some(place) = self.room.get_mut(self.length) {
            *place = cell;
        }
        self.length += 1;
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) {
        self.room.resize(self.length + 64, Cell::default());
    }

    #[inline(never)]
    pub fn extend_from_slice(&mut self, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.push(*cell));
    }

    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

impl Deref for Cells {
    type Target = [Cell];

    #[inline(always)]
    fn deref(&self) -> &[Cell] {
        self.room.get(..self.length).unwrap_or_default()
    }
}

impl DerefMut for Cells {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Cell] {
        self.room.get_mut(..self.length).unwrap_or_default()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tree<'a> {
    pub(super) text: &'a str,
    /// Whether spans are places that a user can see. Those of parsed objects are not.
    pub(super) positioned: bool,
    pub(super) cells: Cells,
    pub(super) cooked: Vec<String>,
}

impl Tree<'_> {
    #[inline(always)]
    pub(super) fn node(&self, index: usize) -> Option<Node<'_>> {
        Some(Node { tree: self, cell: self.cells.get(index)?, index })
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.node(0)
    }
}

/// One value in a tree.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree<'a>,
    cell: &'a Cell,
    index: usize,
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.cell.kind
    }

    pub fn is(self, other: Self) -> bool {
        self.index == other.index
    }

    pub(super) fn cells(self) -> &'a [Cell] {
        self.tree.cells.get(self.index..self.index + self.cell.size()).unwrap_or_default()
    }

    pub fn is_merged(self) -> bool {
        self.cell.merged
    }

    pub fn is_streamed(self) -> bool {
        self.cell.streamed
    }

    /// What a scalar means. `None` for a map or list.
    pub fn scalar(self) -> Option<Scalar> {
        match self.kind() {
            Kind::Map | Kind::List => None,
            Kind::Plain => Some(plain::resolve(self.text())),
            Kind::Quoted | Kind::String => Some(Scalar::String),
        }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.kind() == Kind::Plain
            && matches!(self.bytes(), [] | [b'~'] | [b'n' | b'N', _, _, _])
            && self.scalar() == Some(Scalar::Null)
    }

    /// `text`, without the checks that a `str` needs.
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        match (
            self.kind(),
            self.cell.link,
            self.tree.text.as_bytes().get(self.cell.start as usize..self.cell.end as usize),
        ) {
            (Kind::Plain | Kind::Quoted | Kind::String, 0, Some(bytes)) => bytes,
            _ => self.text().as_bytes(),
        }
    }

    /// The place of this key in `names`, or their count.
    #[inline(always)]
    pub fn place_among(self, names: &[&str]) -> usize {
        let (word, mut place) = (self.bytes(), 0);
        while let Some(name) = names.get(place) {
            if name.len() == word.len() && has_same_bytes(name.as_bytes(), word) {
                break;
            }
            place += 1;
        }
        place
    }

    /// A scalar's text. Empty for a map or list.
    #[inline(never)]
    pub fn text(self) -> &'a str {
        match (self.kind(), self.cell.link) {
            (Kind::Map | Kind::List, _) => "",
            (_, 0) => self.own_span().of(self.tree.text),
            (_, place) => self.tree.cooked.get(place as usize - 1).map_or("", String::as_str),
        }
    }

    #[inline(always)]
    pub fn children(self) -> Children<'a> {
        Children { tree: self.tree, next: self.index + 1, end: self.index + self.cell.size() }
    }

    /// A map's keys and values. Nothing else has any.
    #[inline(always)]
    pub fn entries(self) -> Entries<'a> {
        Entries(Children {
            end: if self.kind() == Kind::Map { self.index + self.cell.size() } else { 0 },
            ..self.children()
        })
    }

    /// Of two equal keys the last wins. A null is absent.
    #[inline(never)]
    pub fn get(self, name: &str) -> Option<Self> {
        let [value] = self.pick([name]);
        value
    }

    /// `get` for several names in one pass.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut values = [None; N];
        self.fill(&names, &mut values);
        values
    }

    #[inline(never)]
    fn fill(self, names: &[&str], values: &mut [Option<Self>]) {
        for (key, value) in self.entries() {
            let place = key.place_among(names);
            if let Some(slot) = values.get_mut(place) {
                *slot = Some(value).filter(|value| !value.is_null());
            }
        }
    }

    /// The value at a path of keys, such as `status.conditions`.
    pub fn at(self, path: &str) -> Option<Self> {
        path.split('.').try_fold(self, Self::get)
    }

    /// The text at a path of keys, or nothing.
    pub fn text_at(self, path: &str) -> &'a str {
        self.at(path).map_or("", Self::text)
    }

    /// The whole source, where the node has a place in one.
    pub fn source_text(self) -> Option<&'a str> {
        self.tree.positioned.then_some(self.tree.text)
    }

    #[inline(always)]
    fn own_span(self) -> Span {
        Span::new(self.cell.start as usize, self.cell.end as usize)
    }

    /// What to underline: a scalar with its quotes, or the first scalar in a map or list.
    pub fn span(self) -> Option<Span> {
        let mut node = self;
        while let Some(child) = node.children().next() {
            node = child;
        }
        self.tree.positioned.then(|| node.written())
    }

    fn written(self) -> Span {
        let (span, quote) = (self.own_span(), usize::from(self.kind() == Kind::Quoted));
        Span::new(span.start - quote, span.end + quote)
    }

    /// Whether a map or list is written in brackets.
    pub fn is_bracketed(self) -> bool {
        self.scalar().is_none() && self.cell.end > 0
    }

    /// From the node's first character to its last.
    pub fn extent(self) -> Option<Span> {
        if self.is_bracketed() || self.scalar().is_some() {
            return self.tree.positioned.then(|| self.written());
        }
        let (start, end) = (self.span()?.start, self.children().last()?.extent()?.end);
        (start <= end).then_some(Span::new(start, end))
    }

    /// The child of `outer` that is or holds this node, with its place among the children.
    fn step_from(self, outer: Self) -> Option<(usize, Self)> {
        outer
            .children()
            .enumerate()
            .find(|(_, child)| (child.index..child.index + child.cell.size()).contains(&self.index))
    }

    /// The key of which this node is the value.
    pub fn key_from(self, root: Self) -> Option<Self> {
        let mut outer = root;
        loop {
            let (place, child) = self.step_from(outer)?;
            if child.is(self) {
                return self.tree.node(self.index - 1).filter(|_| outer.kind() == Kind::Map && place % 2 == 1);
            }
            outer = child;
        }
    }

    /// The way from `root` down to this node, such as `spec.taints[0].value`.
    pub fn path_from(self, root: Self) -> impl Display {
        fmt::from_fn(move |out| {
            let mut outer = root;
            while let Some((place, child)) = self.step_from(outer) {
                let key = self.tree.node(child.index - place % 2).map_or("", Self::text);
                match outer.kind() {
                    Kind::Map if outer.is(root) => out.write_str(key)?,
                    Kind::Map => write!(out, ".{key}")?,
                    _ => write!(out, "[{place}]")?,
                }
                outer = child;
            }
            Ok(())
        })
    }
}

pub(crate) struct Children<'a> {
    tree: &'a Tree<'a>,
    next: usize,
    end: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a>> {
        if self.next >= self.end {
            return None;
        }
        let node = self.tree.node(self.next)?;
        self.next += node.cell.size();
        Some(node)
    }
}

pub(crate) struct Entries<'a>(Children<'a>);

impl<'a> Iterator for Entries<'a> {
    type Item = (Node<'a>, Node<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.next()?))
    }
}
