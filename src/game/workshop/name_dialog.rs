//! The dialog that asks for a level's name and pack, when creating, copying or moving a level.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    dialogs::dialog_sheet,
    document::Document,
    edits::{quoted, slug},
};
use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Screen, Toast, theme, words::elide},
        save::{SaveChange, SaveStore, level_key},
        session::Session,
        ui::{Panels, Submit, row, text, text_field, widgets::*},
    },
    level::{
        files::{File, Library, NewLevel, is_portable_name, is_reserved_pack_name},
        format,
        pack::Pack,
        text::{Place, Source, sanitise},
        writing::{write_atomically, write_new},
    },
};

/// The menus that ask for a name.
const NAME_MENUS: [Menu; 3] = [Menu::NewLevel, Menu::SaveAs, Menu::MoveLevel];
/// The text that a new level starts with.
const BLANK_LEVEL: &str = include_str!("blank.ron");
/// Maximum number of packs that are offered as buttons. Others are chosen by typing their names.
const MAX_PACK_BUTTONS: usize = 12;
/// Maximum number of a pack's turret kinds that are added to a new level's shop.
const MAX_SHOP_KINDS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NameDialog>()
        .add_observer(set_name)
        .add_observer(set_pack)
        .add_observer(create_file.run_if(is_name_dialog_open))
        .add_systems(
            Update,
            build_name_dialog.in_set(FrameSystems::Draw).run_if(is_name_dialog_open),
        );
    for menu in NAME_MENUS {
        app.add_systems(OnEnter(menu), reset_name_dialog);
    }
}

/// A run condition: the dialog that asks for a level's name is open.
fn is_name_dialog_open(menu: Res<State<Menu>>) -> bool {
    NAME_MENUS.contains(&menu)
}

/// The state of the dialog that asks for a level's name and pack.
#[derive(Resource, Default)]
struct NameDialog {
    /// The level's name as it was typed, from which its file name is derived.
    name: String,
    /// The name of the chosen pack. Empty for no pack.
    pack: String,
    /// The names of the existing packs.
    packs: Vec<String>,
    /// Whether the level is a map for nights rather than an ordinary level.
    is_night: bool,
    /// The current path of the level that is being moved. None when creating or copying a level.
    moved_from: Option<PathBuf>,
    /// The path that the level would be written to, or the reason that it cannot be. None until the
    /// author first changes or submits the dialog.
    target: Option<Result<PathBuf, String>>,
}

impl NameDialog {
    /// Returns the path for the entered name and pack, or a message that says why they cannot be
    /// used.
    fn target_path(&self, library: &Library) -> Result<PathBuf, String> {
        let (stem, pack) = (slug(&self.name), self.pack.trim());
        if stem.is_empty() {
            return Err("Give it a name, with a letter or a digit in it.".into());
        }
        let moved_from = self.moved_from.as_deref();
        if pack.is_empty() {
            if !is_portable_name(&stem) {
                return Err("Windows keeps that name for a device.".into());
            }
            let level = NewLevel { stem: &stem, is_night: self.is_night, pack: None, moved_from };
            return library
                .path_for_new_level(level)
                .map_err(|_| format!("There is already a level named {stem}."));
        }
        if !is_portable_name(pack) || is_reserved_pack_name(pack) {
            return Err("A pack's folder cannot have that name.".into());
        }
        let pack = library.pack(pack);
        Ok(pack.folder.join(pack.stem_for(&stem, moved_from) + ".ron"))
    }
}

/// Resets the naming dialog when it opens, filling it in from the current level.
fn reset_name_dialog(
    mut dialog: ResMut<NameDialog>,
    files: Res<Files>,
    session: Res<Session>,
    document: Option<Res<Document>>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
) {
    let current_pack = session.pack.as_ref().filter(|_| *screen == Screen::Workshop);
    let source_level = document
        .as_ref()
        .filter(|_| *menu != Menu::NewLevel)
        .map(|document| &document.last_valid_level);
    *dialog = NameDialog {
        name: source_level.map(|level| level.name.clone()).unwrap_or_default(),
        pack: current_pack.map(|pack| pack.name()).unwrap_or_default(),
        packs: files.packs().iter().map(Pack::name).collect(),
        is_night: source_level.is_some_and(|level| level.night.is_some()),
        moved_from: (*menu == Menu::MoveLevel).then(|| session.file.path.clone()),
        target: None,
    };
}

/// Sets the name of the level.
#[derive(Event, Clone)]
struct SetName(String);

/// Stores the typed name, and works out again where the level would be written.
fn set_name(name: On<SetName>, mut dialog: ResMut<NameDialog>, files: Res<Files>) {
    dialog.name = name.0.trim().into();
    dialog.target = Some(dialog.target_path(&files));
}

/// Sets the pack that the level goes in. An empty name means no pack.
#[derive(Event, Clone)]
struct SetPack(String);

/// Stores the chosen pack's name, and works out again where the level would be written.
fn set_pack(pack: On<SetPack>, mut dialog: ResMut<NameDialog>, files: Res<Files>) {
    dialog.pack = pack.0.trim().into();
    dialog.target = Some(dialog.target_path(&files));
}

