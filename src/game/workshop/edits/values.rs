//! Numbers, points and names, as they are written in a level's file.

use bevy::prelude::*;

pub(crate) use crate::level::text::quoted;

/// Formats a number as RON, rounded to three decimals to hide floating-point error.
pub fn number(value: f32) -> String {
    ((f64::from(value) * 1000.0).round() as f32 / 1000.0 + 0.0).to_string()
}

/// Formats a point as RON, such as `(10, 20)`.
pub fn pair(point: Vec2) -> String {
    format!("({}, {})", number(point.x), number(point.y))
}

/// Formats points as a RON list, such as `[(0, 0), (10, 20)]`.
pub fn list(points: &[Vec2]) -> String {
    format!("[{}]", points.iter().copied().map(pair).collect::<Vec<_>>().join(", "))
}

/// Converts a title to a name for a file or a kind: "Iron Keep" becomes `iron-keep`.
pub fn slug(title: &str) -> String {
    let words = title.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}
