//! The supply beams to show: those of the wave in progress, or else those that the defence would
//! have with the ghost in its place.

use bevy::prelude::*;

use super::{Ghost, ghost::preview_order};
use crate::{
    game::core::FrameSystems,
    sim::{
        core::{Battlefield, Phase},
        turret::{Supply, Turret},
    },
};

pub(super) fn plugin(app: &mut App) {
    let update = update_shown_supply.after(preview_order).in_set(FrameSystems::Preview);
    app.init_resource::<ShownSupply>().add_systems(Update, update);
}

/// The supply beams that are drawn and labelled.
#[derive(Resource, Default, Deref)]
pub struct ShownSupply(Supply);

fn update_shown_supply(
    mut shown: ResMut<ShownSupply>,
    turrets: Query<&Turret>,
    supply: Res<Supply>,
    ghost: Res<Ghost>,
    phase: Res<Phase>,
    battlefield: Res<Battlefield>,
) {
    let is_proposing_turret = ghost.turret().is_some() && ghost.progress().is_some();
    if *phase != Phase::Waiting && !is_proposing_turret {
        shown.0 = supply.clone();
        return;
    }
    let turrets = Vec::from_iter(ghost.turrets_after(&turrets));
    if !turrets.iter().any(|turret| turret.loadout.is_relay()) {
        shown.0 = Supply::default();
        return;
    }
    let terrain = ghost
        .progress()
        .map_or(battlefield.terrain.clone(), |progress| progress.terrain(&battlefield.level));
    shown.0 = Supply::at_rest(&turrets, terrain.scenery.occluders());
}
