//! Lowers the frame rate when nothing needs to move.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::WindowEvent,
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use crate::game::core::{FrameSystems, Menu, Screen, Settings};

/// Seconds for which the full frame rate is kept after any input, so that its effects are drawn.
const FULL_RATE_SECONDS_AFTER_INPUT: f32 = 0.3;
/// Time between frames while the game is `IsDormant`.
const DORMANT_FRAME_TIME: Duration = Duration::from_secs(1);
/// Time between frames on the title screen.
const TITLE_FRAME_TIME: Duration = Duration::from_millis(66);
/// Time between frames while the field is still. It is short so that a reloaded file shows
/// promptly.
const STILL_FRAME_TIME: Duration = Duration::from_millis(200);
/// Seconds without input after which the battle behind the title stands still.
const TITLE_IDLE_TIMEOUT: f32 = 15.0;
/// Seconds without input after which the ending stops animating. It is long because the ending may
/// follow a long wave with no input.
const ENDING_IDLE_TIMEOUT: f32 = 180.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsDormant>()
        .init_resource::<IdleTime>()
        .init_resource::<FieldActivity>()
        .init_resource::<WinitSettings>()
        .add_systems(Update, (track_idle_time, pace_frames).chain().in_set(FrameSystems::Measure));
}

/// True when nothing needs to move, as when a menu is open, the window is hidden or the title is
/// left idle. The battle is then suspended, and the frame rate is low.
#[derive(Resource, Default)]
pub struct IsDormant(pub bool);

/// Real seconds since the window last had any event.
#[derive(Resource, Default)]
pub struct IdleTime(pub f32);

/// Whether the field is still enough for the frame rate to be lowered.
#[derive(Resource, Default, Clone, Copy, PartialEq)]
pub enum FieldActivity {
    /// The battle is advancing, so every frame is needed.
    #[default]
    Running,
    /// Only scenery such as water moves, so the frame rate drops if the window is not focused.
    BetweenWaves,
    /// The player has paused a running wave.
    Paused,
}

/// Updates `IdleTime` with the real seconds since the last window event of any kind.
fn track_idle_time(
    mut events: MessageReader<WindowEvent>,
    time: Res<Time<Real>>,
    mut idle: ResMut<IdleTime>,
    mut last_event: Local<f32>,
) {
    if events.read().count() > 0 {
        *last_event = time.elapsed_secs();
    }
    idle.0 = time.elapsed_secs() - *last_event;
}

/// Updates `IsDormant`, and chooses how often the window redraws.
fn pace_frames(
    window: Single<(Entity, &Window)>,
    _main_thread: NonSendMarker,
    mut events: MessageReader<WindowEvent>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    settings: Res<Settings>,
    activity: Res<FieldActivity>,
    idle: Res<IdleTime>,
    mut winit: ResMut<WinitSettings>,
    mut is_dormant: ResMut<IsDormant>,
    mut is_occluded: Local<bool>,
) {
    for event in events.read() {
        if let WindowEvent::WindowOccluded(event) = event {
            *is_occluded = event.occluded;
        }
    }
    let (id, window) = *window;
    let is_hidden = *is_occluded || is_minimised(id, window);
    is_dormant.0 = is_hidden
        || *menu != Menu::None
        || match screen.get() {
            Screen::Title => idle.0 > TITLE_IDLE_TIMEOUT || settings.reduced_motion,
            Screen::Ending => settings.reduced_motion || idle.0 > ENDING_IDLE_TIMEOUT,
            Screen::Launching | Screen::Levels | Screen::Nights => true,
            Screen::Play | Screen::Workshop => false,
        };
    let mode = if idle.0 < FULL_RATE_SECONDS_AFTER_INPUT && !is_hidden {
        UpdateMode::Continuous
    } else if is_dormant.0 {
        UpdateMode::reactive_low_power(DORMANT_FRAME_TIME)
    } else if *activity == FieldActivity::Paused
        || *activity == FieldActivity::BetweenWaves && !window.focused
    {
        UpdateMode::reactive_low_power(STILL_FRAME_TIME)
    } else if *screen == Screen::Title {
        UpdateMode::reactive_low_power(TITLE_FRAME_TIME)
    } else {
        UpdateMode::Continuous
    };
    // A wave keeps running without the focus, as when the level's author is editing its file.
    *winit = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// Whether the window is minimised. Windows shrinks it to nothing, but X11 sends no event at all,
/// and must be queried.
fn is_minimised(id: Entity, window: &Window) -> bool {
    let query_window =
        || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(id)?.is_minimized());
    window.physical_size().min_element() <= 1 || !window.focused && query_window() == Some(true)
}
