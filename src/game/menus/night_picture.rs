//! Saves a night's results as a picture, for the player to share.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use crate::{
    game::{
        core::{Files, Menu, Toast},
        session::{CurrentBattle, Session},
    },
    level::text::Source,
    night::Night,
};

/// The folder for pictures, within the player's data folder.
const FOLDER: &str = "pictures";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_picture.run_if(in_state(Menu::NightEnd)));
}

/// Saves what the window shows as a PNG file.
#[derive(Event, Clone)]
pub(super) struct SaveNightPicture;

/// Takes a screenshot, and writes it to a file that is named after the night and its score.
fn save_picture(
    _: On<SaveNightPicture>,
    mut commands: Commands,
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
) {
    let Some(night) = &battle.night else { return };
    let score = Night::score(&battle.battlefield.scenario, &battle.history, &battle.progress);
    let folder = files.data.join(FOLDER);
    let path = folder.join(format!(
        "{}-rank-{}-seed-{}-score-{score}.png",
        session.file.stem(),
        night.rank,
        night.seed
    ));
    let write = move |captured: On<ScreenshotCaptured>, mut toasts: MessageWriter<Toast>| {
        let save = || -> Result {
            std::fs::create_dir_all(&folder)?;
            Ok(captured.image.clone().try_into_dynamic()?.to_rgb8().save(&path)?)
        };
        let name = Source::display_path(&path);
        toasts.write(match save() {
            Ok(()) => Toast::Info(format!("Saved the picture as {name}")),
            Err(error) => Toast::Warning(format!(
                "Cannot save {name}: {}",
                error.to_string().lines().next().unwrap_or_default()
            )),
        });
    };
    commands.spawn(Screenshot::primary_window()).observe(write);
}
