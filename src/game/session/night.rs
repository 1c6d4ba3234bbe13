//! Runs a night in the windowed game: collects the scout's choice of wave without blocking a frame,
//! and handles the player's choices at the night's end.

use bevy::{prelude::*, window::RequestRedraw};

use super::orders::take_control;
use crate::{
    game::core::{FrameSystems, Screen},
    night,
    night::{Night, wait_for_scout},
};

pub(super) fn plugin(app: &mut App) {
    let is_scouting = |night: Option<Res<Night>>| night.is_some_and(|night| night.is_scouting());
    app.add_observer(continue_after_dawn.run_if(in_state(Screen::Play)))
        .add_observer(concede_night.run_if(in_state(Screen::Play)))
        .add_systems(Update, poll_scout.run_if(is_scouting).before(FrameSystems::Measure));
}

/// Installs the wave that the enemy's scout has chosen, as soon as its background job has finished.
fn poll_scout(world: &mut World) {
    // Keep frames coming, or an idle window would notice the result late.
    world.write_message(RequestRedraw);
    if !world.resource::<Night>().is_scout_running() {
        wait_for_scout(world);
    }
}

/// Continues a night that has reached dawn, with further waves until the player loses.
#[derive(Event, Clone)]
pub struct ContinueAfterDawn;

/// Carries a night on past dawn with further waves, under the player's control.
fn continue_after_dawn(_: On<ContinueAfterDawn>, mut commands: Commands) {
    commands.queue(night::continue_after_dawn);
    commands.queue(take_control);
}

/// Ends a night that could still be rewound or carried on.
#[derive(Event, Clone)]
pub struct ConcedeNight;

/// Marks the night as given up by the player, which ends it. Does nothing outside a night.
fn concede_night(_: On<ConcedeNight>, mut commands: Commands, night: Option<ResMut<Night>>) {
    if let Some(mut night) = night {
        night.is_conceded = true;
        commands.queue(take_control);
    }
}
