//! Parses and validates the arguments that several commands share.

use std::path::Path;

use super::failure::Failure;
use crate::{
    battle::Plan,
    level::{Error, Level, files::Library},
};

/// Finds and loads the plan that `--plan` names.
pub fn read_plan(library: &Library, path: &Path) -> Result<Plan, Error> {
    Plan::from_source(library.find_plan(path).read()?)
}

/// Converts the value of `--wave`, which counts from 1, to an index that counts from 0. Fails if
/// `level` has no such wave.
pub fn wave_index(wave: u32, level: &Level) -> Result<usize, Failure> {
    let count = level.waves.len();
    let error = || Error::new(format!("there is no wave {wave}: {} has {count}", level.name));
    (wave as usize <= count).then(|| wave as usize - 1).ok_or_else(|| Failure::Usage(error()))
}

/// Parses an argument as a number, rejecting infinity and NaN.
pub fn parse_finite(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or_else(|| "expected a finite number".into())
}

/// Parses an argument as a finite number that is 0 or more.
pub fn parse_non_negative(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or_else(|| "expected a number, 0 or more".into())
}
