//! How the troops of a group are arranged as they enter.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Formation {
    /// One after another, each at a random point of the gate.
    #[default]
    Scatter,
    /// One after another, at its middle.
    Column,
    /// All at once, spread along it.
    Rank,
    /// In pairs behind a leader, each pair so many units further aside and back.
    Wedge { side: f32, back: f32 },
}
