//! Turns a file as written into a `Level`, or finds everything that is wrong with it.
//!
//! A check that fails records its finding and returns a harmless stand-in, so that the checks after
//! it still run. No stand-in reaches a `Level`.

mod inherited_upgrades;
mod kinds;
mod lenses;
mod level;
mod map;
mod narrows;
mod night;
mod offspring;
mod overlay;
mod troop_kinds;
mod turret_kinds;
mod units;
mod values;
mod warnings;
mod waves;

pub use self::{
    level::level,
    units::{shared_units, units},
    warnings::unit_warnings,
};
