//! What each edit does to a level's text. Pure. An edit gives none if it cannot be made.

mod adding;
mod clips;
mod gates;
pub mod kinds;
mod shaping;
mod symmetry;
#[cfg(test)]
mod tests;
pub mod waves;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::adding::Stroke;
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

/// Without the stray digits of arithmetic in binary.
pub fn number(value: f32) -> String {
    ((f64::from(value) * 1000.0).round() as f32 / 1000.0 + 0.0).to_string()
}

pub fn pair(point: Vec2) -> String {
    format!("({}, {})", number(point.x), number(point.y))
}

fn list(points: &[Vec2]) -> String {
    format!("[{}]", points.iter().copied().map(pair).collect::<Vec<_>>().join(", "))
}

pub fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

/// "Iron Keep" becomes `iron-keep`.
pub fn slug(title: &str) -> String {
    let words = title.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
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

    fn length(&self, length: f32) -> f32 {
        (length / self.step).round().max(1.0) * self.step
    }

    fn degrees(&self, degrees: f32) -> f32 {
        (degrees / self.angle_step).round() * self.angle_step
    }

    fn on_field(&self, point: Vec2) -> Vec2 {
        self.snap(point).min(self.file.size).max(Vec2::ZERO)
    }
}
