//! The kinds of turret, troop, lens and charm, once checked. Their numbers come from units.ron and
//! the level.

mod charm;
mod color;
mod effects;
mod lens;
mod troop;
mod turret;
mod units;

pub use self::{charm::*, color::*, effects::*, lens::*, troop::*, turret::*, units::*};
