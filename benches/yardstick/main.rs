//! Compares Sightline with libraries that do the same jobs, and measures it on very large battles.
//!
//! `cargo bench --no-default-features --features peers [-- peers | scale | bad | optics]`

mod optics;
mod peers;
mod scale;
mod scene;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::atomic::{AtomicUsize, Ordering},
    time::Instant,
};

fn main() {
    let parts: [(&str, fn()); 4] = [
        ("peers", peers::compare),
        ("scale", scale::sizes),
        ("bad", scale::bad_cases),
        ("optics", optics::measure),
    ];
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [job, troops] = &filters[..]
        && job == "resident"
    {
        return scale::print_resident(troops.parse().expect("a count"));
    }
    for (_, run) in parts
        .into_iter()
        .filter(|(name, _)| filters.is_empty() || filters.iter().any(|filter| filter == name))
    {
        run();
    }
}

/// Runs `job`, and returns how many seconds it took.
fn time_seconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Wraps the system's allocator to count the bytes that are currently allocated.
struct CountingAllocator;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: every call is passed to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_IN_USE.fetch_add(layout.size(), Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        BYTES_IN_USE.fetch_add(size.wrapping_sub(layout.size()), Ordering::Relaxed);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_IN_USE.fetch_sub(layout.size(), Ordering::Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn bytes_in_use() -> usize {
    BYTES_IN_USE.load(Ordering::Relaxed)
}
