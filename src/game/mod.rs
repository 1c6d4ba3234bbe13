//! All that needs a window. It reads the simulation's components and messages, and changes a
//! battle only by orders.

mod camera;
mod clock;
mod hud;
mod input;
mod paint;
mod play;
mod reload;
mod save;
mod screens;
mod screenshot;
mod session;
mod sound;
mod status;
mod theme;
mod ui;
mod view;
mod window;
mod words;
mod workshop;

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use crate::{
    launch::Launch,
    level::{Error, files::Library},
    sim,
};

/// What the window is showing. A battle is always in the world, whichever it is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
enum Screen {
    Title,
    Levels,
    Play,
    Workshop,
}

/// The steps of a frame, in order. Ticks run before the first, from `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// The window's events become gestures, keys and button presses.
    Read,
    /// Those become orders, edits and changes of screen.
    Act,
    /// State that follows from that is brought up to date.
    Follow,
    /// The field is painted, and the panels are described.
    Draw,
    /// Descriptions become UI nodes.
    Show,
}

/// Where the game's files are.
#[derive(Resource, Deref)]
struct Files(Library);

/// Set when the game must exit with an error.
#[derive(Resource, Clone, Default, Deref)]
struct Fatal(Arc<OnceLock<Error>>);

pub(crate) fn run(library: Library, launch: Launch) -> Result<(), Error> {
    let fatal = Fatal::default();
    let mut app = App::new();
    app.add_plugins(window::plugin)
        .insert_resource(Files(library))
        .insert_resource(fatal.clone())
        .configure_sets(
            Update,
            (Frame::Read, Frame::Act, Frame::Follow, Frame::Draw, Frame::Show).chain(),
        )
        .add_plugins((
            sim::plugin,
            input::plugin,
            camera::plugin,
            clock::plugin,
            paint::plugin,
            ui::plugin,
            view::plugin,
        ))
        .add_plugins((
            hud::plugin,
            play::plugin,
            reload::plugin,
            save::plugin,
            screens::plugin,
            workshop::plugin,
        ))
        .add_plugins((screenshot::plugin, sound::plugin, status::plugin));
    window::keep_systems_on_one_thread(&mut app);
    open(app.world_mut(), launch);
    match (app.run(), fatal.get()) {
        (_, Some(error)) => Err(error.clone()),
        (AppExit::Error(_), None) => Err(Error::new("the window closed unexpectedly")),
        (AppExit::Success, None) => Ok(()),
    }
}

fn open(world: &mut World, launch: Launch) {
    // A picture leaves the player's progress alone, and does not depend on it.
    if !matches!(launch, Launch::Play(_, Some(_))) {
        save::load(world);
    }
    match launch {
        Launch::Front if world.resource::<save::Keeper>().is_first_launch => {
            screens::title::resume(world)
        }
        Launch::Front => screens::title::open(world),
        Launch::Play(opening, None) => session::play(world, opening),
        Launch::Play(opening, Some(shot)) => screenshot::prepare(world, opening, shot),
        Launch::Edit(file) => {
            session::open(world, file.into());
            workshop::enter(world);
        }
    }
}

/// A run condition.
fn on(screen: Screen) -> impl FnMut(Res<Screen>) -> bool + Clone {
    move |current| *current == screen
}
