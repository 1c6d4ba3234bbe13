//! Shows the battle, and sounds it. Nothing here changes it.

pub mod cones;
mod effects;
pub mod map;
mod meter;
mod mistakes;
pub mod ribbon;
mod rivers;
mod sounds;
mod trails;
mod troops;
pub mod turrets;

use bevy::prelude::*;

use crate::game::{core::FieldInUse, paint::PaintSystems};

pub(super) fn plugin(app: &mut App) {
    // Within a layer, what is painted later lies on top.
    let battle = (
        map::paint_map,
        rivers::paint_rivers,
        cones::paint_cones,
        trails::paint_trails.run_if(in_state(FieldInUse)),
        ribbon::paint_ribbon.run_if(in_state(FieldInUse)),
        troops::paint_troops,
        effects::gather_effects,
        effects::paint_effects,
        turrets::paint_turrets,
        turrets::paint_drones,
    );
    app.init_resource::<effects::Effects>()
        .add_systems(Update, battle.chain().in_set(PaintSystems::Battle))
        .add_plugins((meter::plugin, mistakes::plugin, sounds::plugin));
}
