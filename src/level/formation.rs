//! How the troops of a group are arranged as they enter.

use serde::{Deserialize, Serialize};

/// Where and when the troops of a group enter through their gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Formation {
    /// Troops enter one after another, each at a random point of the gate.
    #[default]
    Scatter,
    /// Troops enter one after another, at the middle of the gate.
    Column,
    /// Troops enter all at once, spread evenly along the gate.
    Rank,
    /// Troops enter in pairs behind a leader. Each pair is `side` units further out and `back`
    /// units further behind than the one before.
    Wedge { side: f32, back: f32 },
}
