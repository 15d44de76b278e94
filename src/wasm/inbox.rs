//! The buffer that JavaScript writes a text into.
//!
//! Zeroing the buffer first, and checking afterwards the UTF-8 that
//! `TextEncoder` made, were two more passes over the input: a tenth of the time of `evaluate` on indented JSON.
//! `pkg/src/call.ts` keeps the two promises that it rests on: a length is that of what has been written, and only
//! the output of `TextEncoder` is called encoded.
#![allow(unsafe_code, reason = "see above")]

#[derive(Default)]
pub(super) struct Inbox(Vec<u8>);

impl Inbox {
    fn mark_written(&mut self, length: usize) {
        // SAFETY: the length is within the capacity, and JavaScript has written that many bytes.
        unsafe { self.0.set_len(length.min(self.0.capacity())) }
    }

    /// Makes room for `length` bytes in all, and gives the address of the first.
    pub fn grow(&mut self, written: usize, length: usize) -> *mut u8 {
        self.mark_written(written);
        self.0.reserve_exact(length.saturating_sub(self.0.len()));
        self.0.as_mut_ptr()
    }

    pub fn take(&mut self, length: usize) -> Vec<u8> {
        self.mark_written(length);
        std::mem::take(&mut self.0)
    }

    pub fn written(&mut self, length: usize) -> &[u8] {
        self.mark_written(length);
        &self.0
    }

    pub fn take_encoded(&mut self, length: usize) -> String {
        // SAFETY: `TextEncoder` writes whole characters of valid UTF-8.
        unsafe { String::from_utf8_unchecked(self.take(length)) }
    }
}
