//! The dialog that asks for a level's name and pack, when creating, copying or moving a level.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{
    document::Document,
    edits::{quoted, slug},
    questions::question,
};
use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Screen, Toast, theme, words::elide},
        save::{Change, SaveStore, level_key},
        session::Session,
        ui::{Panels, Submit, row, text, text_field, widgets::*},
    },
    level::{
        files::{File, Library, NewLevel, is_plain_name, is_reserved},
        format,
        pack::Pack,
        text::{Place, Source, plain},
        writing::{write_atomically, write_new},
    },
};

/// The menus that ask for a name.
const MENUS: [Menu; 3] = [Menu::NewLevel, Menu::SaveAs, Menu::MoveLevel];
/// The text that a new level starts with.
const BLANK: &str = include_str!("blank.ron");
/// Maximum number of packs that are offered as buttons. Others are chosen by typing their names.
const MAX_PACKS: usize = 12;
/// Maximum number of a pack's turret kinds that are added to a new level's shop.
const MAX_SOLD: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Naming>()
        .add_observer(set_name)
        .add_observer(set_pack)
        .add_observer(create_file.run_if(is_naming))
        .add_systems(Update, ask_for_name.in_set(FrameSystems::Draw).run_if(is_naming));
    for menu in MENUS {
        app.add_systems(OnEnter(menu), begin_naming);
    }
}

/// A run condition: the dialog that asks for a level's name is open.
fn is_naming(menu: Res<State<Menu>>) -> bool {
    MENUS.contains(&menu)
}

/// The state of the dialog that asks for a level's name and pack.
#[derive(Resource, Default)]
struct Naming {
    name: String,
    /// The name of the chosen pack. Empty for no pack.
    pack: String,
    /// The names of the existing packs.
    packs: Vec<String>,
    is_night: bool,
    /// The current path of the level that is being moved. None when creating or copying a level.
    moved: Option<PathBuf>,
    /// The path that the level would be written to, or the reason that it cannot be. None until the
    /// author first changes or submits the dialog.
    target: Option<Result<PathBuf, String>>,
}

impl Naming {
    /// Returns the path for the entered name and pack, or a message that says why they cannot be
    /// used.
    fn choose_path(&self, library: &Library) -> Result<PathBuf, String> {
        let (stem, pack) = (slug(&self.name), self.pack.trim());
        if stem.is_empty() {
            return Err("Give it a name, with a letter or a digit in it.".into());
        }
        let moved_from = self.moved.as_deref();
        if pack.is_empty() {
            if !is_plain_name(&stem) {
                return Err("Windows keeps that name for a device.".into());
            }
            let level = NewLevel { stem: &stem, is_night: self.is_night, pack: None, moved_from };
            return library
                .path_for(level)
                .map_err(|_| format!("There is already a level named {stem}."));
        }
        if !is_plain_name(pack) || is_reserved(pack) {
            return Err("A pack's folder cannot have that name.".into());
        }
        let pack = library.pack(pack);
        Ok(pack.folder.join(pack.stem_for(&stem, moved_from) + ".ron"))
    }
}

/// Resets the naming dialog when it opens, filling it in from the current level.
fn begin_naming(
    mut naming: ResMut<Naming>,
    files: Res<Files>,
    session: Res<Session>,
    document: Option<Res<Document>>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
) {
    let own_pack = session.pack.as_ref().filter(|_| *screen == Screen::Workshop);
    let copied =
        document.as_ref().filter(|_| *menu != Menu::NewLevel).map(|document| &document.last_good);
    *naming = Naming {
        name: copied.map(|level| level.name.clone()).unwrap_or_default(),
        pack: own_pack.map(|pack| pack.name()).unwrap_or_default(),
        packs: files.packs().iter().map(Pack::name).collect(),
        is_night: copied.is_some_and(|level| level.night.is_some()),
        moved: (*menu == Menu::MoveLevel).then(|| session.file.path.clone()),
        target: None,
    };
}

/// Sets the name of the level.
#[derive(Event, Clone)]
struct SetName(String);

fn set_name(name: On<SetName>, mut naming: ResMut<Naming>, files: Res<Files>) {
    naming.name = name.0.trim().into();
    naming.target = Some(naming.choose_path(&files));
}

/// Sets the pack that the level goes in. An empty name means no pack.
#[derive(Event, Clone)]
struct SetPack(String);

fn set_pack(pack: On<SetPack>, mut naming: ResMut<Naming>, files: Res<Files>) {
    naming.pack = pack.0.trim().into();
    naming.target = Some(naming.choose_path(&files));
}

