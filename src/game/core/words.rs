//! Names and numbers, as the player reads them.

pub(crate) use crate::level::text::{capitalised as title, with_article};
use crate::level::{files::split_number, text::thousands};

/// With at most one decimal.
pub fn format_decimal(number: f32) -> String {
    ((number * 10.0).round() / 10.0 + 0.0).to_string()
}

pub fn count(number: u64) -> String {
    thousands(number as f64)
}

/// "1 troop", "2 troops".
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// "1 life", "3 lives".
pub fn lives(number: u64) -> String {
    format!("{} {}", count(number), if number == 1 { "life" } else { "lives" })
}

/// Says that `number` of the player's turrets and barricades did not survive an edit of the level.
pub fn refunded(number: u64) -> String {
    match number {
        1 => "1 thing that you built no longer fits, and was refunded".into(),
        _ => format!("{} things that you built no longer fit, and were refunded", count(number)),
    }
}

/// At most `most` characters of someone's text.
pub fn elide(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
    }
}

/// "03" for `03-blind-spot`. None where the digits are more likely a name's, as in `1066-hastings`.
pub fn level_number(stem: &str) -> Option<&str> {
    let (number, rest) = split_number(stem);
    ((1..=3).contains(&number.len()) && rest.starts_with('-')).then_some(number)
}
