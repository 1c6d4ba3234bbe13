//! The File menu, and the question of a name and a pack for a new level or a copy.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    edits::{quoted, slug},
    questions::question,
    state::WorkshopState,
};
use crate::{
    game::{
        core::{Files, FrameSystems, Menu, Navigate, Screen, Toast, theme, words::elide},
        input::{Action, FileAction},
        platform::{Change, SaveStore},
        session::Session,
        ui::{Panels, row, text, text_field, widgets::*},
    },
    level::{
        files::{File, LEVELS, Library, NIGHTS},
        pack::{Pack, is_plain_name, is_reserved},
        text::{Place, Source, plain},
        writing::write_new,
    },
};

const BLANK: &str = include_str!("blank.ron");
/// The rest are chosen by typing their names.
const MOST_PACKS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    let is_naming = || in_state(Menu::NewLevel).or_else(in_state(Menu::SaveAs));
    let menus = (describe_file_menu.run_if(in_state(Menu::File)), ask_for_name.run_if(is_naming()));
    app.init_resource::<Naming>()
        .add_systems(OnEnter(Menu::NewLevel), begin_naming)
        .add_systems(OnEnter(Menu::SaveAs), begin_naming)
        .add_observer(follow_action.run_if(is_naming()))
        .add_systems(Update, menus.in_set(FrameSystems::Draw));
}

#[derive(Resource, Default)]
struct Naming {
    name: String,
    /// Empty for none.
    pack: String,
    packs: Vec<String>,
    is_night: bool,
    /// Where it would go, or why it cannot.
    target: Option<Result<PathBuf, String>>,
}

impl Naming {
    fn choose_path(&self, library: &Library) -> Result<PathBuf, String> {
        let (stem, pack) = (slug(&self.name), self.pack.trim());
        if stem.is_empty() {
            return Err("Give it a name, with a letter or a digit in it.".into());
        }
        if pack.is_empty() {
            // A file with a shipped level's name would hide that level.
            let is_taken =
                library.loose_levels().iter().any(|it| it.stem().eq_ignore_ascii_case(&stem));
            let path = library
                .assets
                .join(if self.is_night { NIGHTS } else { LEVELS })
                .join(stem.clone() + ".ron");
            return if is_taken {
                Err(format!("There is already a level named {stem}."))
            } else {
                Ok(path)
            };
        }
        if !is_plain_name(pack) || is_reserved(pack) {
            return Err("A pack's folder cannot have that name.".into());
        }
        let known = self.packs.iter().find(|known| known.to_lowercase() == pack.to_lowercase());
        let pack = library.pack(known.map_or(pack, String::as_str));
        Ok(pack.folder.join(pack.next_stem(&stem) + ".ron"))
    }
}

fn begin_naming(
    mut naming: ResMut<Naming>,
    files: Res<Files>,
    session: Res<Session>,
    state: Option<Res<WorkshopState>>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
) {
    let own_pack = Pack::around(&session.file.path).filter(|_| *screen == Screen::Workshop);
    let copied = state.as_ref().filter(|_| *menu == Menu::SaveAs).map(|state| &state.last_good);
    *naming = Naming {
        name: copied.map(|level| level.name.clone()).unwrap_or_default(),
        pack: own_pack.map(|pack| pack.name()).unwrap_or_default(),
        packs: files.packs().iter().map(Pack::name).collect(),
        is_night: copied.is_some_and(|level| level.night.is_some()),
        target: None,
    };
}