/// Writes the new, copied or moved level under its chosen name, and opens it.
fn create_file(
    _: On<Submit>,
    mut naming: ResMut<Naming>,
    files: Res<Files>,
    session: Res<Session>,
    document: Option<ResMut<Document>>,
    menu: Res<State<Menu>>,
    mut store: ResMut<SaveStore>,
    mut toasts: MessageWriter<Toast>,
    mut navigate: MessageWriter<Navigate>,
) {
    naming.target = Some(naming.choose_path(&files));
    let Some(Ok(path)) = naming.target.clone() else { return };

    let document = document.filter(|_| *menu != Menu::NewLevel);
    let text =
        document.as_ref().map_or_else(|| blank_level(&path), |document| document.draft.clone());
    let text = text.set(&Place::of("name"), &quoted(&naming.name)).unwrap_or(text);
    let text = match text.taken_to(Pack::around(&path).as_ref()) {
        Ok(text) => text,
        Err(error) => {
            naming.target =
                Some(Err(format!("Its pack's kinds cannot go with it. {}", error.gist().trim())));
            return;
        }
    };
    let shown = Source::shorten(&path);
    // When moving, remove the old file only if it has not changed on disk since it was last read or
    // saved.
    let is_as_saved =
        |path: &&PathBuf| Source::read(path).ok().as_ref() == document.as_ref().map(|document| &document.saved);
    let moved = naming.moved.as_ref().filter(is_as_saved).cloned();
    let write = if moved.as_ref() == Some(&path) { write_atomically } else { write_new };
    if let Err(error) = write(&path, &text.encode()) {
        naming.target = Some(Err(format!("Cannot write {shown}: {error}")));
        return;
    }
    if let Some(mut document) = document {
        // The edits are safe in the new file.
        document.saved = document.draft.clone();
        store.record(Change::Draft(session.key.clone(), None));
    }
    if moved.is_some_and(|old| old != path && fs::remove_file(old).is_ok()) {
        store.record(Change::Moved {
            from: session.key.clone(),
            to: level_key(&files, &File::on_disk(&path)),
        });
    }
    toasts.write(Toast::Info(format!("Saved {shown}")));
    navigate.write_batch([Navigate::CloseMenus, Navigate::Edit(File::on_disk(&path))]);
}

/// Returns the text of a new level at `path`. If the path is in a pack, the pack's turret kinds are
/// added to the shop.
fn blank_level(path: &Path) -> Source {
    let units = Pack::around(path).and_then(|pack| pack.units()?.read().ok());
    let units = units.and_then(|it| it.parse(|units: &format::Units| units.format).ok());
    let names = units.into_iter().flat_map(|it| it.turret_kinds.0).map(|(name, _)| quoted(&name));
    let sell = |text: Source, name: String| {
        text.insert(&Place::of("shop"), usize::MAX, &name).unwrap_or(text)
    };
    names.filter(|name| !BLANK.contains(name)).take(MAX_SOLD).fold(Source::new("", BLANK), sell)
}

/// Builds the naming dialog for this frame.
fn ask_for_name(
    mut panels: ResMut<Panels>,
    naming: Res<Naming>,
    files: Res<Files>,
    menu: Res<State<Menu>>,
) {
    let (title, verb) = match **menu {
        Menu::SaveAs => ("Save as", "Save a copy"),
        Menu::MoveLevel => ("Rename or move", "Move"),
        _ => ("New level", "Create"),
    };
    let choice = |label: &str, pack: &str| {
        button(elide(label, 24), SetPack(pack.into())).height(28.0).lit(naming.pack == pack)
    };
    let packs = naming.packs.iter().take(MAX_PACKS).map(|pack| choice(&plain(pack), pack));
    let outcome = match &naming.target {
        Some(Ok(path)) => {
            text(Source::shorten(path.strip_prefix(&files.assets).unwrap_or(path))).quiet()
        }
        Some(Err(why)) => text(why).color(theme::ENEMY),
        None => text(" "),
    };
    let buttons = [
        button(verb, Submit).lit(true).grow().height(36.0),
        button("Cancel", Navigate::CloseMenu).grow().height(36.0),
    ];
    let sheet = question(title)
        .with(heading("Name"))
        .with(text_field("name", &naming.name, SetName))
        .with(heading("Pack"))
        .with(text_field("pack", &naming.pack, SetPack))
        .with(
            text("A pack's levels are played in order. Type a name for a new one.")
                .small()
                .quiet()
                .wrap(),
        )
        .all(
            (!naming.packs.is_empty())
                .then(|| row().fixed().flowing().gap(4.0).with(choice("No pack", "")).all(packs)),
        )
        .with(outcome.small().wrap())
        .with(row().fixed().gap(6.0).all(buttons));
    panels.menu = Some(modal(**menu, sheet));
}
