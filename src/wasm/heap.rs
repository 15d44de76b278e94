//! The standard allocator, made to grow the memory in proportion.
//!
//! By itself it grows the memory 64 KiB at a time, and V8 may collect garbage at each step. With 8,000 clusters going
//! into a `Fleet`, that was nearly two thirds of the time, and the share rises with the size.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::hint::black_box;

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

const PAGE: usize = 64 << 10;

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

// SAFETY: each call goes on to `System` as it came.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        with_headroom(|| unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        with_headroom(|| unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
