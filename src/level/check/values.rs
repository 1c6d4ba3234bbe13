//! Checks on single numbers, points, colours and texts.

use std::collections::HashSet;

use bevy::math::Vec2;

use crate::level::{
    Rgb, Ticks,
    format::Named,
    limits::{self, Bounds},
    text::{Findings, Place, plain, thousands},
};

impl Findings {
    /// Whether `count` is within `limit`.
    pub fn at_most(&mut self, place: &Place, what: &str, count: usize, limit: usize) -> bool {
        if count > limit {
            self.add_past_limit(
                place,
                &format!("{} {what} are", thousands(count as f64)),
                limit as f64,
            );
        }
        count <= limit
    }

    fn bounded(&mut self, place: &Place, value: f64, bounds: Bounds) -> Option<f64> {
        let (name, least, most) = (place.name(), *bounds.start(), *bounds.end());
        // Compared as they will be stored, so that a value written as its bound is within it.
        let message = if !value.is_finite() {
            format!("`{name}` must be a finite number, not {value}")
        } else if value <= most && value as f32 >= least as f32 {
            return Some(value);
        } else if value > most || least < 0.0 {
            self.add_past_limit(
                place,
                &format!("`{name}` is {},", thousands(value)),
                value.clamp(least, most),
            );
            return None;
        } else if least == 0.0 {
            format!("`{name}` cannot be negative")
        } else {
            format!("`{name}` must be at least {}", thousands(least))
        };
        self.add(place, message);
        None
    }

    pub fn number(&mut self, place: &Place, value: f32, bounds: Bounds) -> f32 {
        let stand_in = 5.0_f64.clamp(*bounds.start(), *bounds.end());
        self.bounded(place, value.into(), bounds).unwrap_or(stand_in) as f32
    }

    pub fn whole(&mut self, place: &Place, value: f64, bounds: Bounds) -> u32 {
        let least = *bounds.start();
        let value = self.bounded(place, value, bounds).unwrap_or(least);
        if value.fract() != 0.0 {
            self.add(place, format!("`{}` must be a whole number", place.name()));
        }
        value as u32
    }

    /// For a field that may be left out.
    pub fn number_or(&mut self, place: &Place, value: Option<f32>, bounds: Bounds, or: f32) -> f32 {
        value.map_or(or, |value| self.number(place, value, bounds))
    }

    pub fn whole_or(&mut self, place: &Place, value: Option<f64>, bounds: Bounds, or: u32) -> u32 {
        value.map_or(or, |value| self.whole(place, value, bounds))
    }

    pub fn time(&mut self, place: &Place, seconds: f32) -> Ticks {
        Ticks::from_seconds(self.number(place, seconds, limits::SECONDS))
    }

    /// A wait that is at least one tick.
    pub fn interval(&mut self, place: &Place, seconds: f32) -> Ticks {
        self.time(place, seconds).max(Ticks(1))
    }

    /// Whether the point is finite and within the limits. The place is built only for a mistake.
    pub fn point(&mut self, place: impl Fn() -> Place, point: Vec2) -> bool {
        let faults = (0..2).filter(|&axis| !limits::COORDINATE.contains(&point[axis].into()));
        faults
            .map(|axis| self.bounded(&place().item(axis), point[axis].into(), limits::COORDINATE))
            .count()
            == 0
    }

    pub fn points(&mut self, place: &Place, points: &[Vec2]) -> bool {
        points
            .iter()
            .enumerate()
            .filter(|&(index, &point)| !self.point(|| place.item(index), point))
            .count()
            == 0
    }

    pub fn text(&mut self, place: &Place, text: &str) -> String {
        self.at_most(place, "characters", text.chars().count(), limits::TEXT);
        plain(text)
    }

    pub fn color(&mut self, place: &Place, text: &str) -> Rgb {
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

    /// Reports every name that an earlier entry has taken.
    pub fn distinct<T>(&mut self, place: &Place, what: &str, entries: &Named<T>) {
        let mut taken = HashSet::new();
        for (index, (name, _)) in entries.0.iter().enumerate() {
            self.text(&place.item(index), name);
            if !taken.insert(name) {
                self.add(&place.item(index), format!("there is already a {what} named \"{name}\""));
            }
        }
    }
}