/// Writes the new, copied or moved level under its chosen name, and opens it.
fn create_file(
    _: On<Submit>,
    mut dialog: ResMut<NameDialog>,
    files: Res<Files>,
    session: Res<Session>,
    document: Option<ResMut<Document>>,
    menu: Res<State<Menu>>,
    mut store: ResMut<SaveStore>,
    mut toasts: MessageWriter<Toast>,
    mut navigate: MessageWriter<Navigate>,
) {
    dialog.target = Some(dialog.target_path(&files));
    let Some(Ok(path)) = dialog.target.clone() else { return };

    let document = document.filter(|_| *menu != Menu::NewLevel);
    let text =
        document.as_ref().map_or_else(|| blank_level(&path), |document| document.draft.clone());
    let text = text.set(&Place::of("name"), &quoted(&dialog.name)).unwrap_or(text);
    let text = match text.for_destination(Pack::containing(&path).as_ref()) {
        Ok(text) => text,
        Err(error) => {
            dialog.target = Some(Err(format!(
                "Its pack's kinds cannot go with it. {}",
                error.summary().trim()
            )));
            return;
        }
    };
    let display_path = Source::display_path(&path);
    // When moving, remove the old file only if it has not changed on disk since it was last read or
    // saved.
    let is_unchanged_on_disk = |path: &&PathBuf| {
        Source::read(path).ok().as_ref() == document.as_ref().map(|document| &document.saved)
    };
    let moved_from = dialog.moved_from.as_ref().filter(is_unchanged_on_disk).cloned();
    let write = if moved_from.as_ref() == Some(&path) { write_atomically } else { write_new };
    if let Err(error) = write(&path, &text.encode()) {
        dialog.target = Some(Err(format!("Cannot write {display_path}: {error}")));
        return;
    }
    if let Some(mut document) = document {
        // The edits are safe in the new file.
        document.saved = document.draft.clone();
        store.record(SaveChange::Draft(session.key.clone(), None));
    }
    if moved_from.is_some_and(|old| old != path && fs::remove_file(old).is_ok()) {
        store.record(SaveChange::Moved {
            from: session.key.clone(),
            to: level_key(&files, &File::on_disk(&path)),
        });
    }
    toasts.write(Toast::Info(format!("Saved {display_path}")));
    navigate.write_batch([Navigate::CloseMenus, Navigate::Edit(File::on_disk(&path))]);
}

/// Returns the text of a new level at `path`. If the path is in a pack, the pack's turret kinds are
/// added to the shop.
fn blank_level(path: &Path) -> Source {
    let units = Pack::containing(path).and_then(|pack| pack.units()?.read().ok());
    let units = units.and_then(|source| source.parse(|units: &format::Units| units.format).ok());
    let names =
        units.into_iter().flat_map(|units| units.turret_kinds.0).map(|(name, _)| quoted(&name));
    let add_to_shop = |text: Source, name: String| {
        text.insert(&Place::of("shop"), usize::MAX, &name).unwrap_or(text)
    };
    names
        .filter(|name| !BLANK_LEVEL.contains(name))
        .take(MAX_SHOP_KINDS)
        .fold(Source::new("", BLANK_LEVEL), add_to_shop)
}

/// Builds the naming dialog for this frame.
fn build_name_dialog(
    mut panels: ResMut<Panels>,
    dialog: Res<NameDialog>,
    files: Res<Files>,
    menu: Res<State<Menu>>,
) {
    let (title, submit_label) = match **menu {
        Menu::SaveAs => ("Save as", "Save a copy"),
        Menu::MoveLevel => ("Rename or move", "Move"),
        _ => ("New level", "Create"),
    };
    let pack_button = |label: &str, pack: &str| {
        button(elide(label, 24), SetPack(pack.into())).height(28.0).highlighted(dialog.pack == pack)
    };
    let packs =
        dialog.packs.iter().take(MAX_PACK_BUTTONS).map(|pack| pack_button(&sanitise(pack), pack));
    let outcome = match &dialog.target {
        Some(Ok(path)) => {
            text(Source::display_path(path.strip_prefix(&files.assets).unwrap_or(path))).dim()
        }
        Some(Err(reason)) => text(reason).color(theme::ENEMY),
        None => text(" "),
    };
    let buttons = [
        button(submit_label, Submit).highlighted(true).grow().height(36.0),
        button("Cancel", Navigate::CloseMenu).grow().height(36.0),
    ];
    let sheet = dialog_sheet(title)
        .with(heading("Name"))
        .with(text_field("name", &dialog.name, SetName))
        .with(heading("Pack"))
        .with(text_field("pack", &dialog.pack, SetPack))
        .with(
            text("A pack's levels are played in order. Type a name for a new one.")
                .small()
                .dim()
                .wrap(),
        )
        .with_all((!dialog.packs.is_empty()).then(|| {
            row().no_shrink().flex_wrap().gap(4.0).with(pack_button("No pack", "")).with_all(packs)
        }))
        .with(outcome.small().wrap())
        .with(row().no_shrink().gap(6.0).with_all(buttons));
    panels.menu = Some(modal(**menu, sheet));
}
