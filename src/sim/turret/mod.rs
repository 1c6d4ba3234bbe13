//! Turrets: what they see, how they turn, and how they fire.

mod combat;
mod components;
mod fork;
pub mod laser;
pub mod mortar;
pub mod pan;
mod pierce;
mod priority;
mod scorch;
mod shot;
mod sightline;
pub mod spot;
pub mod steer;
pub mod target;
mod vision;

use bevy::prelude::*;

pub use self::{
    combat::{Combat, TroopStatus},
    components::*,
    mortar::Shell,
    priority::{TargetRank, TroopStat},
    shot::{Fired, Shooter},
    sightline::*,
    steer::Steered,
    vision::Vision,
};
use crate::sim::core::AddTickMessage;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_message::<Fired>().init_resource::<spot::LatestMark>();
}
