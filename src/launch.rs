//! Describes what the window should open at start-up.
//!
//! These types are outside `game` so that a build without the `window` feature can still parse the
//! same command line.

use std::path::PathBuf;

use crate::{battle::Plan, level::files::File, night::NightSettings};

/// What the window opens when the program starts.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Launch {
    /// Opens the title screen, or the first level if the player is new.
    TitleScreen,
    /// Opens a level to play, or to capture a picture of.
    Play(LevelRequest, Option<CaptureRequest>),
    /// Opens a level in the workshop.
    Edit(File),
}

impl Launch {
    /// Returns whether the window is opened only to save a screenshot or a GIF.
    pub fn is_capture(&self) -> bool {
        matches!(self, Self::Play(_, Some(_)))
    }
}

/// A level to open, and the options to play it with.
#[derive(Clone)]
pub struct LevelRequest {
    /// The level's file, which may be on disk or built in.
    pub file: File,
    /// The random seed to use. If `None`, the plan's seed is used, or else the level's.
    pub seed: Option<u64>,
    /// The index of the wave to start at, counting from 0. If `None`, the battle starts at the
    /// plan's first wave, or else the level's.
    pub wave: Option<usize>,
    /// A plan whose orders are played back automatically.
    pub plan: Option<Plan>,
    /// The rank and second turret kind to use if the level is a night.
    pub night_settings: NightSettings,
}

impl From<File> for LevelRequest {
    fn from(file: File) -> Self {
        Self { file, seed: None, wave: None, plan: None, night_settings: NightSettings::default() }
    }
}

/// A request to save a screenshot or a GIF of a level, and then exit.
#[derive(Clone)]
pub struct CaptureRequest {
    /// The file to write the picture to.
    pub path: PathBuf,
    /// The game time, in seconds, at which to take the screenshot or start the GIF.
    pub start_seconds: f64,
    /// The duration of the GIF in seconds, or `None` for a screenshot.
    pub gif_seconds: Option<f64>,
    /// The window's width and height in pixels, or `None` for the default size.
    pub size: Option<[u32; 2]>,
    /// Whether to render with the Low graphics setting.
    pub is_low_graphics: bool,
}
