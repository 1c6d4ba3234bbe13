//! Asks the processor for memory before it is needed, and does not wait for it.
//!
//! A very large battle does not fit in the caches, and one wait on memory is as long as a troop's
//! whole step. No result depends on these hints, and an address that holds nothing does no harm.

/// The bytes that a processor fetches at once.
const LINE: usize = 64;
/// A processor follows a run through memory by itself, but not into the next page.
const PAGE: usize = 4096;

#[derive(Clone, Copy)]
pub struct Address(usize);

impl Address {
    #[inline]
    pub fn of<T>(value: &T) -> Self {
        Self(std::ptr::from_ref(value).addr())
    }

    /// Its last byte, which may lie in the line after its first.
    #[inline]
    pub fn end_of<T>(value: &T) -> Self {
        Self::of(value).after(size_of::<T>().saturating_sub(1))
    }

    #[inline]
    pub fn after(self, bytes: usize) -> Self {
        Self(self.0.wrapping_add(bytes))
    }

    #[inline]
    pub fn fetch(self) {
        branches::prefetch_read_data::<u8, 0>(std::ptr::without_provenance(self.0));
    }
}

/// For a loop that has got to `value` in a long slice: fetches what it will come to a page later.
#[inline]
pub fn fetch_past<T>(value: &T) {
    Address::of(value).after(PAGE).fetch();
}

#[inline]
pub fn fetch_all<T>(values: &[T]) {
    let bytes = values.as_ptr_range();
    (bytes.start.addr() / LINE..bytes.end.addr().div_ceil(LINE))
        .for_each(|line| Address(line * LINE).fetch());
}
