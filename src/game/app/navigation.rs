//! Handles `Navigate` messages. This is the only place where screens and menus change.

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};

use crate::{
    battle::Plan,
    game::{
        core::{ControlSystems, Menu, Navigate, Screen, Toast},
        input::Action,
        platform::FileWatch,
        save::{SaveStore, first_unwon_level},
        session::{BattleOrigin, LevelOpener, Session},
        workshop::Document,
    },
    launch::LevelRequest,
    level::files::File,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MenuStack>()
        .add_observer(forward_action)
        .add_systems(PreUpdate, (quit_on_close, navigate).chain().in_set(ControlSystems::Navigate));
}

/// The menus that are open, the topmost last.
#[derive(Resource, Default)]
struct MenuStack(Vec<Menu>);

/// System parameter for changing the screen, opening levels, and opening and closing menus.
#[derive(SystemParam)]
pub struct Navigator<'w, 's> {
    opener: LevelOpener<'w, 's>,
    menus: ResMut<'w, MenuStack>,
    next_screen: ResMut<'w, NextState<Screen>>,
    next_menu: ResMut<'w, NextState<Menu>>,
}

impl Navigator<'_, '_> {
    /// Enters `screen` and closes all menus. The screen is re-entered if it is already showing.
    pub fn show(&mut self, screen: Screen) {
        self.opener.store.refresh();
        self.next_screen.set(screen);
        self.change_menus(Vec::clear);
    }

    /// Opens a level on the play screen, or in the workshop if the level asks for that and no plan
    /// is being replayed.
    pub fn open_level(&mut self, request: LevelRequest) {
        let is_replay = request.plan.is_some();
        let opens_in_workshop = self.opener.open(request).is_some_and(|level| level.workshop);
        self.show(if opens_in_workshop && !is_replay { Screen::Workshop } else { Screen::Play });
    }

    /// Returns the player's saved progress and settings.
    pub fn store(&self) -> &SaveStore {
        &self.opener.store
    }

    /// Resumes the last saved battle, or else opens the first level that has not been won.
    pub fn continue_game(&mut self) {
        if self.opener.resume_last_battle() {
            self.show(Screen::Play);
        } else {
            self.open_level_or_list(first_unwon_level(&self.opener.files, &self.opener.store));
        }
    }

    /// Opens `level`, or shows the list of levels if it is None.
    fn open_level_or_list(&mut self, level: Option<File>) {
        match level {
            Some(file) => self.open_level(file.into()),
            None => self.show(Screen::Levels),
        }
    }

    /// Opens `menu` on top of any others. If it is already open, it moves to the top.
    pub fn open_menu(&mut self, menu: Menu) {
        self.change_menus(|menus| {
            menus.retain(|&open| open != menu);
            menus.push(menu);
        });
    }

    /// Closes the topmost menu, revealing the one under it, if any.
    fn close_menu(&mut self) {
        self.change_menus(|menus| _ = menus.pop());
    }

    /// Applies `change` to the menu stack, and shows whichever menu is then on top.
    fn change_menus(&mut self, change: impl FnOnce(&mut Vec<Menu>)) {
        change(&mut self.menus.0);
        NextState::set_if_neq(
            &mut self.next_menu,
            self.menus.0.last().copied().unwrap_or_default(),
        );
    }
}

/// Turns an `Action::Go` into a `Navigate` message.
fn forward_action(action: On<Action>, mut navigate: MessageWriter<Navigate>) {
    if let Action::Go(destination) = &*action {
        navigate.write(destination.clone());
    }
}

/// Turns a request to close the window into `Navigate::Quit`, as if the player had chosen Quit.
fn quit_on_close(
    mut requests: MessageReader<WindowCloseRequested>,
    mut navigate: MessageWriter<Navigate>,
) {
    navigate.write_batch(requests.read().map(|_| Navigate::Quit));
}

/// Carries out `Navigate` requests. One that would leave unsaved workshop edits is postponed until
/// the player confirms it with `Navigate::Proceed`.
pub(super) fn navigate(
    mut requests: MessageReader<Navigate>,
    mut navigator: Navigator,
    session: Res<Session>,
    origin: Res<BattleOrigin>,
    watch: Res<FileWatch>,
    document: Option<Res<Document>>,
    mut commands: Commands,
    mut postponed: Local<Option<Navigate>>,
) {
    use Navigate::*;

    for request in requests.read() {
        let leaves_level = matches!(
            request,
            Title
                | Levels
                | Nights
                | Continue
                | NextLevel
                | Level(_)
                | Night { .. }
                | Watch { .. }
                | Edit(_)
                | Quit
        );
        if leaves_level && document.as_ref().is_some_and(|document| document.is_unsaved()) {
            *postponed = Some(request.clone());
            navigator.open_menu(Menu::Unsaved);
            continue;
        }
        match postponed.take_if(|_| *request == Proceed).unwrap_or(request.clone()) {
            Title => navigator.show(Screen::Title),
            Levels => navigator.show(Screen::Levels),
            Nights => navigator.show(Screen::Nights),
            Continue => navigator.continue_game(),
            NextLevel if origin.night_settings.is_some() => navigator.show(Screen::Nights),
            NextLevel => {
                navigator.open_level_or_list(session.next_level(&navigator.opener.files, &origin))
            }
            Level(file) => navigator.open_level(file.into()),
            Night { level, seed, night_settings } => navigator.open_level(LevelRequest {
                seed: Some(seed),
                night_settings,
                ..level.into()
            }),
            Watch { level, plan } => match plan.read().and_then(Plan::from_source) {
                Ok(plan) => navigator.open_level(LevelRequest { plan: Some(plan), ..level.into() }),
                Err(error) => {
                    commands.write_message(Toast::Warning(format!(
                        "This plan has a mistake. {}",
                        error.summary()
                    )));
                }
            },
            Edit(file) => {
                navigator.open_level(file.into());
                navigator.show(Screen::Workshop);
            }
            Play => navigator.show(Screen::Play),
            Workshop if document.is_none() && watch.last_snapshot.level.is_err() => {
                let text = "The workshop cannot open a file that cannot be read.";
                commands.write_message(Toast::Warning(text.into()));
            }
            Workshop => navigator.show(Screen::Workshop),
            Ending => navigator.show(Screen::Ending),
            Quit => {
                commands.write_message(AppExit::Success);
            }
            // The key that opens the controls closes them too.
            OpenMenu(Menu::Controls) if navigator.menus.0.last() == Some(&Menu::Controls) => {
                navigator.close_menu()
            }
            OpenMenu(menu) => navigator.open_menu(menu),
            CloseMenu => navigator.close_menu(),
            CloseMenus => navigator.change_menus(Vec::clear),
            Proceed => {}
        }
    }
}
