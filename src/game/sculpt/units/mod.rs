//! The models of troops, turrets and other figures. Each faces along the x axis and has a radius of
//! about 1.

mod anatomy;
mod beasts;
mod catalogue;
mod props;
mod turrets;
mod walkers;

pub use self::{
    catalogue::UnitModel,
    turrets::{TOWER_HEIGHT, muzzle_distance},
};
