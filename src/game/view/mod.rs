//! Draws the battle and triggers its sounds. Nothing here changes the battle.
//!
//! The `land` is baked, and `effects` and scenery are entities that are built once. The rest is
//! read from the battle's components in each frame, and added to the lists that `paint` draws.

mod barricades;
mod beams;
pub mod cones;
mod drones;
mod effects;
mod error_banners;
mod flares;
mod footprints;
mod gates;
mod indicators;
mod land;
mod lanes;
pub mod level_picture;
mod meter;
mod reactions;
mod scout;
mod shells;
mod sky;
mod smoke;
mod sounds;
mod statuses;
mod supply;
mod trails;
mod troop_visual;
mod troops;
pub mod turrets;
mod village;
mod weather;

use bevy::prelude::*;

#[cfg(test)]
pub use self::land::Site;
pub use self::{
    land::{ShownSite, TerrainBaker},
    scout::ShownScout,
    trails::LeakTrailsShown,
};
use crate::game::{
    core::{FieldInUse, Screen},
    paint::PaintSystems,
};

pub(super) fn plugin(app: &mut App) {
    let update_systems = (
        land::bake_land,
        sky::update_sky,
        reactions::advance_reactions,
        reactions::record_reactions,
        effects::expire_effects,
        // When there are too many effects, those spawned first are kept.
        village::update_village,
        effects::spawn_for_abilities,
        effects::spawn_for_actions,
        effects::spawn_for_removals,
        effects::spawn_for_shots,
        gates::update_entrance_glows,
        weather::update_weather,
        footprints::leave_footprints,
    );
    // Within a list, what is added later lies on top.
    let draw_systems = (
        gates::draw_gates,
        (barricades::draw_unbaked_barricades, barricades::draw_coming_walls).chain(),
        village::draw_village,
        cones::draw_cones,
        flares::draw_flares,
        trails::draw_trails.run_if(in_state(FieldInUse)),
        lanes::draw_lanes.run_if(in_state(FieldInUse)),
        (
            troops::draw_troops,
            (scout::draw_scout, scout::draw_ghosts).chain().run_if(in_state(Screen::Play)),
        )
            .chain(),
        troops::preload_troop_sprites,
        turrets::draw_turrets,
        drones::draw_drones,
        effects::draw_effects,
        smoke::draw_smoke,
        statuses::draw_statuses,
        supply::draw_supply,
        beams::draw_beams,
        beams::draw_charges,
        shells::draw_shells,
        reactions::shake_camera.run_if(in_state(FieldInUse)),
    );
    app.init_resource::<reactions::Reactions>()
        .init_resource::<TerrainBaker>()
        .init_resource::<ShownSite>()
        .init_resource::<LeakTrailsShown>()
        .init_resource::<ShownScout>()
        .init_resource::<village::Village>()
        .add_systems(
            Update,
            (update_systems.chain(), draw_systems.chain()).chain().in_set(PaintSystems::Battle),
        )
        .add_plugins((meter::plugin, error_banners::plugin, sounds::plugin));
}
