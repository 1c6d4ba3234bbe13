//! The workshop's File menu, which also lists and reorders the levels of the current pack.

use bevy::prelude::*;

use super::{document::Document, draft::Workshop, saving::RevertLevel};
use crate::{
    game::{
        core::{FrameSystems, Menu, Navigate, Toast, words::elide},
        platform::OpenLevelsFolder,
        save::{Change, level_key},
        session::Session,
        ui::{Element, Explain, Panels, row, widgets::*},
    },
    level::{files::File, pack::Pack},
};

/// Maximum number of a pack's levels that the File menu lists.
const MAX_LISTED: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::File), list_pack)
        .add_observer(reorder.run_if(in_state(Menu::File)))
        .add_systems(
            Update,
            describe_file_menu.in_set(FrameSystems::Draw).run_if(in_state(Menu::File)),
        );
}

/// The file and display name of each level in the current pack, in play order.
#[derive(Resource)]
struct PackLevels(Vec<(File, String)>);

/// Reads the current pack's levels into `PackLevels` when the File menu opens.
fn list_pack(mut commands: Commands, session: Res<Session>) {
    let levels = session.pack.as_ref().map(|pack| pack.levels()).unwrap_or_default();
    let named = levels.into_iter().take(MAX_LISTED).map(|file| (file.clone(), file.level_name()));
    commands.insert_resource(PackLevels(named.collect()));
}

/// Moves the level to this index in its pack, counting from 0.
#[derive(Event, Clone)]
struct MoveInPack(usize);

/// Saves the level, renames the pack's files into the new order, and reopens the level. The
/// player's saved progress follows each renamed file.
fn reorder(event: On<MoveInPack>, mut workshop: Workshop) {
    let (index, file) = (event.0, workshop.session.file.clone());
    let Some(pack) = Pack::around(&file.path).filter(|_| workshop.save()) else { return };
    let mut own = file.clone();
    let outcome = pack.reorder(&file, index, |from, to| {
        if from.file_name() == file.path.file_name() {
            own = File::on_disk(to);
        }
        let [from, to] = [from, to].map(|path| level_key(&workshop.files, &File::on_disk(path)));
        workshop.store.record(Change::Moved { from, to });
    });
    workshop.navigate.write(Navigate::Edit(own));
    workshop.toasts.write(match outcome {
        Ok(()) => Toast::Info(format!("It is now level {} of {}", index + 1, pack.heading())),
        Err(error) => Toast::Warning(format!("Cannot rename the pack's files: {error}")),
    });
}

/// Builds the File menu for this frame.
fn describe_file_menu(
    mut panels: ResMut<Panels>,
    document: Res<Document>,
    session: Res<Session>,
    pack: Res<PackLevels>,
) {
    let revert =
        session.built_in.as_ref().map(|_| match document.differs_from_original(&session) {
            true => {
                noted_menu_item("Revert to the original", "yours is kept as a copy", RevertLevel)
            }
            false => {
                menu_item("Revert to the original", Explain("This is the original.")).ready(false)
            }
        });
    let is_own = session.built_in.is_none() && !session.file.is_shipped();
    let line = |(index, (file, name)): (usize, &(File, String))| -> Element {
        let label = format!("{}  {}", index + 1, elide(name, 26));
        if file.path.file_name() != session.file.path.file_name() {
            return noted_menu_item(&label, "open", Navigate::Edit(file.clone())).height(32.0);
        }
        let places = [
            ("Move up", index.checked_sub(1)),
            ("Move down", Some(index + 1).filter(|&it| it < pack.0.len())),
        ];
        let buttons =
            places.into_iter().filter_map(|(word, to)| Some(button(word, MoveInPack(to?))));
        spread(row().pad(15.0, 0.0).with(heading(&label).font(16.0)), row().gap(4.0).all(buttons))
    };
    let sheet =
        menu_sheet("File", 460.0)
            .with(menu_item("New level", Navigate::OpenMenu(Menu::NewLevel)))
            .with(menu_item("Save as", Navigate::OpenMenu(Menu::SaveAs)))
            .all(is_own.then(|| {
                menu_item("Rename, or move to a pack", Navigate::OpenMenu(Menu::MoveLevel))
            }))
            .all(revert)
            .with(menu_item("Open the folder of your levels", OpenLevelsFolder))
            .all((pack.0.len() > 1).then(|| heading("Its pack, in order")))
            .all(pack.0.iter().enumerate().filter(|_| pack.0.len() > 1).map(line))
            .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::File, sheet));
}
