//! The kinds of turret, troop and lens, as checked. Their numbers come from units.ron and the level.

mod color;
mod lens;
mod troop;
mod turret;
mod units;

pub use self::{color::*, lens::*, troop::*, turret::*, units::*};
