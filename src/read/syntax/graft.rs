//! A new tree that holds pieces of another under the keys that lead to them. Their positions stay true.

use super::tree::{Cell, Kind, Node, Tree};

/// What lies at the end of a path.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a> {
    Value(Node<'a>),
    List(&'a [Node<'a>]),
    Word(&'a str),
    /// A map, with whatever other parts lie in it.
    Map,
}

/// Each part is at a path of keys. What is made up has the position of `anchor`.
pub(crate) fn graft<'a>(anchor: Node<'a>, parts: &[(&str, Part)]) -> Tree<'a> {
    let source = anchor.tree();
    let mut tree = Tree { text: source.text, positioned: source.positioned, ..Tree::default() };
    let span = anchor.span().unwrap_or_default();
    Grafter { tree: &mut tree, word: Cell::scalar(Kind::String, span.start, span.end) }.value(parts);
    tree
}

struct Grafter<'g, 'a> {
    tree: &'g mut Tree<'a>,
    word: Cell,
}

impl Grafter<'_, '_> {
    /// A part whose path is empty is the value itself, and the others lie within it.
    fn value(&mut self, parts: &[(&str, Part)]) {
        let own = parts.iter().find(|(path, part)| path.is_empty() && !matches!(part, Part::Map));
        let (start, mut kind) = (self.tree.cells.len(), Kind::Map);
        match own.map(|(_, part)| *part) {
            Some(Part::Word(word)) => return self.word(word),
            Some(Part::Value(node)) if node.kind() != Kind::Map => return self.copy(node),
            _ => self.tree.cells.push(Cell::default()),
        }
        let (mut rest, mut within) = (parts.to_vec(), Vec::new());
        rest.retain(|(path, _)| !path.is_empty());
        match own.map(|(_, part)| *part) {
            Some(Part::List(items)) => {
                kind = Kind::List;
                items.iter().for_each(|item| self.copy(*item));
            }
            Some(Part::Value(map)) => {
                for (key, value) in map.entries() {
                    within.clear();
                    within.extend((!value.is_null()).then_some(("", Part::Value(value))));
                    self.copy(key);
                    if take(&mut rest, key.text(), &mut within) { self.value(&within) } else { self.copy(value) }
                }
            }
            _ => {}
        }
        while let Some(key) = rest.first().filter(|_| kind == Kind::Map).map(|(path, _)| first_step(path).0) {
            within.clear();
            take(&mut rest, key, &mut within);
            match within.iter().find_map(|part| written_key(part, key)) {
                Some(written) => self.copy(written),
                None => self.word(key),
            }
            self.value(&within);
        }
        let (link, at) = ((self.tree.cells.len() - start - 1) as u32, self.word.start);
        if let Some(cell) = self.tree.cells.get_mut(start) {
            *cell = Cell { kind, link, start: at, end: if link == 0 { at } else { 0 }, ..Cell::default() };
        }
    }

    fn word(&mut self, word: &str) {
        self.tree.cooked.push(word.into());
        self.tree.cells.push(Cell { link: self.tree.cooked.len() as u32, ..self.word });
    }

    fn copy(&mut self, node: Node) {
        for mut cell in node.cells().iter().copied() {
            if cell.link != 0 && !matches!(cell.kind, Kind::Map | Kind::List) {
                self.tree.cooked.push(node.tree().text_of(&cell).into());
                cell.link = self.tree.cooked.len() as u32;
            }
            self.tree.cells.push(cell);
        }
    }
}

/// The key as it stands before a value in the text, so that what is said of the key points there.
fn written_key<'p>(part: &(&str, Part<'p>), key: &str) -> Option<Node<'p>> {
    let &("", Part::Value(value)) = part else { return None };
    let place = value.place_in(value.tree().root()?).checked_sub(1)?;
    value.tree().node(place).filter(|before| before.text() == key)
}

pub(crate) fn first_step(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// Moves the parts that lie under `key`, and says whether there were any.
fn take<'p>(parts: &mut Vec<(&'p str, Part<'p>)>, key: &str, within: &mut Vec<(&'p str, Part<'p>)>) -> bool {
    let before = within.len();
    parts.retain(|&(path, part)| {
        let (step, rest) = first_step(path);
        within.extend((step == key).then_some((rest, part)));
        step != key
    });
    within.len() > before
}
