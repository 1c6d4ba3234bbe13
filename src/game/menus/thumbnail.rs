//! A level's picture on the Levels screen.

use bevy::prelude::*;

use crate::{game::view::portrait::portrait, level::Level};

/// In texels.
pub const THUMBNAIL: Vec2 = vec2(468.0, 270.0);

pub fn thumbnail(level: &Level) -> Image {
    portrait(level, THUMBNAIL)
}
