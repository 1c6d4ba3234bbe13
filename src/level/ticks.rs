//! Game time, which is counted in whole ticks.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::text::whole;

/// The fixed rate at which the rules run.
pub const TICKS_PER_SECOND: f32 = 60.0;

/// A duration in ticks, or a moment as the number of ticks since its wave began.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Ticks(#[serde(deserialize_with = "whole")] pub u32);

impl Ticks {
    /// Converts seconds to the nearest whole number of ticks.
    pub const fn from_seconds(seconds: f32) -> Self {
        Self((seconds * TICKS_PER_SECOND + 0.5) as u32)
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND
    }

    /// Returns the time from `earlier` to this moment, or zero if `earlier` is later.
    pub fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }

    /// Multiplies this duration by `count`, saturating instead of overflowing.
    pub fn times(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}
