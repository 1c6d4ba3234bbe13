//! Deserialises whole numbers, with or without a decimal point.

use std::fmt;

use serde::{
    Deserializer,
    de::{self, Visitor},
};

/// Deserialises `9` or `9.0` as an integer. Unlike reading an `f64`, it keeps every digit of a
/// large seed.
pub fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> Result<T, D::Error> {
    struct Whole;

    impl Visitor<'_> for Whole {
        type Value = u64;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a whole number, 0 or more")
        }

        fn visit_u64<E>(self, value: u64) -> Result<u64, E> {
            Ok(value)
        }

        fn visit_i64<E: de::Error>(self, value: i64) -> Result<u64, E> {
            value.try_into().map_err(|_| E::invalid_value(de::Unexpected::Signed(value), &self))
        }

        fn visit_f64<E: de::Error>(self, value: f64) -> Result<u64, E> {
            let is_whole = value.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&value);
            is_whole
                .then_some(value as u64)
                .ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), &self))
        }
    }

    let value = deserializer.deserialize_any(Whole)?;
    T::try_from(value)
        .map_err(|_| de::Error::custom(format!("{value} is past the limit of 4,294,967,295")))
}
