//! The types that levels, units.ron and nights.ron are parsed into, before any check.
//! docs/levels.md, kinds.md and nights.md describe every field.
//!
//! Whole numbers are read as `f64`. So `9.0` is accepted, and `-1` or `2.5` is reported together
//! with the file's other mistakes instead of stopping the parser.

mod charms;
mod choices;
mod effects;
mod kinds;
mod layer;
mod level;
mod night;
mod readers;
mod writers;

pub use self::{
    charms::*,
    choices::*,
    effects::*,
    kinds::*,
    layer::*,
    level::*,
    night::*,
    readers::{Count, NamedEntries},
    writers::*,
};
pub(crate) use super::{placement::right_angle, text::whole};
