//! A turret as a level lists it or a player builds it.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

/// A turret's kind, position, aim, target priority and lenses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Turret")]
pub struct TurretPlacement {
    /// The name of the turret's kind.
    pub kind: String,
    /// The turret's position, in field units.
    pub at: Vec2,
    /// The direction of the middle of the sweep, in degrees anticlockwise from east.
    #[serde(default = "right_angle")]
    pub facing: f32,
    /// The full angle that the turret pans across, in degrees.
    #[serde(default = "right_angle")]
    pub sweep: f32,
    /// How the turret chooses its target.
    #[serde(default)]
    pub priority: Priority,
    /// The names of the lenses that are fitted to the turret.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lenses: Vec<String>,
}

impl TurretPlacement {
    /// Creates a placement with no lenses that targets the closest troop. `facing` and `sweep` are
    /// in degrees.
    pub fn new(kind: &str, at: Vec2, facing: f32, sweep: f32) -> Self {
        Self { kind: kind.into(), at, facing, sweep, priority: Priority::Closest, lenses: vec![] }
    }
}

/// The rule by which a turret chooses its target among the troops that it sees.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
pub enum Priority {
    #[default]
    Closest,
    /// The troop with the shortest distance left to walk.
    First,
    Strongest,
    Weakest,
    Fastest,
}

/// Returns the default for `facing` and `sweep`, in degrees. Serde needs it as a function.
pub fn right_angle() -> f32 {
    90.0
}
