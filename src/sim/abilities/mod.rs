//! Mechanics that depend on both troops and turrets: dazzling, drinking, drones, flares and
//! sneaking.

pub mod dazzle;
pub mod drink;
pub mod drone;
pub mod flare;
pub mod sneak;

use bevy::prelude::*;

pub use self::{
    dazzle::{Dazzled, Dazzler},
    drink::Drinker,
    drone::{
        flock::{Drone, DroneIdCounters, spawn_missing_drones, sync_drones},
        projectile::Projectile,
    },
    flare::Flare,
    sneak::{Sneak, SneakRoutes},
};

use crate::sim::core::AddTickMessage;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_message::<Dazzled>();
}
