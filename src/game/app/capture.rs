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
        view::TerrainBaker,
    },
    launch::CaptureRequest,
    level::{Error, TICKS_PER_SECOND},
    sim::{core::Phase, orders::BattleProgress},
};

/// Number of ticks before the first picture that get a frame each, so that beams and sparks look as
/// they would to a player.
const WARM_UP_TICKS: u64 = 12;
/// Frames to wait before a picture, so that text and panels are laid out.
const SETTLING_FRAMES: u32 = 6;
/// Width and height of a GIF, in pixels.
const GIF_SIZE: U16Vec2 = U16Vec2::new(960, 540);
/// Game time between two frames of a GIF.
const GIF_FRAME_SECONDS: f64 = gif::FRAME_DELAY_CENTISECONDS as f64 / 100.0;

pub(super) fn plugin(app: &mut App) {
    let is_capturing = resource_exists::<Capture>;
    // The pointer could be anywhere, so input is ignored to keep tooltips out of the picture.
    app.configure_sets(PreUpdate, ControlSystems::Read.run_if(not(is_capturing)))
        .add_systems(PostStartup, skip_ahead.run_if(is_capturing))
        .add_systems(PreUpdate, step_to_picture.in_set(ControlSystems::Act).run_if(is_capturing));
}

/// The state of a screenshot or GIF capture. This resource exists only while capturing.
#[derive(Resource)]
pub struct Capture {
    request: CaptureRequest,
    /// Consecutive frames at the target tick in which no background rendering was under way.
    settled_frames: u32,
    /// Number of screenshots that have been requested from the renderer.
    requested_count: u32,
    /// Number of screenshots that have arrived.
    received_count: u32,
    /// The GIF being written. None before its first frame, after its last, and for a screenshot.
    gif: Option<GifWriter<BufWriter<File>>>,
}

impl Capture {
    /// Begins the capture that `request` describes, with no frames taken yet.
    pub fn new(request: CaptureRequest) -> Self {
        Self { request, settled_frames: 0, requested_count: 0, received_count: 0, gif: None }
    }

    /// The battle tick at which the next picture is taken.
    fn next_picture_tick(&self) -> u64 {
        Battle::seconds_to_ticks(
            self.request.start_seconds + f64::from(self.requested_count) * GIF_FRAME_SECONDS,
        )
    }

    /// Total number of pictures to take: one for a screenshot, or the number of frames in the GIF.
    fn picture_count(&self) -> u32 {
        self.request
            .gif_seconds
            .map_or(1, |seconds| (seconds / GIF_FRAME_SECONDS).round() as u32)
            .max(1)
    }

    /// Writes `image` as the screenshot, or appends it to the GIF and closes that after its last
    /// frame.
    fn save(&mut self, image: Image) -> Result<(), Box<dyn error::Error>> {
        let (picture, path) = (image.try_into_dynamic()?, &self.request.path);
        self.received_count += 1;
        if self.request.gif_seconds.is_none() {
            return Ok(picture.to_rgb8().save(path)?);
        }
        let mut gif = match self.gif.take() {
            Some(gif) => gif,
            None => GifWriter::new(BufWriter::new(File::create(path)?), GIF_SIZE)?,
        };
        gif.add_frame(
            &picture.thumbnail_exact(gif.size().x.into(), gif.size().y.into()).to_rgb8(),
        )?;
        match self.received_count == self.picture_count() {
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
    clock.is_manually_stepped = true;
    // Speed does not matter in a capture, so graphics are full unless low was asked for.
    settings.graphics =
        if capture.request.is_low_graphics { Graphics::Low } else { Graphics::Full };
    if let Some([width, height]) = capture.request.size {
        window.resolution.set_physical_resolution(width, height);
    }
    commands.queue(skip_to_tick(capture.next_picture_tick().saturating_sub(WARM_UP_TICKS)));
}

/// Advances the battle one tick a frame until the next picture is due, then requests a screenshot
/// once rendering has settled.
fn step_to_picture(
    mut commands: Commands,
    mut capture: ResMut<Capture>,
    mut clock: ResMut<Clock>,
    progress: Res<BattleProgress>,
    phase: Res<Phase>,
    baker: Res<TerrainBaker>,
    atlas: Res<FieldAtlas>,
    studio: Res<Studio>,
) {
    if capture.requested_count > capture.received_count
        || capture.received_count == capture.picture_count()
    {
        return;
    }
    if matches!(*phase, Phase::Waiting | Phase::Running)
        && progress.tally.ticks < capture.next_picture_tick()
    {
        clock.ambient_time += TICKS_PER_SECOND.recip();
        return commands.queue(advance_battle);
    }
    let is_busy = baker.is_busy() || atlas.is_busy() || studio.is_busy();
    capture.settled_frames = if is_busy { 0 } else { capture.settled_frames + 1 };
    if capture.settled_frames >= SETTLING_FRAMES {
        capture.requested_count += 1;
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
        capture.received_count = capture.picture_count();
    }
    if capture.received_count == capture.picture_count() {
        exit.write(AppExit::Success);
    }
}
