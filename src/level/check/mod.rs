//! Turns a parsed file into a `Level`, or finds everything that is wrong with it.
//!
//! The checks are methods of `Findings`. A check that fails records the mistake and returns a
//! harmless placeholder, so that the later checks still run. No placeholder ever reaches a `Level`.
//! A parameter named `written` is a value as the file has it, and `place` is where in the file it
//! is.

mod bottleneck;
mod charms;
mod effects;
mod inherited_upgrades;
mod kinds;
mod lenses;
mod level;
mod map;
mod night;
mod offspring;

mod timed_walls;
mod troop_kinds;
mod turret_kinds;
mod units;
mod values;
mod warnings;
mod waves;

pub use self::{
    level::build_level,
    units::{apply_units_layer, built_in_units, is_built_in_units_file},
    warnings::unit_warnings,
};
