//! Progress and settings: when they are saved, and coming back to them.

mod file;

use std::sync::Arc;

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};

pub use self::file::{InHand, Keeper, Save, Settings};
use super::{
    Files, Frame, Screen,
    hud::notice,
    input::Key,
    session::{self, Session},
    workshop,
};
use crate::{
    game::words,
    launch::Opening,
    level::files::{File, Library},
    sim::{Phase, Stage, Standing, history::History, script::Script},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Save>()
        .init_resource::<Keeper>()
        .add_systems(Update, shortcuts.in_set(Frame::Act))
        .add_systems(
            Update,
            (note_progress, keep, apply_full_screen).chain().in_set(Frame::Follow),
        );
}

pub fn load(world: &mut World) {
    let (keeper, save, warning) = Keeper::open(&world.resource::<Files>().data);
    world.insert_resource(keeper);
    world.insert_resource(save);
    warning.into_iter().for_each(|warning| notice::warn(world, warning));
}

/// How a save names a level: by its path inside the assets folder, which may move, or else in full.
pub fn key(library: &Library, file: &File) -> String {
    let whole = |path| std::path::absolute(path).unwrap_or_default();
    let (path, assets) = (whole(&file.path), whole(&library.assets));
    path.strip_prefix(assets)
        .unwrap_or(&path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// Opens the level in hand at its checkpoint. False if its file is gone.
pub fn resume(world: &mut World, in_hand: InHand) -> bool {
    let file = world.resource::<Files>().file(&in_hand.level);
    if !file.path.is_file() && !file.is_built_in() {
        notice::warn(
            world,
            format!("The level that you were playing, {}, is no longer there.", in_hand.level),
        );
        return false;
    }
    session::open(world, Opening { seed: in_hand.seed, ..file.into() });
    let level = Arc::clone(&world.resource::<Stage>().level);
    if world.resource::<Session>().has_level {
        let (is_edited, seed) =
            (level.fingerprint != in_hand.fingerprint, in_hand.seed.unwrap_or(level.seed));
        let dropped = session::resume(world, level, seed, &in_hand.standing, in_hand.record);
        if is_edited {
            let refund = if dropped > 0 {
                format!(
                    "{} no longer fit, and were refunded",
                    words::several(dropped as u64, "build")
                )
            } else {
                "all that you built still fits".into()
            };
            notice::warn(
                world,
                format!(
                    "This level or units.ron has been edited since you left it. You are at the same wave on the new map; {refund}."
                ),
            );
        }
    }
    true
}

/// Only a level that the player plays from its start, as it is in its file, counts.
fn note_progress(world: &mut World) {
    let session = world.resource::<Session>();
    let is_own = *world.resource::<Screen>() == Screen::Play
        && session.mistake.is_none()
        && session.opening.plan.is_none()
        && !world.contains_resource::<Script>();
    let has_news = world.is_resource_changed::<History>() || world.is_resource_changed::<Phase>();
    let (level, phase) = (&world.resource::<Stage>().level, *world.resource::<Phase>());
    if !is_own || !has_news || workshop::has_unsaved_work(world) || level.is_endless() {
        return;
    }
    let (standing, record) = session::checkpoint(world);
    let key = key(world.resource::<Files>(), &session.opening.file);
    // Merely opening a level does not give up the checkpoint of another, or of the same.
    if world.resource::<History>().is_untouched() {
        return;
    }
    let medals = (phase == Phase::Won && session.earns_medals(world.resource()))
        .then(|| world.resource::<Standing>().medals(level));
    let in_hand = InHand {
        level: key.clone(),
        fingerprint: level.fingerprint,
        seed: session.opening.seed,
        standing,
        record,
    };
    let mut save = world.resource_mut::<Save>();
    save.in_hand = (phase != Phase::Won).then_some(in_hand);
    if let Some(medals) = medals {
        let best = save.medals.entry(key).or_default();
        *best = medals.max(*best);
    }
}

fn keep(world: &mut World) {
    let warning =
        world.resource_scope(|world, mut keeper: Mut<Keeper>| keeper.store(world.resource()));
    warning.into_iter().for_each(|warning| notice::warn(world, warning));
}

fn shortcuts(mut commands: Commands, mut keys: MessageReader<Key>, mut save: ResMut<Save>) {
    for key in keys.read() {
        save.settings.full_screen ^= *key == Key::Function(11);
        if *key == Key::Char('m') {
            save.settings.muted ^= true;
            let words = if save.settings.muted { "Sound off" } else { "Sound on" };
            commands.queue(move |world: &mut World| notice::post(world, words));
        }
    }
}

fn apply_full_screen(save: Res<Save>, mut window: Single<&mut Window>) {
    if save.settings.full_screen == (window.mode == WindowMode::Windowed) {
        window.mode = if save.settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}
