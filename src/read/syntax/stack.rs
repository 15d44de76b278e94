//! The fast reader's `Vec`. It lends out its spare room, so that a run of scalars is written with no check for each.

use std::ops::{Deref, DerefMut};

#[derive(Debug, Default)]
pub(super) struct Stack<T> {
    room: Vec<T>,
    length: usize,
}

impl<T: Copy + Default> Stack<T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let length = self.length;
        // Passing `item` to `grow` would build it in memory first, and copying it from there stalls the processor.
        if length >= self.room.len() {
            self.grow();
        }
        if let Some(place) = self.room.get_mut(length) {
            *place = item;
        }
        self.length = length + 1;
    }

    #[cold]
    fn grow(&mut self) {
        self.room.resize(self.length + 64, T::default());
    }

    pub fn extend_from_slice(&mut self, items: &[T]) {
        items.iter().for_each(|item| self.push(*item));
    }

    /// Room to write in, of any length, before `advance`.
    #[inline(always)]
    pub fn spare(&mut self) -> &mut [T] {
        self.room.get_mut(self.length..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn advance(&mut self, count: usize) {
        self.length += count;
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.length = self.length.min(length);
    }
}

impl<T> Deref for Stack<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.room.get(..self.length).unwrap_or_default()
    }
}

impl<T> DerefMut for Stack<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.room.get_mut(..self.length).unwrap_or_default()
    }
}
