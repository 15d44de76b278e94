//! The one hash table in the crate. Each further map type would cost kilobytes of wasm, so every keyed lookup is
//! an `Index` beside a `Vec`. It is written out here because reading spends much of its time in it, and a general
//! table compiled for size takes three times as long.

use crate::text::{Text, has_same_bytes, hash, hash_bytes, is_same};

/// Strings to numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    entries: Vec<(Text, usize)>,
    /// Open addressing, at most half full: the hash, and the entry's place from 1.
    slots: Vec<(u32, u32)>,
}

impl Index {
    /// The entry of `key`, or else the hash that it would have.
    #[inline(always)]
    fn find(&self, key: &str) -> Result<usize, u32> {
        self.find_hashed(key, hash(key))
    }

    #[inline(never)]
    fn find_hashed(&self, key: &str, hash: u32) -> Result<usize, u32> {
        let mut slot = hash as usize;
        while let Some(&(stored, place @ 1..)) = self.slots.get(slot & self.slots.len().wrapping_sub(1)) {
            if let (true, Some((known, _))) = (stored == hash, self.entries.get(place as usize - 1))
                && (std::ptr::eq(&**known, key) || is_same(known, key))
            {
                return Ok(place as usize - 1);
            }
            slot = slot.wrapping_add(1);
        }
        Err(hash)
    }

    #[inline(never)]
    fn insert(&mut self, hash: u32, key: Text, number: usize) -> usize {
        self.entries.push((key, number));
        if self.entries.len() * 2 > self.slots.len() {
            let larger = vec![(0, 0); (self.slots.len() * 4).max(16)];
            for old in std::mem::replace(&mut self.slots, larger).into_iter().filter(|old| old.1 > 0) {
                self.occupy(old);
            }
        }
        self.occupy((hash, self.entries.len() as u32));
        self.entries.len() - 1
    }

    fn occupy(&mut self, new: (u32, u32)) {
        let (mut slot, mask) = (new.0 as usize, self.slots.len() - 1);
        while let Some(old) = self.slots.get_mut(slot & mask) {
            if old.1 == 0 {
                return *old = new;
            }
            slot = slot.wrapping_add(1);
        }
    }

    /// `get`, with no hashing.
    #[inline(never)]
    pub fn get_text(&self, key: &Text) -> Option<usize> {
        let (hash, mut slot) = (key.hash(), key.hash() as usize);
        loop {
            let &(stored, place) = self.slots.get(slot & self.slots.len().wrapping_sub(1))?;
            let (known, number) = self.entries.get((place as usize).wrapping_sub(1))?;
            if stored == hash && (known.is(key) || is_same(known, key)) {
                return Some(*number);
            }
            slot = slot.wrapping_add(1);
        }
    }

    /// The shared copy of `key`, if it has one and its number has all of `flags`.
    #[inline(never)]
    pub fn flagged(&self, key: &[u8], flags: usize) -> Option<Text> {
        let hash = hash_bytes(key);
        let mut slot = hash as usize;
        loop {
            let &(stored, place) = self.slots.get(slot & self.slots.len().wrapping_sub(1))?;
            let (known, number) = self.entries.get((place as usize).wrapping_sub(1))?;
            if stored == hash && known.len() == key.len() && has_same_bytes(known.as_bytes(), key) {
                return if number & flags == flags { Some(known.clone()) } else { None };
            }
            slot = slot.wrapping_add(1);
        }
    }

    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<usize> {
        let Ok(place) = self.find(key) else { return None };
        Some(self.entries.get(place)?.1)
    }

    pub fn set(&mut self, key: Text, number: usize) {
        match self.find(&key) {
            Ok(place) => self.entries.get_mut(place).into_iter().for_each(|entry| entry.1 = number),
            Err(hash) => _ = self.insert(hash, key, number),
        }
    }

    /// The number that `key` has, or `None` after giving it `number`.
    pub fn first(&mut self, key: &Text, number: usize) -> Option<usize> {
        let known = self.get_text(key);
        if known.is_none() {
            self.insert(key.hash(), key.clone(), number);
        }
        known
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Numbers distinct keys from zero. The flag says whether `key` is new.
    #[inline(never)]
    pub fn number(&mut self, key: &str) -> (usize, bool) {
        match self.find(key) {
            Ok(place) => (place, false),
            Err(hash) => (self.insert(hash, key.into(), self.len()), true),
        }
    }

    /// `number`, keeping `key` itself, so that its copies are found without a look at their text.
    #[inline(never)]
    pub fn number_text(&mut self, key: &Text) -> usize {
        let next = self.len();
        self.first(key, next).unwrap_or(next)
    }

    /// The one shared copy of `key`, and a number that starts at zero.
    #[inline(always)]
    pub fn entry(&mut self, key: &str) -> Option<&mut (Text, usize)> {
        let place = match self.find(key) {
            Ok(place) => place,
            Err(hash) => self.insert(hash, key.into(), 0),
        };
        self.entries.get_mut(place)
    }

    #[inline(never)]
    pub fn share(&mut self, key: &str) -> Text {
        match self.entry(key) {
            Some((shared, _)) => shared.clone(),
            None => key.into(),
        }
    }

    /// In the order of their first use.
    #[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
    pub fn keys(&self) -> impl Iterator<Item = &Text> {
        self.entries.iter().map(|(key, _)| key)
    }
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn numbers_keys_in_the_order_of_their_first_use(keys in proptest::collection::vec("[ab]{0,19}", 0..200)) {
            let (mut index, mut seen) = (super::Index::default(), Vec::new());
            for key in &keys {
                let known = seen.iter().position(|other| *other == key);
                assert_eq!((index.get(key), index.number(key)), (known, (known.unwrap_or(seen.len()), known.is_none())));
                seen.extend(known.is_none().then_some(key));
            }
            assert!(index.keys().map(|key| &**key).eq(seen));
        }
    }
}
