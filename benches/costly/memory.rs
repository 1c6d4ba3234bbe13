//! A global allocator that records peak memory use, and enforces a limit on it.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// The limit on heap memory. If it is exceeded, the benchmark aborts with "memory allocation
/// failed" instead of exhausting the machine.
const MAX_BYTES: usize = 300_000_000;

/// The number of bytes currently allocated.
static IN_USE: AtomicUsize = AtomicUsize::new(0);
/// The highest value of [`IN_USE`] since the last measurement began.
static PEAK: AtomicUsize = AtomicUsize::new(0);

/// Runs `job`, and returns the largest number of bytes that were allocated at once during it.
pub fn peak_during(job: impl FnOnce()) -> usize {
    PEAK.store(0, Relaxed);
    job();
    PEAK.load(Relaxed)
}

/// Wraps the system's allocator to count bytes and enforce [`MAX_BYTES`].
struct LimitedAllocator;

#[global_allocator]
static ALLOCATOR: LimitedAllocator = LimitedAllocator;

/// Records that a block is changing from `old` bytes to `new`, and calls `allocate` to do it.
/// Returns a null pointer instead if that would exceed [`MAX_BYTES`].
fn resize(old: usize, new: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let change = new.wrapping_sub(old);
    let in_use = IN_USE.fetch_add(change, Relaxed).wrapping_add(change);
    PEAK.fetch_max(in_use, Relaxed);
    if in_use > MAX_BYTES { std::ptr::null_mut() } else { allocate() }
}

// SAFETY: every call is either refused with a null pointer or passed to the system's allocator.
unsafe impl GlobalAlloc for LimitedAllocator {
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
