//! Reads and checks the arguments that several commands take.

use std::path::Path;

use super::failure::Failure;
use crate::{
    battle::Plan,
    level::{Error, Level, files::Library},
};

pub fn read_plan(library: &Library, path: &Path) -> Result<Plan, Error> {
    Plan::read(library.find_plan(path).read()?)
}

/// `--wave`, counted from 0.
pub fn wave_index(wave: u32, level: &Level) -> Result<usize, Failure> {
    let count = level.waves.len();
    let fault = || Error::new(format!("there is no wave {wave}: {} has {count}", level.name));
    (wave as usize <= count).then(|| wave as usize - 1).ok_or_else(|| Failure::Usage(fault()))
}

pub fn finite(text: &str) -> Result<f32, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or_else(|| "expected a finite number".into())
}

pub fn not_negative(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or_else(|| "expected a number, 0 or more".into())
}
