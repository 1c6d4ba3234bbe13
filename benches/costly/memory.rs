//! An allocator that notes the most bytes in use, and refuses to go past a cap.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// In bytes. Past it, the benchmark aborts with "memory allocation failed".
const CAP: usize = 300_000_000;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

pub fn peak_during(job: impl FnOnce()) -> usize {
    PEAK.store(0, Relaxed);
    job();
    PEAK.load(Relaxed)
}

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

/// Lets `allocate` turn a block of `old` bytes into one of `new`, unless that passes the cap.
fn resize(old: usize, new: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let change = new.wrapping_sub(old);
    let in_use = IN_USE.fetch_add(change, Relaxed).wrapping_add(change);
    PEAK.fetch_max(in_use, Relaxed);
    if in_use > CAP { std::ptr::null_mut() } else { allocate() }
}

// SAFETY: every call is either refused with a null pointer or passed to the system's allocator.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        resize(0, layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        resize(layout.size(), size, || unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}
