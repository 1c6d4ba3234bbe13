//! The commands that open a window: `sightline play`, `sightline edit`, and `sightline` with no
//! command.

use std::path::PathBuf;

use super::{
    arguments::{parse_non_negative, read_plan, wave_index},
    failure::Failure,
    night_flags::NightFlags,
};
use crate::{
    launch::{CaptureRequest, Launch, LevelRequest},
    level::files::Library,
};

/// Open a level
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sightline play classic\n  sightline play 07-the-ford --wave 3\n  sightline play classic --screenshot classic.png --at 5\n  sightline play classic --gif classic.gif --at 5"
)]
pub struct Play {
    /// A path, or a level's file name without .ron
    level: PathBuf,
    /// Seed the battle's random numbers and a night's waves; the map does not change [default: the
    /// plan's or the level's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start at this wave, with the pay of the earlier waves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    wave: Option<u32>,
    /// Play the orders in this plan
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Start the wave, save a picture of the window, and exit
    #[arg(long, value_name = "FILE.png", group = "picture", value_parser = path_with_extension("png"))]
    screenshot: Option<PathBuf>,
    /// Start the wave, save a looping animation of the window, and exit
    #[arg(long, value_name = "FILE.gif", group = "picture", value_parser = path_with_extension("gif"))]
    gif: Option<PathBuf>,
    /// The game time of the picture, or of the animation's start
    #[arg(long, value_name = "SECONDS", requires = "picture", value_parser = parse_non_negative, allow_hyphen_values = true)]
    at: Option<f64>,
    /// How long the animation runs, up to 60 [default: 5]
    #[arg(long, value_name = "SECONDS", requires = "gif", conflicts_with = "screenshot", value_parser = parse_gif_duration, allow_hyphen_values = true)]
    seconds: Option<f64>,
    /// The picture's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", requires = "screenshot", value_parser = parse_picture_size)]
    size: Option<[u32; 2]>,
    /// Draw the picture or the animation on the Low graphics setting
    #[arg(long, requires = "picture")]
    low: bool,
    #[command(flatten)]
    night: NightFlags,
}

/// Open a level in the workshop
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sightline edit classic")]
pub struct Edit {
    /// A path, or a level's file name without .ron
    level: PathBuf,
}

impl Play {
    pub fn run(self, library: Library) -> Result<(), Failure> {
        let file = library.find(&self.level)?;
        let gif_seconds = self.gif.is_some().then_some(self.seconds.unwrap_or(5.0));
        let at = self.at.unwrap_or(0.0);
        let capture = self.screenshot.or(self.gif).map(|path| CaptureRequest {
            path,
            start_seconds: at,
            gif_seconds,
            size: self.size,
            is_low_graphics: self.low,
        });
        let plan = self.plan.map(|path| read_plan(&library, &path)).transpose()?;
        match library.open(&file) {
            Ok(level) => {
                self.wave.map(|wave| wave_index(wave, &level)).transpose()?;
                self.night.settings_for(&level)?;
            }
            // The window normally shows a broken level's mistakes and waits for them to be fixed. A
            // capture cannot wait, and a missing file is probably a typing error, so those two
            // cases fail at once.
            Err(error) if capture.is_some() || !file.exists() => {
                return Err(error.into());
            }
            Err(_) => {}
        }
        let request = LevelRequest {
            file,
            seed: self.seed,
            wave: self.wave.map(|wave| wave as usize - 1),
            plan,
            night_settings: self.night.settings(),
        };
        open_window(library, Launch::Play(request, capture))
    }
}

impl Edit {
    pub fn run(self, library: Library) -> Result<(), Failure> {
        let file = library.find(&self.level)?;
        // The workshop can open a file with mistakes, but not a missing file. Trying to read a
        // missing file gives the right error.
        if !file.exists() {
            file.read()?;
        }
        open_window(library, Launch::Edit(file))
    }
}

/// Opens the window, and runs the game until it exits.
#[cfg(feature = "window")]
pub(super) fn open_window(library: Library, launch: Launch) -> Result<(), Failure> {
    Ok(crate::game::run(library, launch)?)
}

/// Fails with an explanation, because this build has no window.
#[cfg(not(feature = "window"))]
pub(super) fn open_window(_: Library, _: Launch) -> Result<(), Failure> {
    Err(crate::level::Error::new("this copy was built without the `window` feature")
        .with_help("`sightline simulate` works without it")
        .into())
}

/// Returns an argument parser that accepts only paths with the extension `wanted`, in any letter
/// case.
fn path_with_extension(wanted: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let path = PathBuf::from(text);
        path.extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
            .then_some(path)
            .ok_or_else(|| format!("the name must end in .{wanted}"))
    }
}

/// Parses a GIF's duration in seconds, which must be above 0 and at most 60.
fn parse_gif_duration(text: &str) -> Result<f64, &'static str> {
    let seconds = parse_non_negative(text).ok().filter(|&seconds| seconds > 0.0 && seconds <= 60.0);
    seconds.ok_or("expected a number above 0, and at most 60")
}

/// Parses a size in pixels of the form `WxH`.
fn parse_picture_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side =
        |digits: &str, min| digits.parse().ok().filter(|pixels| (min..=4096).contains(pixels));
    let size = text.split_once(['x', 'X']).and_then(|(x, y)| Some([side(x, 480)?, side(y, 270)?]));
    size.ok_or("expected a size from 480x270 to 4096x4096, such as 1920x1080")
}
