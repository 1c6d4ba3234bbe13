//! Opens what the command line asked for.

use bevy::prelude::*;

use super::{autosave, capture::Capture, navigation::Navigator};
use crate::{
    game::core::{Menu, Navigate, Screen},
    launch::{Launch, LevelRequest},
};

pub(super) fn plugin(app: &mut App) {
    // A capture neither reads nor changes the player's save.
    let load_save = autosave::load_save.run_if(|launch: Res<LaunchRequest>| !launch.is_capture());
    app.add_systems(Startup, (load_save, open_first_screen).chain());
}

/// What the command line asked the game to open.
#[derive(Resource, Deref)]
pub struct LaunchRequest(pub Launch);

/// Opens the screen or level that the command line asked for, and offers to recover unsaved drafts.
fn open_first_screen(mut navigator: Navigator, mut commands: Commands, launch: Res<LaunchRequest>) {
    match &launch.0 {
        Launch::TitleScreen if navigator.store().is_first_launch => navigator.continue_game(),
        Launch::TitleScreen => navigator.show(Screen::Title),
        Launch::Play(request, None) => navigator.open_level(request.clone()),
        Launch::Play(request, Some(capture)) => {
            let plan = Some(request.plan.clone().unwrap_or_default());
            navigator.open_level(LevelRequest { plan, ..request.clone() });
            commands.insert_resource(Capture::new(capture.clone()));
        }
        Launch::Edit(file) => {
            navigator.open_level(file.clone().into());
            commands.write_message(Navigate::Workshop);
        }
    }
    // The workshop recovers its own level's draft automatically, so it needs no menu.
    if !navigator.store().drafts.is_empty() && !matches!(launch.0, Launch::Edit(_)) {
        navigator.open_menu(Menu::Recovery);
    }
}
