//! What the window is asked to open. It is here, and not with the window, so that a build without
//! one still understands the same command line.

use std::path::PathBuf;

use crate::{battle::Plan, level::files::File, night::Terms};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Launch {
    /// The title, or the first level for a new player.
    Front,
    Play(LevelRequest, Option<CaptureRequest>),
    Edit(File),
}

impl Launch {
    pub fn is_capture(&self) -> bool {
        matches!(self, Self::Play(_, Some(_)))
    }
}

#[derive(Clone)]
pub struct LevelRequest {
    pub file: File,
    /// None: the plan's or the level's.
    pub seed: Option<u64>,
    /// From 0. None: the plan's or the first.
    pub wave: Option<usize>,
    pub plan: Option<Plan>,
    pub terms: Terms,
}

impl From<File> for LevelRequest {
    fn from(file: File) -> Self {
        Self { file, seed: None, wave: None, plan: None, terms: Terms::default() }
    }
}

/// A picture to take before exiting.
#[derive(Clone)]
pub struct CaptureRequest {
    pub path: PathBuf,
    /// Seconds of game time.
    pub at: f64,
    /// How long it runs, if it is a GIF.
    pub gif_seconds: Option<f64>,
    /// The window's width and height in pixels, if they are not the usual ones.
    pub size: Option<[u32; 2]>,
    /// It is drawn on the Low setting.
    pub is_low: bool,
}
