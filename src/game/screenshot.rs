//! `play --screenshot`: plays to a game time, saves the window, and exits.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::{Fatal, Frame, clock, session};
use crate::{
    battle::Battle,
    launch::{Opening, Shot},
    level::Error,
    sim::{self, Phase, Standing, script},
};

/// The last ticks get a frame each, so that beams and sparks are as a player would see them.
const TICKS_SHOWN: u64 = 12;
/// Frames for text and panels to be laid out.
const SETTLING_FRAMES: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, expose.in_set(Frame::Act).run_if(resource_exists::<Exposure>));
}

#[derive(Resource)]
pub struct Exposure {
    shot: Shot,
    frames_still: u32,
}

pub fn prepare(world: &mut World, opening: Opening, shot: Shot) {
    session::open(world, Opening { plan: Some(opening.plan.unwrap_or_default()), ..opening });
    script::follow(world);
    while is_before(world, Battle::ticks_in(shot.seconds).saturating_sub(TICKS_SHOWN)) {
        sim::advance(world);
        sim::forget_messages(world);
    }

    world.insert_resource(Exposure { shot, frames_still: 0 });
}

fn is_before(world: &World, tick: u64) -> bool {
    matches!(world.resource(), Phase::Waiting | Phase::Running)
        && world.resource::<Standing>().tally.ticks < tick
}

fn expose(world: &mut World) {
    if is_before(world, Battle::ticks_in(world.resource::<Exposure>().shot.seconds)) {
        return clock::tick(world);
    }
    let mut exposure = world.resource_mut::<Exposure>();
    exposure.frames_still += 1;
    if exposure.frames_still == SETTLING_FRAMES {
        world.spawn(Screenshot::primary_window()).observe(save);
    }
}

/// Bevy's own saver only logs a failure, and a script needs the exit status.
fn save(
    captured: On<ScreenshotCaptured>,
    exposure: Res<Exposure>,
    fatal: Res<Fatal>,
    mut exit: MessageWriter<AppExit>,
) {
    let path = &exposure.shot.path;
    let picture = captured.image.clone().try_into_dynamic().map_err(|error| error.to_string());
    if let Err(error) =
        picture.and_then(|picture| picture.to_rgb8().save(path).map_err(|error| error.to_string()))
    {
        fatal.set(Error::new(format!("cannot write {}: {error}", path.display()))).ok();
    }
    exit.write(AppExit::Success);
}
