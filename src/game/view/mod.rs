//! Paints the battle. Nothing here changes it.

pub mod cones;
mod effects;
pub mod map;
pub mod ribbon;
mod rivers;
mod trails;
mod troops;
pub mod turrets;

use bevy::prelude::*;

use super::Frame;
use crate::sim::target::Audience;

/// Painted in this order, which within a layer is from the bottom up.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coat {
    Battle,
    /// Ghosts, handles and other aids.
    Aids,
}

pub(super) fn plugin(app: &mut App) {
    let battle = (
        map::paint,
        rivers::paint,
        cones::paint,
        ribbon::paint,
        trails::paint,
        troops::paint,
        effects::paint,
        turrets::paint,
        turrets::paint_drones,
    );
    app.init_resource::<effects::Effects>()
        .init_resource::<Audience>()
        .add_plugins(ribbon::plugin)
        .configure_sets(Update, (Coat::Battle, Coat::Aids).chain().in_set(Frame::Draw))
        .add_systems(Update, effects::gather.in_set(Frame::Follow).after(super::clock::keep_time))
        .add_systems(Update, battle.chain().in_set(Coat::Battle));
}
