//! Serde helpers that keep a generated file as short as one written by hand.

use serde::{Serialize, Serializer};

use super::readers::Count;

/// Serialises a count as `9` instead of `9.0`.
pub fn write_whole<S: Serializer>(count: &Option<Count>, serializer: S) -> Result<S::Ok, S::Error> {
    count.map(|count| count as u64).serialize(serializer)
}

/// Whether `value` is its default, for `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
