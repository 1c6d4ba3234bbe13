//! What every edit starts from, and how it rounds.

use std::sync::Arc;

use bevy::prelude::*;

use crate::level::{Level, format, text::Source};

/// A level's text, with what it says and the last good level made from it.
#[derive(Clone)]
pub struct Editor {
    pub text: Source,
    pub file: Arc<format::Level>,
    pub level: Arc<Level>,
    /// What distances and angles are rounded to.
    pub step: f32,
    pub angle_step: f32,
    /// About the middle of the field.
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
    pub fn point(self, position: Vec2, centre: Vec2) -> Vec2 {
        let signs = match self {
            Self::LeftRight => vec2(-1.0, 1.0),
            Self::TopBottom => vec2(1.0, -1.0),
            Self::HalfTurn => Vec2::NEG_ONE,
        };
        centre + (position - centre) * signs
    }

    /// Returns the image of a heading, from 0 up to 360 degrees.
    pub fn degrees(self, degrees: f32) -> f32 {
        let flipped = match self {
            Self::LeftRight => 180.0 - degrees,
            Self::TopBottom => -degrees,
            Self::HalfTurn => 180.0 + degrees,
        };
        flipped.rem_euclid(360.0)
    }
}

impl Editor {
    /// The same, going on from an edited `text`.
    pub fn with(&self, text: Source) -> Option<Self> {
        let file = Arc::new(text.parse(|file: &format::Level| file.format).ok()?);
        Some(Self { text, file, ..self.clone() })
    }

    pub fn snap(&self, point: Vec2) -> Vec2 {
        (point / self.step).round() * self.step
    }

    pub(super) fn length(&self, length: f32) -> f32 {
        (length / self.step).round().max(1.0) * self.step
    }

    pub(super) fn degrees(&self, degrees: f32) -> f32 {
        (degrees / self.angle_step).round() * self.angle_step
    }

    pub(super) fn on_field(&self, point: Vec2) -> Vec2 {
        self.snap(point).min(self.file.size).max(Vec2::ZERO)
    }
}
