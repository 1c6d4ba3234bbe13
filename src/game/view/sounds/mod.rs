//! Connects the battle to the audio: sound effects for its events, and the mood that drives the
//! music.

mod danger;
mod happenings;
mod mood;
mod stereo;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{game::core::FrameSystems, sim::core::Battlefield};

/// How often danger is measured. Measuring visits every troop, and the music follows it only
/// slowly.
const DANGER_EVERY: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    let systems = (
        happenings::play_battle_sounds,
        happenings::play_trait_sounds,
        mood::set_stage,
        mood::set_sweeps,
        danger::set_danger.run_if(on_real_timer(DANGER_EVERY)),
    );
    app.add_systems(
        Update,
        systems.in_set(FrameSystems::React).run_if(resource_exists::<Battlefield>),
    );
}
