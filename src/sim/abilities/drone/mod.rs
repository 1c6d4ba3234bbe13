//! Drones, which hunt whatever any turret has seen.

pub mod flight;
pub mod flock;
pub mod projectile;
pub mod targeting;
