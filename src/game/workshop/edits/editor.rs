//! The `Editor`, which is the input to every edit, and its snapping of positions and angles.

use std::sync::Arc;

use bevy::prelude::*;

use crate::level::{Level, format, text::Source};

/// A snapshot of the draft, with the snapping and symmetry settings. Its edit methods return new
/// text and leave the snapshot unchanged.
#[derive(Clone)]
pub struct Editor {
    /// The whole RON text of the draft, to which edits are applied.
    pub text: Source,
    /// The parsed form of `text`.
    pub file: Arc<format::Level>,
    /// The level built from the most recent valid draft, which may be older than `text`.
    pub level: Arc<Level>,
    /// The step that positions and lengths snap to, in field units.
    pub grid_step: f32,
    /// The step that angles snap to, in degrees.
    pub angle_step: f32,
    /// The symmetry about the field's centre that edits maintain. None if symmetry is off.
    pub symmetry: Option<Flip>,
}

/// A reflection or a half turn about some centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl Flip {
    /// Returns the image of `position`, flipped about `centre`.
    pub fn apply_to_point(self, position: Vec2, centre: Vec2) -> Vec2 {
        let signs = match self {
            Self::LeftRight => vec2(-1.0, 1.0),
            Self::TopBottom => vec2(1.0, -1.0),
            Self::HalfTurn => Vec2::NEG_ONE,
        };
        centre + (position - centre) * signs
    }

    /// Returns a heading after this flip, from 0 up to 360 degrees.
    pub fn apply_to_heading(self, heading: f32) -> f32 {
        let flipped = match self {
            Self::LeftRight => 180.0 - heading,
            Self::TopBottom => -heading,
            Self::HalfTurn => 180.0 + heading,
        };
        flipped.rem_euclid(360.0)
    }
}

impl Editor {
    /// Returns an editor of `text` with the same settings, for chaining edits. None if `text` does
    /// not parse.
    pub fn with_text(&self, text: Source) -> Option<Self> {
        let file = Arc::new(text.parse(|file: &format::Level| file.format).ok()?);
        Some(Self { text, file, ..self.clone() })
    }

    /// Rounds `point` to the nearest grid point.
    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point / self.grid_step).round() * self.grid_step
    }

    /// Rounds `distance` to a whole number of grid steps, and at least one.
    pub(super) fn snap_length(&self, distance: f32) -> f32 {
        (distance / self.grid_step).round().max(1.0) * self.grid_step
    }

    /// Rounds `angle`, in degrees, to the nearest multiple of `angle_step`.
    pub(super) fn snap_angle(&self, angle: f32) -> f32 {
        (angle / self.angle_step).round() * self.angle_step
    }

    /// Snaps `point` to the grid, and clamps it to the field.
    pub(super) fn snap_to_field(&self, point: Vec2) -> Vec2 {
        self.snap(point).min(self.file.size).max(Vec2::ZERO)
    }
}
