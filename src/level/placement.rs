//! A turret as a level lists it or a player builds it.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

/// A turret's kind, place and standing orders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Turret")]
pub struct TurretPlacement {
    pub kind: String,
    pub at: Vec2,
    /// The middle of the sweep, in degrees.
    #[serde(default = "right_angle")]
    pub facing: f32,
    /// The whole width that the heading pans across, in degrees.
    #[serde(default = "right_angle")]
    pub sweep: f32,
    #[serde(default)]
    pub priority: Priority,
    /// By name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lenses: Vec<String>,
}

impl TurretPlacement {
    pub fn new(kind: &str, at: Vec2, facing: f32, sweep: f32) -> Self {
        Self { kind: kind.into(), at, facing, sweep, priority: Priority::Closest, lenses: vec![] }
    }
}

/// Which of the troops that it sees a turret targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Priority {
    #[default]
    Closest,
    /// With the least way left to go.
    First,
    Strongest,
    Weakest,
    Fastest,
}

impl Priority {
    pub const ALL: [Self; 5] =
        [Self::Closest, Self::First, Self::Strongest, Self::Weakest, Self::Fastest];
}

/// The `facing` or `sweep` of a turret that gives none.
pub fn right_angle() -> f32 {
    90.0
}
