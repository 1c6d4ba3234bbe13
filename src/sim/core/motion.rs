//! Where things are. The rules never use `Transform`, which belongs to whatever draws them.

use bevy::prelude::*;

/// In field units, with x right and y up.
#[derive(Component, Clone, Copy, Debug)]
pub struct Position(pub Vec2);

/// Units a tick: the step being taken in this tick, or else the last one taken.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Velocity(pub Vec2);
