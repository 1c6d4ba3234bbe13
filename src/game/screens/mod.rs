//! The screens round the game, and the menus that open over any of them.

mod catalogue;
mod controls;
pub mod levels;
mod settings;
pub mod title;

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{
    Files, Frame, Screen,
    input::Key,
    play::commands,
    save::{self, Save},
    session::{self, Session},
    theme,
    ui::{El, Layout, Ui, column, text, widgets::*},
    workshop::{self, Question},
};
use crate::{
    level::files::{CAMPAIGN, File, Library},
    sim::history::History,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menus>()
        .add_plugins((title::plugin, catalogue::plugin, levels::plugin))
        .add_systems(Update, (keys, close_window).in_set(Frame::Act))
        .add_systems(Update, describe.in_set(Frame::Draw));
}

/// The menus that are open, the topmost last. While there are any, the battle waits.
#[derive(Resource, Default)]
pub struct Menus(Vec<Menu>);

#[derive(Clone)]
pub enum Menu {
    Pause,
    Settings,
    Controls,
    Question(Question),
}

impl Menus {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn open(&mut self, menu: Menu) {
        self.0.retain(|open| std::mem::discriminant(open) != std::mem::discriminant(&menu));
        self.0.push(menu);
    }
}

pub fn back(world: &mut World) {
    world.resource_mut::<Menus>().0.pop();
}

pub fn quit(world: &mut World) {
    workshop::before_leaving(world, |world| {
        world.write_message(AppExit::Success);
    });
}

/// The campaign level that a win in this session opens.
pub fn level_after(library: &Library, session: &Session, history: &History) -> Option<File> {
    let file = session.earns_medals(history).then_some(&session.opening.file)?;
    library
        .levels_in(CAMPAIGN)
        .into_iter()
        .skip_while(|other| save::key(library, other) != save::key(library, file))
        .nth(1)
}

pub fn next_level(world: &mut World) {
    workshop::before_leaving(world, |world| {
        match level_after(world.resource::<Files>(), world.resource(), world.resource()) {
            Some(file) => session::play(world, file.into()),
            None => levels::show(world),
        }
    });
}

fn keys(
    mut commands: Commands,
    mut keys: MessageReader<Key>,
    menus: Res<Menus>,
    screen: Res<Screen>,
) {
    // A menu that this very key opened is not closed by it: commands wait until all have read.
    let is_play_paused = matches!(menus.0.last(), Some(Menu::Pause)) && *screen == Screen::Play;
    for key in keys.read() {
        match key {
            Key::Escape if menus.is_open() => commands.queue(back),
            Key::Escape if *screen == Screen::Levels => commands.queue(title::open),
            Key::Function(1) => commands
                .queue(|world: &mut World| world.resource_mut::<Menus>().open(Menu::Controls)),
            Key::Char('r') if is_play_paused => commands.queue(then_close(commands::restart)),
            Key::Char('e') if is_play_paused => commands.queue(then_close(commands::edit)),
            Key::Ctrl('s') if is_play_paused => commands.queue(then_close(commands::save_plan)),
            _ => {}
        }
    }
}

fn close_window(mut commands: Commands, mut requests: MessageReader<WindowCloseRequested>) {
    if requests.read().count() > 0 {
        commands.queue(quit);
    }
}

fn then_close(action: fn(&mut World)) -> impl Fn(&mut World) + Send + Sync + 'static {
    move |world| {
        back(world);
        action(world);
    }
}

fn open_item(label: &str, key: &str, menu: Menu) -> El {
    menu_item(label, key, move |world| world.resource_mut::<Menus>().open(menu.clone()))
}

fn menu_sheet(title: &str, width: f32) -> El {
    sheet().width(width).gap(6.0).scrolling().with(text(title).font(20.0).bold().wrap())
}

fn describe(
    mut ui: ResMut<Ui>,
    (menus, screen, save, layout): (Res<Menus>, Res<Screen>, Res<Save>, Res<Layout>),
) {
    let Some(menu) = menus.0.last() else { return };
    let sheet = match menu {
        Menu::Pause => pause(*screen),
        Menu::Settings => settings::describe(&save, &layout),
        Menu::Controls => controls::describe(*screen),
        Menu::Question(question) => question.describe(),
    };
    ui.menu =
        Some(column().centred().pad(12.0, 12.0).fill(theme::SURROUND.with_alpha(0.88)).with(sheet));
}

fn pause(screen: Screen) -> El {
    let in_play = [
        menu_item("Restart", "R", then_close(commands::restart)),
        menu_item("Save as a plan", "Ctrl+S", then_close(commands::save_plan)),
        menu_item("Workshop", "E", then_close(commands::edit)),
    ];
    menu_sheet("Paused", 320.0)
        .with(menu_item("Resume", "Esc", back))
        .all(in_play.into_iter().filter(|_| screen == Screen::Play))
        .with(menu_item("Levels", "", levels::open))
        .with(open_item("Settings", "", Menu::Settings))
        .with(open_item("Controls", "F1", Menu::Controls))
        .with(menu_item("Quit", "", quit))
}
