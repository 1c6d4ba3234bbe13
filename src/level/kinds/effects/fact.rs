//! The label-and-value pairs that describe an effect to the player, and helpers that format them.

use crate::level::Ticks;

/// A label and a value, as in `("Armour", "3 off each hit")`.
pub type Fact = (String, String);

/// Writes a number with at most one decimal place.
pub fn format_decimal(number: f32) -> String {
    // Adding zero turns -0 into 0.
    ((number * 10.0).round() / 10.0 + 0.0).to_string()
}

/// Writes a number rounded to the nearest whole one.
pub fn format_whole(number: f32) -> String {
    format_decimal(number.round())
}

/// Writes 0.6 as "60%".
pub fn format_percent(fraction: f32) -> String {
    format!("{}%", format_whole(100.0 * fraction))
}

/// Writes a multiplier as the change that it makes: 1.5 as "+50%", and 0.8 as "−20%".
pub fn format_change(multiplier: f32) -> String {
    format!(
        "{}{}",
        if multiplier < 1.0 { "−" } else { "+" },
        format_percent((multiplier - 1.0).abs())
    )
}

/// Writes a time to the nearest quarter of a second, but never as nothing: 90 ticks as "1½ s".
pub fn format_seconds(time: Ticks) -> String {
    let quarters = ((4.0 * time.seconds()).round() as u32).max(time.0.min(1));
    match (quarters / 4, ["", "¼", "½", "¾"][quarters as usize % 4]) {
        (0, fraction) if quarters > 0 => format!("{fraction} s"),
        (whole, fraction) => format!("{whole}{fraction} s"),
    }
}

/// Shortens `text` to at most `max_length` characters, ending it with an ellipsis if it is cut.
pub fn elide(text: &str, max_length: usize) -> String {
    if text.chars().count() <= max_length {
        text.into()
    } else {
        text.chars().take(max_length.saturating_sub(1)).chain(['…']).collect()
    }
}
