//! Troops: how they steer, move, are hurt and leave the field.

mod components;
pub mod cover;
pub mod creep;
pub mod damage;
pub mod gait;
pub mod index;
pub mod movement;
pub mod removal;
pub mod river;
mod spawn_queue;
pub mod wall;
pub mod waypoints;

use bevy::prelude::*;

pub use self::{
    components::*,
    cover::{Cover, Covers},
    creep::Creep,
    damage::{Damage, DamageQueue, DamageSource, Health, Hit},
    gait::{
        dodge::{Dodge, LOOK, Runner},
        fly::Fly,
        march::March,
        wander::Wander,
    },
    index::{IndexedTroop, TroopIndex},
    removal::{Fate, TroopRemoved},
    spawn_queue::*,
    wall::Walker,
    waypoints::Waypoints,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TroopIndex>()
        .init_resource::<Covers>()
        .init_resource::<DamageQueue>()
        .add_message::<Hit>()
        .add_message::<TroopRemoved>();
}
