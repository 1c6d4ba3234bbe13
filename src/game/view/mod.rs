//! Draws the battle and triggers its sounds. Nothing here changes the battle.
//!
//! The `land` is baked, and `effects` and scenery are entities that are built once. The rest is read
//! from the battle's components in each frame, and added to the lists that `paint` draws.

mod barricades;
mod beams;
pub mod cones;
mod creature;
mod drones;
mod effects;
mod flares;
mod footprints;
mod gates;
mod land;
mod meter;
mod mistakes;
pub mod portrait;
mod reactions;
pub mod ribbon;
mod shells;
mod signs;
mod sky;
mod smoke;
mod sounds;
mod trails;
mod troops;
pub mod turrets;
mod village;
mod weather;

use bevy::prelude::*;

pub use self::land::Baker;
use crate::game::{core::FieldInUse, paint::PaintSystems};

pub(super) fn plugin(app: &mut App) {
    let update = (
        land::bake_land,
        sky::update_sky,
        reactions::age_reactions,
        reactions::record_reactions,
        effects::expire_effects,
        // When there are too many effects, those spawned first are kept.
        village::update_village,
        effects::spawn_for_abilities,
        effects::spawn_for_removals,
        effects::spawn_for_shots,
        gates::light_entrances,
        weather::update_weather,
        footprints::leave_footprints,
    );
    // Within a list, what is added later lies on top.
    let draw = (
        gates::draw_gates,
        barricades::draw_unbaked_barricades,
        village::draw_village,
        cones::draw_cones,
        flares::draw_flares,
        trails::paint_trails.run_if(in_state(FieldInUse)),
        ribbon::paint_ribbon.run_if(in_state(FieldInUse)),
        troops::draw_troops,
        troops::expect_troops,
        turrets::draw_turrets,
        drones::draw_drones,
        effects::draw_effects,
        smoke::draw_smoke,
        beams::draw_beams,
        beams::draw_charges,
        shells::draw_shells,
        reactions::jolt_camera.run_if(in_state(FieldInUse)),
    );
    app.init_resource::<reactions::Reactions>()
        .init_resource::<Baker>()
        .init_resource::<village::Village>()
        .add_systems(Update, (update.chain(), draw.chain()).chain().in_set(PaintSystems::Battle))
        .add_plugins((meter::plugin, mistakes::plugin, sounds::plugin));
}
