//! Shows the battle, and sounds it. Nothing here changes it.

mod afterglow;
mod beams;
pub mod cones;
mod cottage;
mod effects;
mod fences;
mod figure;
mod flares;
mod gates;
mod land;
mod map;
mod marks;
mod meter;
mod mistakes;
pub mod portrait;
pub mod ribbon;
mod rivers;
mod rocks;
mod shells;
mod signs;
mod sky;
mod smoke;
mod sounds;
mod trails;
mod troops;
pub mod turrets;
mod village;
mod walls;

use bevy::prelude::*;

pub use self::land::Baker;
use crate::game::{
    core::{FieldInUse, Screen},
    paint::PaintSystems,
};

pub(super) fn plugin(app: &mut App) {
    let prepare = (
        land::bake_land,
        sky::light_land,
        village::update_village,
        effects::age_effects,
        // When there are too many marks, those recorded first are kept.
        effects::record_turrets,
        effects::record_abilities,
        effects::record_removals,
        effects::record_hits,
        effects::clear_effects,
    );
    // Within a layer, what is painted later lies on top.
    let paint = (
        map::paint_map,
        rivers::paint_rivers,
        effects::paint_scorches,
        village::paint_lamps,
        afterglow::paint_afterglow,
        cones::paint_cones,
        flares::paint_flares,
        trails::paint_trails.run_if(in_state(FieldInUse)),
        ribbon::paint_ribbon.run_if(in_state(FieldInUse)),
        troops::paint_troops,
        smoke::paint_smoke,
        beams::paint_beams,
        effects::paint_marks,
        turrets::paint_turrets,
        turrets::paint_drones,
        shells::paint_shells,
        sky::paint_sun.run_if(in_state(Screen::Ending)),
        effects::jolt_camera.run_if(in_state(FieldInUse)),
    );
    app.init_resource::<effects::Effects>()
        .init_resource::<Baker>()
        .init_resource::<village::Village>()
        .add_systems(Update, (prepare.chain(), paint.chain()).chain().in_set(PaintSystems::Battle))
        .add_plugins((meter::plugin, mistakes::plugin, sounds::plugin));
}
