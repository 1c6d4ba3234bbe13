//! Items that are grouped into numbered buckets, and stored in one array.

use std::ops::Range;

/// Items grouped by bucket, one bucket after another, so that consecutive buckets form one slice.
/// A counting sort builds it in linear time.
#[derive(Clone, Debug)]
pub struct Buckets<T> {
    /// The index in `items` at which each bucket starts, followed by the total number of items.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Buckets<T> {
    /// Returns one empty bucket.
    fn default() -> Self {
        Self { starts: vec![0, 0], items: Vec::new() }
    }
}

impl<T: Copy> Buckets<T> {
    /// Makes `count` buckets from pairs of a bucket's index and an item.
    pub fn new(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut buckets = Self { starts: Vec::new(), items: Vec::new() };
        buckets.refill(count, entries);
        buckets
    }

    /// Does what [`Self::new`] does, but reuses the allocations. Within a bucket, the items are in
    /// the reverse of their order in `entries`.
    pub fn refill(&mut self, count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) {
        let Self { starts, items } = self;
        starts.clear();
        starts.resize(count + 1, 0);
        entries.clone().for_each(|(bucket, _)| starts[bucket] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        match entries.clone().next() {
            Some((_, filler)) => items.resize(total as usize, filler),
            None => items.clear(),
        }
        entries.for_each(|(bucket, item)| {
            starts[bucket] -= 1;
            items[starts[bucket] as usize] = item;
        });
    }

    /// Returns the items of one bucket.
    #[inline]
    pub fn get(&self, bucket: usize) -> &[T] {
        self.span(bucket..bucket + 1)
    }

    /// Returns the items of a range of consecutive buckets.
    #[inline]
    pub fn span(&self, buckets: Range<usize>) -> &[T] {
        &self.items[self.starts[buckets.start] as usize..self.starts[buckets.end] as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_lands_in_its_own_bucket_and_a_refill_forgets_the_old_ones() {
        let mut buckets = Buckets::new(4, [(2, 'a'), (0, 'b'), (2, 'c'), (3, 'd')].into_iter());
        assert_eq!(buckets.get(2), ['c', 'a']);
        assert_eq!(buckets.span(0..2), ['b']);
        buckets.refill(2, [(1, 'e')].into_iter());
        assert_eq!(buckets.span(0..2), ['e']);
        assert!(buckets.get(0).is_empty());
    }
}
