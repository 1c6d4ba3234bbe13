//! `play --screenshot`: plays to a game time, saves the window, and exits.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use crate::{
    battle::Battle,
    game::{
        core::{ControlSystems, FatalError},
        session::{Clock, advance_battle, skip_to_tick},
    },
    launch::ScreenshotRequest,
    level::Error,
    sim::{core::Phase, orders::BattleProgress},
};

/// The last ticks get a frame each, so that beams and sparks are as a player would see them.
const TICKS_SHOWN: u64 = 12;
/// Frames for text and panels to be laid out.
const SETTLING_FRAMES: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    let is_pending = resource_exists::<PendingScreenshot>;
    app.add_systems(PostStartup, skip_ahead.run_if(is_pending))
        .add_systems(PreUpdate, step_to_screenshot.in_set(ControlSystems::Act).run_if(is_pending));
}

#[derive(Resource)]
pub struct PendingScreenshot {
    request: ScreenshotRequest,
    frames_still: u32,
}

impl PendingScreenshot {
    pub fn new(request: ScreenshotRequest) -> Self {
        Self { request, frames_still: 0 }
    }

    fn tick(&self) -> u64 {
        Battle::ticks_in(self.request.seconds)
    }
}

fn skip_ahead(mut commands: Commands, pending: Res<PendingScreenshot>, mut clock: ResMut<Clock>) {
    clock.is_stepped = true;
    commands.queue(skip_to_tick(pending.tick().saturating_sub(TICKS_SHOWN)));
}

fn step_to_screenshot(
    mut commands: Commands,
    mut pending: ResMut<PendingScreenshot>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
) {
    if matches!(*phase, Phase::Waiting | Phase::Running) && progress.tally.ticks < pending.tick() {
        return commands.queue(advance_battle);
    }
    pending.frames_still += 1;
    if pending.frames_still == SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save_screenshot);
    }
}

/// Bevy's own saver only logs a failure, and a script needs the exit status.
fn save_screenshot(
    captured: On<ScreenshotCaptured>,
    pending: Res<PendingScreenshot>,
    fatal: Res<FatalError>,
    mut exit: MessageWriter<AppExit>,
) {
    let path = &pending.request.path;
    let picture = captured.image.clone().try_into_dynamic().map_err(|error| error.to_string());
    if let Err(error) =
        picture.and_then(|picture| picture.to_rgb8().save(path).map_err(|error| error.to_string()))
    {
        fatal.set(Error::new(format!("cannot write {}: {error}", path.display()))).ok();
    }
    exit.write(AppExit::Success);
}
