//! The standard allocator, with free lists for small blocks, and made to grow the memory in proportion.
//!
//! By itself it grows the memory 64 KiB at a time, and V8 may collect garbage at each step. With 8,000 clusters going
//! into a `Fleet`, that was nearly two thirds of the time, and the share rises with the size. Merging small blocks as
//! they are freed was a further quarter of the time of `Fleet.apply` on 150,000 pods.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::cell::Cell;
use std::hint::black_box;
use std::ptr::{copy_nonoverlapping, null_mut};

const PAGE: usize = 64 << 10;
/// The sizes of small blocks are multiples of this, and so are their addresses.
const STEP: usize = 8;
const LARGEST_SMALL: usize = 512;
/// Small blocks of one size are cut from so many bytes at a time, which they keep for good.
const SLAB: Layout = Layout::new::<[u64; 1024]>();

/// For each size, the first free block. A free block starts with the address of the next.
struct Heap([Cell<*mut u8>; LARGEST_SMALL / STEP]);

// SAFETY: this wasm has one thread.
unsafe impl Sync for Heap {}

#[global_allocator]
static HEAP: Heap = Heap([const { Cell::new(null_mut()) }; LARGEST_SMALL / STEP]);

/// If `allocate` grew the memory, grows it by an eighth more, which the allocator keeps for later.
fn with_headroom(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let pages = memory_size::<0>();
    let block = allocate();
    if memory_size::<0>() > pages {
        reserve(pages * (PAGE / 8));
    }
    block
}

#[cold]
fn reserve(bytes: usize) {
    let Ok(layout) = Layout::array::<u8>(bytes.max(1)) else { return };
    // SAFETY: the layout is not empty, and the block goes straight back to where it came from.
    unsafe {
        let block = black_box(System.alloc(layout));
        if !block.is_null() {
            System.dealloc(block, layout);
        }
    }
}

/// The block must be unused, and of the list's size.
unsafe fn push(list: &Cell<*mut u8>, block: *mut u8) {
    unsafe { block.cast::<*mut u8>().write(list.replace(block)) }
}

#[cold]
fn refill(list: &Cell<*mut u8>, size: usize) {
    // SAFETY: the layout is not empty, and the blocks lie side by side within the new slab.
    unsafe {
        let slab = with_headroom(|| System.alloc(SLAB));
        for number in (0..SLAB.size() / size).rev().filter(|_| !slab.is_null()) {
            push(list, slab.add(number * size));
        }
    }
}

impl Heap {
    /// None for a block that is not small.
    #[inline(always)]
    fn list(&self, size: usize, align: usize) -> Option<&Cell<*mut u8>> {
        self.0.get(size.wrapping_sub(1) / STEP).filter(|_| align <= STEP)
    }
}

// SAFETY: a layout alone decides whether its block is small, so each goes back to where it came from.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(list) = self.list(layout.size(), layout.align()) else {
            return with_headroom(|| unsafe { System.alloc(layout) });
        };
        if list.get().is_null() {
            refill(list, layout.size().next_multiple_of(STEP));
        }
        let block = list.get();
        if !block.is_null() {
            list.set(unsafe { block.cast::<*mut u8>().read() });
        }
        block
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if self.list(layout.size().min(size), layout.align()).is_none() {
            return with_headroom(|| unsafe { System.realloc(block, layout, size) });
        }
        unsafe {
            let new = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !new.is_null() {
                copy_nonoverlapping(block, new, layout.size().min(size));
                self.dealloc(block, layout);
            }
            new
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.list(layout.size(), layout.align()) {
            Some(list) => unsafe { push(list, block) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }
}
