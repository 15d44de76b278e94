//! A document as one flat list of nodes, in reading order. A map's children are its keys and values in turn.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::plain::{self, Scalar};
use super::stack::Stack;
use crate::position::Span;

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
    pub fn scalar(kind: Kind, start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32, link: 0, kind, merged: false, streamed: false }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        if matches!(self.kind, Kind::Map | Kind::List) { self.link as usize + 1 } else { 1 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tree<'a> {
    pub(super) text: &'a str,
    /// Whether spans are places that a user can see. Those of parsed objects are not.
    pub(super) positioned: bool,
    /// Each value is just what its text says: there is no alias, and no reader has made any of it up.
    pub(super) is_literal: bool,
    pub(super) cells: Stack<Cell>,
    pub(super) cooked: Vec<String>,
}

impl Tree<'_> {
    #[inline(always)]
    pub(super) fn node(&self, index: usize) -> Option<Node<'_>> {
        Some(Node { tree: self, cell: self.cells.get(index)?, index })
    }

    pub(super) fn text_of(&self, cell: &Cell) -> &str {
        match (cell.kind, cell.link) {
            (Kind::Map | Kind::List, _) => "",
            (_, 0) => self.text.get(cell.start as usize..cell.end as usize).unwrap_or_default(),
            (_, place) => self.cooked.get(place as usize - 1).map_or("", String::as_str),
        }
    }

    fn spells_null(&self, cell: &Cell) -> bool {
        let first = self.text.as_bytes().get(cell.start as usize).filter(|_| cell.link == 0 && cell.start < cell.end);
        matches!(first, None | Some(b'~' | b'n' | b'N')) && plain::resolve(self.text_of(cell)) == Scalar::Null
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

    /// A number of its own among the values within `root`.
    pub fn place_in(self, root: Self) -> usize {
        self.index.saturating_sub(root.index)
    }

    /// How many values it is and holds.
    pub fn size(self) -> usize {
        self.cell.size()
    }

    pub(super) fn tree(self) -> &'a Tree<'a> {
        self.tree
    }

    pub(super) fn cells(self) -> &'a [Cell] {
        self.tree.cells.get(self.index..self.index + self.cell.size()).unwrap_or_default()
    }

    /// Equal for values that have the same scalars in the same places.
    pub fn digest(self) -> u64 {
        let mut hasher = FxHasher::default();
        self.cells().iter().for_each(|cell| (cell.size(), self.tree.text_of(cell)).hash(&mut hasher));
        hasher.finish()
    }

    pub fn is_merged(self) -> bool {
        self.cell.merged
    }

    pub fn is_streamed(self) -> bool {
        self.cell.streamed
    }

    /// What a scalar means. `None` for a map or list.
    #[inline(always)]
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
            && (self.cell.end - self.cell.start <= 4 || self.cell.link != 0)
            && self.tree.spells_null(self.cell)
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
            _ => self.tree.text_of(self.cell).as_bytes(),
        }
    }

    #[inline(always)]
    fn may_have_length(self, length: usize) -> bool {
        self.cell.end.wrapping_sub(self.cell.start) as usize == length || self.cell.link != 0
    }

    /// The place of this key in `names`, or their count.
    #[inline(always)]
    pub fn place_among(self, names: &[&str]) -> usize {
        let word = self.bytes();
        names.iter().position(|name| name.as_bytes() == word).unwrap_or(names.len())
    }

    /// A scalar's text. Empty for a map or list.
    pub fn text(self) -> &'a str {
        self.tree.text_of(self.cell)
    }

    #[inline(always)]
    pub fn children(self) -> Children<'a> {
        let cells = self.tree.cells.get(..self.index + self.cell.size()).unwrap_or(&self.tree.cells);
        Children { tree: self.tree, cells, next: self.index + 1 }
    }

    /// A map's keys and values. Nothing else has any.
    #[inline(always)]
    pub fn entries(self) -> Entries<'a> {
        Entries(Children {
            next: if self.kind() == Kind::Map { self.index + 1 } else { usize::MAX },
            ..self.children()
        })
    }

    /// Of two equal keys the last wins. A null is absent.
    pub fn get(self, name: &str) -> Option<Self> {
        self.get_bytes(name.as_bytes())
    }

    fn get_bytes(self, name: &[u8]) -> Option<Self> {
        let mut found = None;
        for (key, value) in self.entries() {
            if key.may_have_length(name.len()) && key.bytes() == name {
                found = Some(value);
            }
        }
        found.filter(|value| !value.is_null())
    }

    /// `get` for several names in one pass.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<Self>; N] {
        let mut values = [None; N];
        self.fill(&names, &mut values);
        values
    }

    /// The same for a map that may be absent.
    pub fn pick_in<const N: usize>(map: Option<Self>, names: [&str; N]) -> [Option<Self>; N] {
        map.map_or([None; N], |map| map.pick(names))
    }

    fn fill(self, names: &[&str], values: &mut [Option<Self>]) {
        let lengths = names.iter().fold(0_u32, |lengths, name| lengths | 1 << (name.len() % 32));
        for (key, value) in self.entries().filter(|(key, _)| lengths >> (key.bytes().len() % 32) & 1 == 1) {
            let place = key.place_among(names);
            if let Some(slot) = values.get_mut(place) {
                *slot = if value.is_null() { None } else { Some(value) };
            }
        }
    }

    /// The value at a path of keys, such as `status.conditions`.
    pub fn at(self, path: &str) -> Option<Self> {
        let (mut node, mut rest) = (self, path.as_bytes());
        while let Some((key, [_, more @ ..])) = rest.iter().position(|byte| *byte == b'.').map(|dot| rest.split_at(dot))
        {
            (node, rest) = (node.get_bytes(key)?, more);
        }
        node.get_bytes(rest)
    }

    /// The text at a path of keys, or nothing.
    pub fn text_at(self, path: &str) -> &'a str {
        self.at(path).map_or("", Self::text)
    }

    /// Whether it has a value at any of the paths.
    pub fn has_any(self, paths: &[&str]) -> bool {
        paths.iter().any(|path| self.at(path).is_some())
    }

    /// Whether it is a map or list with nothing in it.
    pub fn is_empty(self) -> bool {
        self.scalar().is_none() && self.children().next().is_none()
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

    /// A text that no other value has, if there is one. That of a block starts with its first line's indentation.
    pub fn literal(self) -> Option<&'a [u8]> {
        let text = self.tree.text.as_bytes().get(..).filter(|_| self.tree.is_literal)?;
        if self.is_bracketed() {
            return text.get(self.cell.start as usize..self.cell.end as usize);
        }
        let Span { mut start, end } =
            self.extent().filter(|_| self.cells().last().is_some_and(|last| last.link == 0))?;
        if self.size() > 1 {
            start -= text.get(..start)?.iter().rev().take_while(|byte| matches!(byte, b' ' | b'-')).count();
        }
        text.get(start..end)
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
    /// Up to the end of the last child.
    cells: &'a [Cell],
    next: usize,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a>> {
        let node = Node { tree: self.tree, cell: self.cells.get(self.next)?, index: self.next };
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
