//! Troops: how they steer, move, are hurt and leave the field.

mod components;
pub mod cover;
pub mod creep;
pub mod damage;
pub mod gait;
pub mod heal;
pub mod index;
pub mod movement;
pub mod offspring;
pub mod removal;
pub mod river;
pub mod shy;
pub mod slow;
pub mod smoke;
mod spawn_queue;
pub mod wall;
pub mod waypoints;

use bevy::prelude::*;

pub use self::{
    components::*,
    cover::{Cover, Covers},
    creep::Creep,
    damage::{Attacks, Blow, DamageQueue, DamageSource, Health, Hit, Splashed},
    gait::{
        dodge::{Dodge, LOOK, Runner},
        fly::Fly,
        march::March,
        wander::Wander,
    },
    heal::{Healed, Healer},
    index::{IndexedTroop, TroopIndex},
    offspring::{Summoned, Summoner},
    removal::{Fate, TroopRemoved},
    shy::Shy,
    slow::Slows,
    smoke::Cloud,
    spawn_queue::*,
    wall::Walker,
    waypoints::Waypoints,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TroopIndex>()
        .init_resource::<Covers>()
        .init_resource::<DamageQueue>()
        .add_message::<Hit>()
        .add_message::<Splashed>()
        .add_message::<Healed>()
        .add_message::<Summoned>()
        .add_message::<TroopRemoved>();
}
