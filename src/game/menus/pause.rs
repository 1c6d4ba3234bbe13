//! The pause menu.

use bevy::prelude::*;

use crate::{
    game::{
        core::{FrameSystems, Menu, Navigate, Screen},
        input::{Action, Bindings},
        session::Session,
        ui::{Panels, text, widgets::*},
    },
    night::Night,
};

/// The label and action of each pause menu item that appears only in play and closes the menu.
const PLAY_ITEMS: [(&str, Action); 3] = [
    ("Restart", Action::Restart),
    ("Save as a plan", Action::SavePlan),
    ("Workshop", Action::Edit),
];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(close_after_choice.run_if(in_state(Menu::Pause))).add_systems(
        Update,
        describe_pause_menu.in_set(FrameSystems::Draw).run_if(in_state(Menu::Pause)),
    );
}

/// Closes the pause menu when one of the `PLAY_ITEMS` actions is triggered.
fn close_after_choice(action: On<Action>, mut navigate: MessageWriter<Navigate>) {
    if PLAY_ITEMS.iter().any(|(_, choice)| *choice == *action) {
        navigate.write(Navigate::CloseMenu);
    }
}

/// Builds the pause menu for this frame.
fn describe_pause_menu(
    mut panels: ResMut<Panels>,
    screen: Res<State<Screen>>,
    session: Res<Session>,
    bindings: Res<Bindings>,
    night: Option<Res<Night>>,
) {
    let file_note = session.describe_file(&bindings.key_label(&Action::Edit));
    let file_note =
        file_note.filter(|_| *screen == Screen::Play).map(|note| text(note).small().dim().wrap());
    let play_items = PLAY_ITEMS.into_iter().filter(|_| *screen == Screen::Play);
    let sheet = menu_dialog("Paused", 380.0)
        .with(menu_item("Resume", Navigate::CloseMenu))
        .with_all(
            (*screen == Screen::Play)
                .then(|| menu_item("Rewind to a wave", Navigate::OpenMenu(Menu::Rewind))),
        )
        .with_all(play_items.map(|(label, action)| menu_item(label, action)))
        .with(match night {
            Some(_) => menu_item("Nights", Navigate::Nights),
            None => menu_item("Levels", Navigate::Levels),
        })
        .with(menu_item("Watch a plan", Navigate::OpenMenu(Menu::Plans)))
        .with(menu_item("Settings", Navigate::OpenMenu(Menu::Settings)))
        .with(menu_item("Controls", Navigate::OpenMenu(Menu::Controls)))
        .with(menu_item("Quit", Navigate::Quit))
        .with_all(file_note);
    panels.menu = Some(modal(Menu::Pause, sheet));
}
