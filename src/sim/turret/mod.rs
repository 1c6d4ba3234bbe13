//! Turrets: what they see, how they turn, and how they fire.

mod best_target;
mod combat;
mod components;
mod fork;
pub mod laser;
mod lit_share;
pub mod mortar;
pub mod pan;
mod pierce;
mod priority;
pub mod relay;
mod scorch;
mod seen_troops;
mod shot;
mod shot_modifiers;
mod sightline;
mod situation;
pub mod spot;
pub mod steer;
pub mod target;
mod vision;

use bevy::prelude::*;

pub use self::{
    combat::{BattleCombat, Combat, Lamp, Sighting, TroopStatus},
    components::*,
    lit_share::lit_share,
    mortar::Shell,
    priority::{TargetRank, TargetRanker, TroopStat},
    relay::{Inflow, Supply, SupplyBeam},
    shot::{Fired, Shooter, any_weapon_ready},
    sightline::*,
    situation::{Approach, Situation},
    steer::Steered,
    vision::Vision,
};
use crate::sim::core::AddTickMessage;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_message::<Fired>().init_resource::<spot::LatestMark>().init_resource::<Supply>();
}
