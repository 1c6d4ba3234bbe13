//! What every edit starts from, and how it rounds.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::input::Flip,
    level::{Level, format, text::Source},
};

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
