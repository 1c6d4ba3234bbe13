//! Numbers, points and names, as they are written in a level's file.

use bevy::prelude::*;

pub(crate) use crate::level::text::quoted;

/// Formats a number as RON, rounded to three decimals to hide floating-point error.
pub fn format_number(value: f32) -> String {
    ((f64::from(value) * 1000.0).round() as f32 / 1000.0 + 0.0).to_string()
}

/// Formats a point as RON, such as `(10, 20)`.
pub fn format_point(point: Vec2) -> String {
    format!("({}, {})", format_number(point.x), format_number(point.y))
}

/// Formats points as a RON list, such as `[(0, 0), (10, 20)]`.
pub fn format_points(points: &[Vec2]) -> String {
    format!("[{}]", points.iter().copied().map(format_point).collect::<Vec<_>>().join(", "))
}

/// Converts a title to a name for a file or a kind: "Iron Keep" becomes `iron-keep`.
pub fn slug(title: &str) -> String {
    let words =
        title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_lowercase()
}
