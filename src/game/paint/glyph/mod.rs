//! The figures of units and of what the player builds, on the field and in icons alike.

mod barriers;
mod pose;
mod routes;
mod symbols;
mod troops;
mod turrets;

pub use self::{barriers::*, pose::Pose, routes::*, symbols::*, troops::*, turrets::*};
