//! A troop as it is to be drawn in this frame.

use bevy::prelude::*;

use crate::{
    game::{core::theme, paint::glyph},
    level::{TroopKind, TroopShape},
};

/// A figure's radius is at least this many pixels, if that does not more than double it.
const LEAST_SIZE: f32 = 8.5;

pub(super) struct Figure<'a> {
    pub kind: &'a TroopKind,
    pub color: LinearRgba,
    pub at: Vec2,
    pub ahead: Vec2,
    /// Seconds into its walk; 0 stands still.
    pub stride: f32,
    /// From 1 at a hit to 0.
    pub flash: f32,
    /// Likewise for a hit on its shield.
    pub parry: f32,
    /// A share of its whole health.
    pub health: f32,
    pub is_seen: bool,
    pub is_marked: bool,
}

impl<'a> Figure<'a> {
    pub fn still(kind: &'a TroopKind, at: Vec2, ahead: Vec2, is_seen: bool) -> Self {
        let color = theme::color(kind.color).into();
        Self {
            kind,
            color,
            at,
            ahead,
            stride: 0.0,
            flash: 0.0,
            parry: 0.0,
            health: 1.0,
            is_seen,
            is_marked: false,
        }
    }

    /// Its radius as it is drawn, where `pixel` is one pixel in field units.
    pub fn size(&self, pixel: f32) -> f32 {
        let body = glyph::troop_size(self.kind.shape, self.kind.radius);
        let least = if self.kind.shape == TroopShape::Dot { 0.0 } else { LEAST_SIZE * pixel };
        body.max(least.min(2.0 * body))
    }
}
