//! The level in hand: opening it, restarting it, and carrying the battle over when it changes.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Files, Screen,
    camera::Zoom,
    clock::Clock,
    hud::notice,
    play::Hand,
    reload::{Reading, Watch},
    screens::Menus,
    workshop,
};
use crate::{
    battle::Plan,
    game::words,
    launch::Opening,
    level::{Error, Level},
    sim::{
        self, Phase, Stage, Standing,
        history::{History, Record},
        inquest::Inquest,
        order::refit::refit,
        script::Script,
    },
};

#[derive(Resource)]
pub struct Session {
    pub opening: Opening,
    /// What is wrong with the files as they are now. The last good level stays playable.
    pub mistake: Option<Error>,
    /// False until the files have been good once. Until then the field is empty.
    pub has_level: bool,
}

impl Session {
    /// Not a replay, nor a battle begun at a later wave.
    pub fn earns_medals(&self, history: &History) -> bool {
        self.opening.plan.is_none() && history.record.first_wave == 0
    }
}

/// Opens a level on the screen that it asks for.
pub fn play(world: &mut World, opening: Opening) {
    let is_replay = opening.plan.is_some();
    open(world, opening);
    if world.resource::<Stage>().level.workshop && !is_replay {
        workshop::enter(world);
    }
}

pub fn open(world: &mut World, opening: Opening) {
    let reading = Reading::of(&opening.file, &world.resource::<Files>().units());
    let (level, mistake) = match reading.build() {
        Ok(level) => (level, None),
        Err(mistake) => (Level::blank(&opening.file.path), Some(mistake)),
    };
    world.insert_resource(Watch::new(reading));
    world.insert_resource(Session { opening, has_level: mistake.is_none(), mistake });
    world.insert_resource(Screen::Play);
    world.insert_resource(Menus::default());
    world.insert_resource(Zoom::default());
    world.insert_resource(Clock::default());
    world.remove_resource::<workshop::Bench>();
    begin(world, Arc::new(level));
}

/// Starts `level` from the beginning, the way that the session was opened.
pub fn begin(world: &mut World, level: Arc<Level>) {
    let Opening { seed, wave, plan, .. } = world.resource::<Session>().opening.clone();
    let is_replay = plan.is_some();
    let mut plan = plan.unwrap_or_default();
    plan.seed = seed.or(plan.seed);
    plan.record.first_wave = wave.unwrap_or(plan.record.first_wave);
    plan.begin(world, level);
    if !is_replay {
        world.remove_resource::<Script>();
    }
    forget(world);
}

pub fn restart(world: &mut World) {
    begin(world, world.resource::<Stage>().level.clone());
}

/// Returns the wave in hand to its checkpoint, on a `level` that has been edited.
pub fn adopt(world: &mut World, level: Arc<Level>) {
    let mut session = world.resource_mut::<Session>();
    let (had_level, seed) = (std::mem::replace(&mut session.has_level, true), session.opening.seed);
    if !had_level || world.contains_resource::<Script>() {
        return begin(world, level);
    }
    let (standing, record) = checkpoint(world);
    let seed = seed.unwrap_or(level.seed);
    match resume(world, level, seed, &standing, record) {
        0 => notice::post(world, "Reloaded"),
        dropped => notice::post(
            world,
            format!(
                "Reloaded. Refunded {} that no longer fit",
                words::several(dropped as u64, "build")
            ),
        ),
    }
}

/// Waits at a checkpoint. Gives how many of the things built there no longer fit `level`.
pub fn resume(
    world: &mut World,
    level: Arc<Level>,
    seed: u64,
    standing: &Standing,
    record: Record,
) -> usize {
    let refitted = refit(standing, record, &level);
    sim::wave::begin(world, level, seed, refitted.standing, History::new(refitted.record));
    forget(world);
    refitted.dropped
}

pub fn checkpoint(world: &World) -> (Standing, Record) {
    world.resource::<History>().checkpoint(world.resource(), *world.resource::<Phase>())
}

/// The battle so far.
pub fn plan(world: &World) -> Plan {
    Plan::new(world.resource::<Stage>().seed, world.resource::<History>().record.clone())
}

/// Drops what the window knew of the battle before.
fn forget(world: &mut World) {
    world.insert_resource(Hand::default());
    world.remove_resource::<Inquest>();
}
