//! The pods of one owner come together, and are written almost alike. What was made of one serves for the next.
//!
//! Nothing is recalled from what the general parser reads, so that is the oracle of the tests.

use std::any::Any;

use super::super::syntax::tree::Node;

/// For each type, the last value of it, and the text of each part that it was made from.
#[derive(Default)]
pub(crate) struct Remembered(Vec<(Box<dyn Any>, Vec<u8>)>);

/// No text that is read holds it.
const SEPARATOR: u8 = 0;

/// The wasm's own comparison goes byte by byte.
fn strip<'t>(text: &'t [u8], part: &[u8]) -> Option<&'t [u8]> {
    let (start, rest) = text.split_at_checked(part.len())?;
    let [(words, tail), (other_words, other_tail)] = [start, part].map(<[u8]>::as_chunks::<8>);
    let is_same = words.iter().zip(other_words).all(|(a, b)| u64::from_le_bytes(*a) == u64::from_le_bytes(*b));
    rest.strip_prefix(&[SEPARATOR]).filter(|_| is_same && tail == other_tail)
}

impl Remembered {
    /// What was last remembered of that type, if its parts were written as these are.
    pub fn recall<T: Any>(&self, parts: &[Node]) -> Option<&T> {
        let (value, text) = self.0.iter().find_map(|(own, text)| Some((own.downcast_ref()?, text)))?;
        let rest = parts.iter().try_fold(text.as_slice(), |rest, part| strip(rest, part.literal()?))?;
        rest.is_empty().then_some(value)
    }

    /// The value must follow from the parts alone, and hold no position.
    pub fn remember<T: Any + Clone>(&mut self, parts: &[Node], value: &T) -> Option<()> {
        let place = self.0.iter().position(|(own, _)| own.is::<T>());
        let mut text = place.map(|place| self.0.swap_remove(place).1).unwrap_or_default();
        text.clear();
        for part in parts {
            text.extend_from_slice(part.literal()?);
            text.push(SEPARATOR);
        }
        (!parts.is_empty()).then(|| self.0.push((Box::new(value.clone()), text)))
    }
}
