//! Checks on single numbers, points, colours and texts.

use std::collections::HashSet;

use bevy::math::Vec2;

use crate::level::{
    Rgb, Ticks,
    format::NamedEntries,
    limits::{self, Bounds},
    text::{Findings, Place, format_thousands, sanitise},
};

impl Findings {
    /// Reports a `count` that is above `limit`, and returns whether it is within it. `what` names
    /// the things counted.
    pub fn check_count(&mut self, place: &Place, what: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.add_exceeded_limit(
                place,
                &format!("{} {what} are", format_thousands(count as f64)),
                limit as f64,
            );
        }
        count <= limit
    }

    /// Returns `value` if it is finite and within `bounds`. Otherwise reports it and returns none.
    fn check_bounds(&mut self, place: &Place, value: f64, bounds: Bounds) -> Option<f64> {
        let (name, min, max) = (place.name(), *bounds.start(), *bounds.end());
        // The minimum is compared as an `f32`, as the value was read, so that a value written
        // exactly as its minimum is accepted.
        let message = if !value.is_finite() {
            format!("`{name}` must be a finite number, not {value}")
        } else if value <= max && value as f32 >= min as f32 {
            return Some(value);
        } else if value > max || min < 0.0 {
            self.add_exceeded_limit(
                place,
                &format!("`{name}` is {},", format_thousands(value)),
                value.clamp(min, max),
            );
            return None;
        } else if min == 0.0 {
            format!("`{name}` cannot be negative")
        } else {
            format!("`{name}` must be at least {}", format_thousands(min))
        };
        self.add(place, message);
        None
    }

    /// Checks that `value` is within `bounds`, and returns it or a placeholder that is.
    pub fn check_number(&mut self, place: &Place, value: f32, bounds: Bounds) -> f32 {
        let placeholder = 5.0_f64.clamp(*bounds.start(), *bounds.end());
        self.check_bounds(place, value.into(), bounds).unwrap_or(placeholder) as f32
    }

    /// Checks that `value` is a whole number within `bounds`, and returns it or a placeholder.
    pub fn check_whole(&mut self, place: &Place, value: f64, bounds: Bounds) -> u32 {
        let min = *bounds.start();
        let value = self.check_bounds(place, value, bounds).unwrap_or(min);
        if value.fract() != 0.0 {
            self.add(place, format!("`{}` must be a whole number", place.name()));
        }
        value as u32
    }

    /// Checks an optional number, and returns `default` if it was left out.
    pub fn check_number_or(
        &mut self,
        place: &Place,
        value: Option<f32>,
        bounds: Bounds,
        default: f32,
    ) -> f32 {
        value.map_or(default, |value| self.check_number(place, value, bounds))
    }

    /// Checks an optional whole number, and returns `default` if it was left out.
    pub fn check_whole_or(
        &mut self,
        place: &Place,
        value: Option<f64>,
        bounds: Bounds,
        default: u32,
    ) -> u32 {
        value.map_or(default, |value| self.check_whole(place, value, bounds))
    }

    /// Checks a duration in seconds, and converts it to ticks.
    pub fn check_duration(&mut self, place: &Place, seconds: f32) -> Ticks {
        Ticks::from_seconds(self.check_number(place, seconds, limits::SECONDS))
    }

    /// Checks a duration like [`Self::check_duration`], and raises it to at least one tick.
    pub fn check_interval(&mut self, place: &Place, seconds: f32) -> Ticks {
        self.check_duration(place, seconds).max(Ticks(1))
    }

    /// Checks that a point is finite and within the limits, and returns whether it is. `place` is
    /// called only for a mistake, because a level can have very many points.
    pub fn check_point(&mut self, place: impl Fn() -> Place, point: Vec2) -> bool {
        let bad_axes = (0..2).filter(|&axis| !limits::COORDINATE.contains(&point[axis].into()));
        bad_axes
            .map(|axis| {
                self.check_bounds(&place().item(axis), point[axis].into(), limits::COORDINATE)
            })
            .count()
            == 0
    }

    /// Checks each of `points`, and returns whether all are valid.
    pub fn check_points(&mut self, place: &Place, points: &[Vec2]) -> bool {
        points
            .iter()
            .enumerate()
            .filter(|&(index, &point)| !self.check_point(|| place.item(index), point))
            .count()
            == 0
    }

    /// Checks the length of `written`, and returns it with control characters replaced by spaces.
    pub fn check_text(&mut self, place: &Place, written: &str) -> String {
        self.check_count(place, "characters", written.chars().count(), limits::MAX_TEXT_LENGTH);
        sanitise(written)
    }

    /// Parses a colour written as in "#5CE1E6". Reports anything else, and returns black for it.
    pub fn check_color(&mut self, place: &Place, text: &str) -> Rgb {
        let digits = text.strip_prefix('#').filter(|digits| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        });
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        if value.is_none() {
            self.add_with_help(
                place,
                format!("\"{text}\" is not a colour"),
                "write # and six hexadecimal digits, as in \"#5CE1E6\"",
            );
        }
        let [_, red, green, blue] = value.unwrap_or_default().to_be_bytes();
        Rgb([red, green, blue])
    }

    /// Checks the names of a map, and reports each one that an earlier entry already has.
    pub fn check_unique_names<T>(&mut self, place: &Place, what: &str, entries: &NamedEntries<T>) {
        let mut taken = HashSet::new();
        for (index, (name, _)) in entries.0.iter().enumerate() {
            self.check_text(&place.item(index), name);
            if !taken.insert(name) {
                self.add(&place.item(index), format!("there is already a {what} named \"{name}\""));
            }
        }
    }
}
