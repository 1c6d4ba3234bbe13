//! The frame that a figure is drawn in.

use bevy::prelude::*;

/// Where a figure stands, which way it points (a unit vector), and its radius.
#[derive(Clone, Copy)]
pub struct Pose {
    pub at: Vec2,
    pub ahead: Vec2,
    pub size: f32,
}

impl Pose {
    /// A point given in radii, ahead and to the left.
    pub(super) fn point(self, ahead: f32, left: f32) -> Vec2 {
        self.at + self.ahead.rotate(vec2(ahead, left)) * self.size
    }

    /// A figure with two like sides, from the corners of its left one.
    pub(super) fn mirrored(self, side: &[(f32, f32)]) -> Vec<Vec2> {
        let right =
            side.iter().rev().filter(|(_, left)| *left != 0.0).map(|&(ahead, left)| (ahead, -left));
        side.iter().copied().chain(right).map(|(ahead, left)| self.point(ahead, left)).collect()
    }
}
