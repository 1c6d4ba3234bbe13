//! Troops: how they steer, move, are hurt and leave the field.

mod active_effects;
mod blast;
mod components;
pub mod cover;
pub mod crowd;
pub mod damage;
pub mod gait;
pub mod heal;
mod hit;
pub mod index;
pub mod movement;
pub mod offspring;
pub mod removal;
pub mod river;
pub mod shove;
pub mod slow;
pub mod smoke;
mod spawn_queue;
pub mod step_accumulator;
pub mod trait_speed;
pub mod wall;
pub mod waypoints;

use bevy::prelude::*;

pub use self::{
    active_effects::*,
    blast::Blast,
    components::*,
    cover::Cover,
    crowd::InCrowd,
    damage::{Attacks, DamageQueue, Health, Hit, Splashed},
    gait::{
        dodge::{Dodge, LOOK_AHEAD_DISTANCE, Steering},
        fly::Fly,
        march::March,
        wander::Wander,
    },
    heal::{Healed, Healer},
    hit::*,
    index::{IndexedTroop, TroopIndex, TroopSlot},
    offspring::{Summoned, Summoner},
    removal::{Fate, TroopRemoved},
    shove::{Knockback, Shove},
    slow::Slows,
    smoke::SmokeCloud,
    spawn_queue::*,
    trait_speed::HasSpeedTrait,
    wall::Walker,
    waypoints::Waypoints,
};

use crate::{sim::core::AddTickMessage, vision::DynamicOccluders};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TroopIndex>()
        .init_resource::<DynamicOccluders>()
        .init_resource::<DamageQueue>()
        .init_resource::<ActiveEffects>()
        .add_tick_message::<Hit>()
        .add_tick_message::<Splashed>()
        .add_tick_message::<Healed>()
        .add_tick_message::<Summoned>()
        .add_tick_message::<TroopRemoved>();
}
