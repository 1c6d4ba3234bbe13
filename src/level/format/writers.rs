//! What keeps a file that serde writes as short as one written by hand.

use serde::{Serialize, Serializer};

use super::readers::Count;

/// Writes `9`, and not `9.0`.
pub fn write_whole<S: Serializer>(count: &Option<Count>, out: S) -> Result<S::Ok, S::Error> {
    count.map(|count| count as u64).serialize(out)
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
