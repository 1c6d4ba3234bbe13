//! Levels, units.ron and nights.ron exactly as written, before any check.
//!
//! Whole numbers are read as `f64`. So `9.0` is accepted, and `-1` or `2.5` is reported together
//! with the file's other mistakes instead of stopping the parser.

mod kinds;
mod level;
mod night;
mod readers;
mod writers;

pub use self::{
    kinds::*,
    level::*,
    night::*,
    readers::{Count, Named},
    writers::*,
};
pub(crate) use super::{placement::right_angle, text::whole};
