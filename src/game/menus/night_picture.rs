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
/// The name of the UI node that the picture shows.
pub(super) const RESULTS_NODE: &str = "night results";
/// The margin round that node, in UI pixels. It ends where the buttons begin.
const MARGIN: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_picture.run_if(in_state(Menu::NightEnd)));
}

/// Saves the results that the window shows as a PNG file.
#[derive(Event, Clone)]
pub(super) struct SaveNightPicture;

/// Takes a screenshot of the results, and writes it to a file that is named after the night and its
/// score.
fn save_picture(
    _: On<SaveNightPicture>,
    mut commands: Commands,
    battle: CurrentBattle,
    session: Res<Session>,
    files: Res<Files>,
    nodes: Query<(&Name, &ComputedNode, &UiGlobalTransform)>,
) {
    let Some(night) = &battle.night else { return };
    let Some((_, node, transform)) = nodes.iter().find(|(name, ..)| name.as_str() == RESULTS_NODE)
    else {
        return;
    };
    let bounds = Rect::from_center_size(transform.translation, node.size())
        .inflate(MARGIN / node.inverse_scale_factor())
        .as_urect();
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
            let window = captured.image.clone().try_into_dynamic()?;
            let results =
                window.crop_imm(bounds.min.x, bounds.min.y, bounds.width(), bounds.height());
            Ok(results.to_rgb8().save(&path)?)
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
