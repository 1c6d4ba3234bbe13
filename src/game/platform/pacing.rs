//! Lets the window rest when nothing need move.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use crate::game::core::{FrameSystems, Menu, Screen, Settings};

/// Seconds that frames keep coming after any input, so that its effects are drawn.
const AFTER_INPUT: f32 = 0.3;
/// The wait between frames when only time can change anything, and on the title.
const IDLE: Duration = Duration::from_secs(1);
const TITLE: Duration = Duration::from_millis(66);
/// Likewise for a still field, which must yet show a saved file soon.
const STILL: Duration = Duration::from_millis(200);
/// Seconds without input after which the battle behind the title stands still.
const TITLE_RESTS: f32 = 15.0;
/// Likewise for the ending, which may come after a long wave with no input.
const ENDING_RESTS: f32 = 180.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Resting>()
        .init_resource::<Still>()
        .init_resource::<WinitSettings>()
        .add_systems(Update, pace_frames.in_set(FrameSystems::Measure));
}

/// Nothing need move: a menu is open, or nobody is looking. The battle waits, and frames are few.
#[derive(Resource, Default)]
pub struct Resting(pub bool);

/// How little is happening on the field.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub enum Still {
    #[default]
    No,
    /// Only water and the like move, which nobody misses from another window.
    BetweenWaves,
    Paused,
}

fn pace_frames(
    window: Single<(Entity, &Window)>,
    _main_thread: NonSendMarker,
    mut events: MessageReader<WindowEvent>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    settings: Res<Settings>,
    still: Res<Still>,
    time: Res<Time<Real>>,
    mut winit: ResMut<WinitSettings>,
    mut resting: ResMut<Resting>,
    mut last_input: Local<f32>,
    mut is_occluded: Local<bool>,
) {
    for event in events.read() {
        *last_input = time.elapsed_secs();
        if let WindowEvent::WindowOccluded(event) = event {
            *is_occluded = event.occluded;
        }
    }
    let quiet = time.elapsed_secs() - *last_input;
    let is_minimised = *is_occluded || is_put_away(*window);
    resting.0 = is_minimised
        || *menu != Menu::None
        || match screen.get() {
            Screen::Title => quiet > TITLE_RESTS || settings.reduced_motion,
            Screen::Ending => settings.reduced_motion || quiet > ENDING_RESTS,
            Screen::Launching | Screen::Levels | Screen::Nights => true,
            Screen::Play | Screen::Workshop => false,
        };
    let mode = if quiet < AFTER_INPUT && !is_minimised {
        UpdateMode::Continuous
    } else if resting.0 {
        UpdateMode::reactive_low_power(IDLE)
    } else if *still == Still::Paused || *still == Still::BetweenWaves && !window.1.focused {
        UpdateMode::reactive_low_power(STILL)
    } else if *screen == Screen::Title {
        UpdateMode::reactive_low_power(TITLE)
    } else {
        UpdateMode::Continuous
    };
    // A wave runs on out of focus, as while its author edits the file.
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// Windows shrinks a minimised window to nothing. X11 sends no event at all, and must be asked.
fn is_put_away((id, window): (Entity, &Window)) -> bool {
    let ask = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(id)?.is_minimized());
    window.physical_size().min_element() <= 1 || !window.focused && ask() == Some(true)
}
