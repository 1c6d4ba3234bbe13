//! The workshop's File menu, which also lists and reorders the levels of the current pack.

use bevy::prelude::*;

use super::{document::Document, draft::Workshop, saving::RevertLevel};
use crate::{
    game::{
        core::{FrameSystems, Menu, Navigate, Toast, words::elide},
        platform::OpenLevelsFolder,
        save::{SaveChange, level_key},
        session::Session,
        ui::{Element, Panels, ShowExplanation, row, widgets::*},
    },
    level::{files::File, pack::Pack},
};

/// Maximum number of a pack's levels that the File menu lists.
const MAX_LISTED_LEVELS: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::File), load_pack_levels)
        .add_observer(reorder_pack.run_if(in_state(Menu::File)))
        .add_systems(
            Update,
            build_file_menu.in_set(FrameSystems::Draw).run_if(in_state(Menu::File)),
        );
}

/// The file and display name of each level in the current pack, in play order.
#[derive(Resource)]
struct PackLevels(Vec<(File, String)>);

/// Reads the current pack's levels into `PackLevels` when the File menu opens.
fn load_pack_levels(mut commands: Commands, session: Res<Session>) {
    let levels = session.pack.as_ref().map(|pack| pack.levels()).unwrap_or_default();
    let named =
        levels.into_iter().take(MAX_LISTED_LEVELS).map(|file| (file.clone(), file.level_name()));
    commands.insert_resource(PackLevels(named.collect()));
}

/// Moves the level to this index in its pack, counting from 0.
#[derive(Event, Clone)]
struct MoveInPack(usize);

/// Saves the level, renames the pack's files into the new order, and reopens the level. The
/// player's saved progress follows each renamed file.
fn reorder_pack(event: On<MoveInPack>, mut workshop: Workshop) {
    let (index, file) = (event.0, workshop.session.file.clone());
    let Some(pack) = Pack::containing(&file.path).filter(|_| workshop.save()) else { return };
    let mut new_file = file.clone();
    let outcome = pack.reorder(&file, index, |from, to| {
        if from.file_name() == file.path.file_name() {
            new_file = File::on_disk(to);
        }
        let [from, to] = [from, to].map(|path| level_key(&workshop.files, &File::on_disk(path)));
        workshop.store.record(SaveChange::Moved { from, to });
    });
    workshop.navigate.write(Navigate::Edit(new_file));
    workshop.toasts.write(match outcome {
        Ok(()) => Toast::Info(format!("It is now level {} of {}", index + 1, pack.heading())),
        Err(error) => Toast::Warning(format!("Cannot rename the pack's files: {error}")),
    });
}

/// Builds the File menu for this frame.
fn build_file_menu(
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    session: Res<Session>,
    pack: Res<PackLevels>,
) {
    let revert =
        session.built_in_copy.as_ref().map(|_| match document.differs_from_original(&session) {
            true => menu_item_with_note(
                "Revert to the original",
                "yours is kept as a copy",
                RevertLevel,
            ),
            false => menu_item("Revert to the original", ShowExplanation("This is the original."))
                .available(false),
        });
    let is_user_level = session.built_in_copy.is_none() && !session.file.is_shipped();
    let level_row = |(index, (file, name)): (usize, &(File, String))| -> Element {
        let label = format!("{}  {}", index + 1, elide(name, 26));
        if file.path.file_name() != session.file.path.file_name() {
            return menu_item_with_note(&label, "open", Navigate::Edit(file.clone())).height(32.0);
        }
        let moves = [
            ("Move up", index.checked_sub(1)),
            ("Move down", Some(index + 1).filter(|&next| next < pack.0.len())),
        ];
        let buttons =
            moves.into_iter().filter_map(|(label, to)| Some(button(label, MoveInPack(to?))));
        space_between(
            row().pad(15.0, 0.0).with(heading(&label).font_size(16.0)),
            row().gap(4.0).with_all(buttons),
        )
    };
    let sheet =
        menu_dialog("File", 460.0)
            .with(menu_item("New level", Navigate::OpenMenu(Menu::NewLevel)))
            .with(menu_item("Save as", Navigate::OpenMenu(Menu::SaveAs)))
            .with_all(is_user_level.then(|| {
                menu_item("Rename, or move to a pack", Navigate::OpenMenu(Menu::MoveLevel))
            }))
            .with_all(revert)
            .with(menu_item("Open the folder of your levels", OpenLevelsFolder))
            .with_all((pack.0.len() > 1).then(|| heading("Its pack, in order")))
            .with_all(pack.0.iter().enumerate().filter(|_| pack.0.len() > 1).map(level_row))
            .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::File, sheet));
}
