//! Formats names and numbers for display to the player.

pub(crate) use crate::level::{
    elide, format_change, format_decimal, format_percent, format_seconds, format_whole,
    text::{capitalised, with_article},
};
use crate::level::{files::split_number, text::format_thousands};

/// Formats `number` with thousands separators, as in "1,500".
pub fn format_count(number: u64) -> String {
    format_thousands(number as f64)
}

/// Formats a count with its noun, as in "1 troop" or "2 troops".
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", format_count(number), if number == 1 { "" } else { "s" })
}

/// Formats a number of lives, as in "1 life" or "3 lives".
pub fn format_lives(number: u64) -> String {
    format!("{} {}", format_count(number), if number == 1 { "life" } else { "lives" })
}

/// Says that `number` of the player's turrets and barricades did not survive an edit of the level.
pub fn refund_message(number: u64) -> String {
    match number {
        1 => "1 thing that you built no longer fits, and was refunded".into(),
        _ => format!(
            "{} things that you built no longer fit, and were refunded",
            format_count(number)
        ),
    }
}

/// Returns the number that starts a level's file name, such as "03" for `03-blind-spot`. Returns
/// `None` if there is none, or if it has over three digits, as in `1066-hastings`.
pub fn level_number(stem: &str) -> Option<&str> {
    let (number, rest) = split_number(stem);
    ((1..=3).contains(&number.len()) && rest.starts_with('-')).then_some(number)
}