fn follow_action(
    action: On<Action>,
    mut naming: ResMut<Naming>,
    files: Res<Files>,
    session: Res<Session>,
    state: Option<ResMut<WorkshopState>>,
    menu: Res<State<Menu>>,
    mut store: ResMut<SaveStore>,
    mut toasts: MessageWriter<Toast>,
    mut navigate: MessageWriter<Navigate>,
) {
    let Action::File(action) = &*action else { return };
    match action {
        FileAction::SetName(name) => naming.name = name.trim().into(),
        FileAction::SetPack(pack) => naming.pack = pack.trim().into(),
        _ => {}
    }
    naming.target = Some(naming.choose_path(&files));
    let (FileAction::Create, Some(Ok(path))) = (action, naming.target.clone()) else { return };

    let state = state.filter(|_| *menu == Menu::SaveAs);
    let text = state.as_ref().map_or(Source::new("", BLANK), |state| state.draft.clone());
    let text = text.set(&Place::of("name"), &quoted(&naming.name)).unwrap_or(text);
    let shown = Source::shorten(&path);
    if let Err(error) = write_new(&path, &text.encode()) {
        naming.target = Some(Err(format!("Cannot write {shown}: {error}")));
        return;
    }
    if let Some(mut state) = state {
        // The edits are safe in the copy, and the file that they began in stays as it was.
        state.saved = state.draft.clone();
        store.record(Change::Draft(session.key.clone(), None));
    }
    toasts.write(Toast::Info(format!("Saved {shown}")));
    navigate.write_batch([Navigate::CloseMenus, Navigate::Edit(File::on_disk(&path))]);
}

fn ask_for_name(
    mut panels: ResMut<Panels>,
    naming: Res<Naming>,
    files: Res<Files>,
    menu: Res<State<Menu>>,
) {
    let (title, verb) =
        if *menu == Menu::SaveAs { ("Save as", "Save") } else { ("New level", "Create") };
    let choice = |label: &str, pack: &str| {
        button(elide(label, 24), FileAction::SetPack(pack.into()))
            .height(28.0)
            .lit(naming.pack == pack)
    };
    let packs = naming.packs.iter().take(MOST_PACKS).map(|pack| choice(&plain(pack), pack));
    let outcome = match &naming.target {
        Some(Ok(path)) => {
            text(Source::shorten(path.strip_prefix(&files.assets).unwrap_or(path))).quiet()
        }
        Some(Err(why)) => text(why).color(theme::ENEMY),
        None => text(" "),
    };
    let buttons = [
        button(verb, FileAction::Create).lit(true).grow().height(36.0),
        button("Cancel", Navigate::CloseMenu).grow().height(36.0),
    ];
    let sheet = question(title)
        .with(heading("Name"))
        .with(text_field("name", &naming.name, |name| FileAction::SetName(name).into()))
        .with(heading("Pack"))
        .with(text_field("pack", &naming.pack, |pack| FileAction::SetPack(pack).into()))
        .with(
            text("A pack's levels are played in order. Type a name for a new one.")
                .small()
                .quiet()
                .wrap(),
        )
        .with(outcome.small().wrap())
        .with(row().fixed().gap(6.0).all(buttons))
        .all(
            (!naming.packs.is_empty())
                .then(|| row().fixed().flowing().gap(4.0).with(choice("No pack", "")).all(packs)),
        );
    panels.menu = Some(modal(**menu, sheet));
}

fn describe_file_menu(
    mut panels: ResMut<Panels>,
    state: Res<WorkshopState>,
    session: Res<Session>,
) {
    let revert = session.built_in.as_ref().map(|_| match state.differs_from_original(&session) {
        true => {
            noted_menu_item("Revert to the original", "yours is kept as a copy", FileAction::Revert)
        }
        false => menu_item("Revert to the original", Action::Explain("This is the original."))
            .ready(false),
    });
    let sheet = menu_sheet("File", 420.0)
        .with(menu_item("New level", Navigate::OpenMenu(Menu::NewLevel)))
        .with(menu_item("Save as", Navigate::OpenMenu(Menu::SaveAs)))
        .all(revert)
        .with(menu_item("Open the folder of your levels", FileAction::OpenFolder))
        .with(menu_item("Back", Navigate::CloseMenu));
    panels.menu = Some(modal(Menu::File, sheet));
}
