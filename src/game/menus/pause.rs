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
const IN_PLAY: [(&str, Action); 3] = [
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
    if IN_PLAY.iter().any(|(_, choice)| *choice == *action) {
        navigate.write(Navigate::CloseMenu);
    }
}

fn describe_pause_menu(
    mut panels: ResMut<Panels>,
    screen: Res<State<Screen>>,
    session: Res<Session>,
    bindings: Res<Bindings>,
    night: Option<Res<Night>>,
) {
    // Only nights and levels in a series name their file here. Other levels name it in the side
    // panel.
    let file = (*screen == Screen::Play && (session.is_in_series() || night.is_some()))
        .then(|| text(session.describe_file(&bindings.hint(&Action::Edit))).small().quiet().wrap());
    let in_play = IN_PLAY.into_iter().filter(|_| *screen == Screen::Play);
    let sheet = menu_sheet("Paused", 380.0)
        .with(menu_item("Resume", Navigate::CloseMenu))
        .all(
            (*screen == Screen::Play)
                .then(|| menu_item("Rewind to a wave", Navigate::OpenMenu(Menu::Rewind))),
        )
        .all(in_play.map(|(label, action)| menu_item(label, action)))
        .with(match night {
            Some(_) => menu_item("Nights", Navigate::Nights),
            None => menu_item("Levels", Navigate::Levels),
        })
        .with(menu_item("Watch a plan", Navigate::OpenMenu(Menu::Plans)))
        .with(menu_item("Settings", Navigate::OpenMenu(Menu::Settings)))
        .with(menu_item("Controls", Navigate::OpenMenu(Menu::Controls)))
        .with(menu_item("Quit", Navigate::Quit))
        .all(file);
    panels.menu = Some(modal(Menu::Pause, sheet));
}
