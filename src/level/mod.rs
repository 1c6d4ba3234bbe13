//! Levels: finding their files, reading them, and checking them once into types that the rules can
//! trust.
//!
//! `files` finds a file, and `text` parses it into the types of `format`. `migrate` converts an
//! older format to the current one, and `check` turns the result into a [`Level`]. `load` joins the
//! steps.

mod biome;
mod check;
mod checked;
pub(crate) mod files;
pub(crate) mod format;
mod formation;
pub(crate) mod import;
mod kinds;
pub(crate) mod limits;
mod load;
mod map;
mod material;
pub(crate) mod migrate;
pub(crate) mod night;
mod placement;
mod rocks;
mod shipped;
mod terrain;
pub(crate) mod text;
mod ticks;
mod wave;
pub(crate) mod writing;

pub(crate) use self::{
    biome::{Biome, PaletteOverrides},
    files::pack,
    formation::Formation,
    kinds::*,
    load::{check_nights, shared_units, unit_warnings},
    map::{Map, TimedWall},
    material::Material,
    placement::{Priority, TurretPlacement},
    rocks::Rock,
    terrain::*,
    ticks::*,
    wave::{Gate, Group, Wave},
};
pub use self::{checked::Level, text::Error};
