//! Connects the battle to the audio: sound effects for its events, and the mood that drives the
//! music.

mod actions;
mod battle_events;
mod danger;
mod mood;
mod steering;
mod stereo;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use crate::{game::core::FrameSystems, sim::core::Battlefield};

/// How often danger is measured. Measuring visits every troop, and the music follows it only
/// slowly.
const DANGER_UPDATE_INTERVAL: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    let systems = (
        battle_events::play_battle_sounds,
        battle_events::play_trait_sounds,
        actions::play_action_sounds,
        steering::play_steering_sounds,
        mood::set_stage,
        mood::set_sweeps,
        danger::set_danger.run_if(on_real_timer(DANGER_UPDATE_INTERVAL)),
    );
    app.add_systems(
        Update,
        systems.in_set(FrameSystems::React).run_if(resource_exists::<Battlefield>),
    );
}
