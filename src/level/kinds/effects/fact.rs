//! The label-and-value pairs that describe an effect to the player, and helpers that format them.

use crate::level::Ticks;

/// A label and a value, as in `("Armour", "3 off each hit")`.
pub type Fact = (String, String);

/// Writes a number with at most one decimal place.
pub fn format_decimal(number: f32) -> String {
    // Adding zero turns -0 into 0.
    ((number * 10.0).round() / 10.0 + 0.0).to_string()
}

/// Writes 0.6 as "60%".
pub(super) fn format_percent(fraction: f32) -> String {
    format!("{}%", format_decimal(100.0 * fraction))
}

/// Writes 90 ticks as "1.5 s".
pub(super) fn format_seconds(time: Ticks) -> String {
    format!("{} s", format_decimal(time.seconds()))
}

/// Shortens `text` to at most `max_length` characters, ending it with an ellipsis if it is cut.
pub fn elide(text: &str, max_length: usize) -> String {
    if text.chars().count() <= max_length {
        text.into()
    } else {
        text.chars().take(max_length.saturating_sub(1)).chain(['…']).collect()
    }
}
