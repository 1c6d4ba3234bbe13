//! `play --screenshot` and `play --gif`: plays to a game time, saves the window, and exits.

use std::{error, fs::File, io::BufWriter};

use bevy::{
    math::U16Vec2,
    picking::PickingSettings,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};

use super::gif::{self, GifWriter};
use crate::{
    battle::Battle,
    game::{
        core::{ControlSystems, FatalError, Graphics, Settings},
        paint::{FieldAtlas, Studio},
        session::{Clock, advance_battle, skip_to_tick},
        view::Baker,
    },
    launch::CaptureRequest,
    level::{Error, TICKS_PER_SECOND},
    sim::{core::Phase, orders::BattleProgress},
};

/// Number of ticks before the first picture that get a frame each, so that beams and sparks look as
/// they would to a player.
const TICKS_SHOWN: u64 = 12;
/// Frames to wait before a picture, so that text and panels are laid out.
const SETTLING_FRAMES: u32 = 6;
/// Width and height of a GIF, in pixels.
const GIF_SIZE: U16Vec2 = U16Vec2::new(960, 540);
/// Game time between two frames of a GIF.
const GIF_FRAME_SECONDS: f64 = gif::DELAY as f64 / 100.0;

pub(super) fn plugin(app: &mut App) {
    let is_pending = resource_exists::<Capture>;
    // The pointer could be anywhere, so input is ignored to keep tooltips out of the picture.
    app.configure_sets(PreUpdate, ControlSystems::Read.run_if(not(is_pending)))
        .add_systems(PostStartup, skip_ahead.run_if(is_pending))
        .add_systems(PreUpdate, step_to_picture.in_set(ControlSystems::Act).run_if(is_pending));
}

/// The state of a screenshot or GIF capture. This resource exists only while capturing.
#[derive(Resource)]
pub struct Capture {
    request: CaptureRequest,
    /// Consecutive frames at the target tick in which no background rendering was under way.
    frames_still: u32,
    /// Number of screenshots that have been requested from the renderer.
    asked: u32,
    /// Number of screenshots that have arrived.
    taken: u32,
    /// The GIF being written. None before its first frame, after its last, and for a screenshot.
    gif: Option<GifWriter<BufWriter<File>>>,
}

impl Capture {
    pub fn new(request: CaptureRequest) -> Self {
        Self { request, frames_still: 0, asked: 0, taken: 0, gif: None }
    }

    /// The battle tick at which the next picture is taken.
    fn tick(&self) -> u64 {
        Battle::ticks_in(self.request.at + f64::from(self.asked) * GIF_FRAME_SECONDS)
    }

    /// Total number of pictures to take: one for a screenshot, or the number of frames in the GIF.
    fn pictures(&self) -> u32 {
        self.request
            .gif_seconds
            .map_or(1, |seconds| (seconds / GIF_FRAME_SECONDS).round() as u32)
            .max(1)
    }

    /// Writes `image` as the screenshot, or appends it to the GIF and closes that after its last
    /// frame.
    fn save(&mut self, image: Image) -> Result<(), Box<dyn error::Error>> {
        let (picture, path) = (image.try_into_dynamic()?, &self.request.path);
        self.taken += 1;
        if self.request.gif_seconds.is_none() {
            return Ok(picture.to_rgb8().save(path)?);
        }
        let mut gif = match self.gif.take() {
            Some(gif) => gif,
            None => GifWriter::new(BufWriter::new(File::create(path)?), GIF_SIZE)?,
        };
        gif.add(&picture.thumbnail_exact(gif.size().x.into(), gif.size().y.into()).to_rgb8())?;
        match self.taken == self.pictures() {
            true => gif.finish()?,
            false => self.gif = Some(gif),
        }
        Ok(())
    }
}

/// Sets up the window and the clock for capturing, and skips the battle to just before the first
/// picture.
fn skip_ahead(
    mut commands: Commands,
    capture: Res<Capture>,
    mut clock: ResMut<Clock>,
    mut settings: ResMut<Settings>,
    mut picking: ResMut<PickingSettings>,
    mut window: Single<&mut Window>,
) {
    picking.is_enabled = false;
    clock.is_stepped = true;
    // Speed does not matter in a capture, so graphics are full unless low was asked for.
    settings.graphics = if capture.request.is_low { Graphics::Low } else { Graphics::Full };
    if let Some([width, height]) = capture.request.size {
        window.resolution.set_physical_resolution(width, height);
    }
    commands.queue(skip_to_tick(capture.tick().saturating_sub(TICKS_SHOWN)));
}

/// Advances the battle one tick a frame until the next picture is due, then requests a screenshot
/// once rendering has settled.
fn step_to_picture(
    mut commands: Commands,
    mut capture: ResMut<Capture>,
    mut clock: ResMut<Clock>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    baker: Res<Baker>,
    atlas: Res<FieldAtlas>,
    studio: Res<Studio>,
) {
    if capture.asked > capture.taken || capture.taken == capture.pictures() {
        return;
    }
    if matches!(*phase, Phase::Waiting | Phase::Running) && progress.tally.ticks < capture.tick() {
        clock.ambient += TICKS_PER_SECOND.recip();
        return commands.queue(advance_battle);
    }
    let is_busy = baker.is_busy() || atlas.is_busy() || studio.is_busy();
    capture.frames_still = if is_busy { 0 } else { capture.frames_still + 1 };
    if capture.frames_still >= SETTLING_FRAMES {
        capture.asked += 1;
        commands.spawn(Screenshot::primary_window()).observe(save_picture);
    }
}

/// Saves a screenshot that has arrived, and exits after the last one. Bevy's own saver only logs a
/// failure, whereas a script needs the exit status.
fn save_picture(
    captured: On<ScreenshotCaptured>,
    mut capture: ResMut<Capture>,
    fatal: Res<FatalError>,
    mut exit: MessageWriter<AppExit>,
) {
    if let Err(error) = capture.save(captured.image.clone()) {
        let path = capture.request.path.display();
        fatal.set(Error::new(format!("cannot write {path}: {error}"))).ok();
        capture.taken = capture.pictures();
    }
    if capture.taken == capture.pictures() {
        exit.write(AppExit::Success);
    }
}
