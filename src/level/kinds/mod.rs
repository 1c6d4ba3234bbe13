//! The kinds of turret, troop and lens, once checked. Their numbers come from units.ron and the
//! level.

mod color;
mod effects;
mod lens;
mod troop;
mod turret;
mod units;

pub use self::{color::*, effects::*, lens::*, troop::*, turret::*, units::*};
