//! Position and velocity. The simulation never uses `Transform`, which is left to the rendering
//! code.

use bevy::prelude::*;

/// An entity's position in field units, with x to the right and y up.
#[derive(Component, Clone, Copy, Debug)]
pub struct Position(pub Vec2);

/// An entity's velocity in units per tick. It is the step being taken in this tick, or else the
/// last one taken.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Velocity(pub Vec2);
