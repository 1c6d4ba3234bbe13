//! The models of troops, turrets and the other things that move. Each faces along x, and is built to
//! a radius of about 1.

mod anatomy;
mod beasts;
mod catalogue;
mod props;
mod turrets;
mod walkers;

pub use self::{
    catalogue::UnitModel,
    turrets::{TOWER_HEIGHT, lamp_reach},
};
