//! A document as one flat list of nodes, in reading order. A map's children are its keys and values in turn.

use std::fmt::{self, Display};

use super::plain::{self, Scalar};
use crate::source::Span;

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

#[derive(Debug, Default)]
pub(crate) struct Tree<'a> {
    pub(super) text: &'a str,
    /// Whether spans are places that a user can see. Those of parsed objects are not.
    pub(super) positioned: bool,
    pub(super) cells: Vec<Cell>,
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

    pub fn is_null(self) -> bool {
        self.kind() == Kind::Plain && self.cell.end - self.cell.start <= 4 && self.scalar() == Some(Scalar::Null)
    }

    /// A scalar's text. Empty for a map or list.
    #[inline(always)]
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
    pub fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children = self.children();
        if self.kind() != Kind::Map {
            children.end = 0;
        }
        std::iter::from_fn(move || Some((children.next()?, children.next()?)))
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
            let word = key.text();
            if let Some((_, slot)) = names.iter().zip(&mut *values).find(|(name, _)| **name == word) {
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
        let node = self.tree.node(self.next).filter(|_| self.next < self.end)?;
        self.next += node.cell.size();
        Some(node)
    }
}
