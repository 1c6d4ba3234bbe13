//! Opens the window, says so plainly when that cannot be done, and lets it rest when idle.

use std::{io::Write, panic, time::Duration};

use bevy::{
    ecs::{schedule::SingleThreadedExecutor, system::NonSendMarker},
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{WindowEvent, WindowResizeConstraints},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use super::{Frame, Screen, save::Save, screens::Menus};

/// Seconds that frames keep coming after any input, so that its effects are drawn.
const AFTER_INPUT: f32 = 0.3;
/// The wait between frames when only time can change anything, and on the title.
const IDLE: Duration = Duration::from_secs(1);
const TITLE: Duration = Duration::from_millis(66);
/// Seconds without input after which the battle behind the title stands still.
const TITLE_RESTS: f32 = 15.0;
/// The software renderer's warning and the windowing library's chatter are no fault of anything.
const LOG_FILTER: &str = "wgpu=off,naga=off,winit=error,sctk_adwaita=off,icu_provider=off,bevy_render::renderer=error,bevy_winit=error";

pub(super) fn plugin(app: &mut App) {
    // Bevy panics when there is no display or no graphics adapter, and offers no way to ask first.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        writeln!(
            std::io::stderr(),
            "{}",
            explain(panic.payload_as_str().unwrap_or("no reason was given"))
        )
        .ok();
        std::process::exit(1);
    }));
    let mut usual_hook = Some(usual_hook);
    let restore_hook = move || usual_hook.take().into_iter().for_each(panic::set_hook);

    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Mesa's device chooser looks for Wayland there and prints an error. wgpu chooses for itself.
        // SAFETY: the program has one thread until the plugins below are added.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    keep_freed_memory();
    let window = Window {
        title: "Sightline".into(),
        name: Some("sightline".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 270.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        // Closing asks first if the workshop has unsaved work.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::WARN, filter: LOG_FILTER.into(), ..default() })
        // There are few pipelines, and so the first frame is whole.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    app.add_plugins(plugins)
        .init_resource::<Resting>()
        .add_systems(PreStartup, restore_hook)
        .add_systems(Update, pace_frames.in_set(Frame::Follow));
}

/// Mesa's software renderer takes and frees a few megabytes in every frame. Left alone, glibc
/// hands them back to the system each time, which costs a fifth of the frame. Once it has seen one
/// large block freed, it keeps twice that much for reuse: see "M_MMAP_THRESHOLD" in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

/// A frame's systems are many and tiny, so handing them to other threads costs more than it saves.
/// Drawing still has a thread of its own.
pub(super) fn keep_systems_on_one_thread(app: &mut App) {
    for app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}

fn explain(cause: &str) -> String {
    let (problem, remedy) = if cause.contains("GPU") || cause.contains("adapter") {
        ("there is no graphics adapter", "install a Vulkan driver; on Debian or Ubuntu: apt install mesa-vulkan-drivers libvulkan1".into())
    } else {
        let remedy = "run it on a desktop, or with xvfb-run; on Debian or Ubuntu: apt install xvfb libxkbcommon-x11-0 libxcursor1 libxi6";
        // The cause's last clause says what is missing; those before it are the library's paths.
        let detail = cause.rsplit_once("error: ").map_or(cause, |(_, detail)| detail);
        (
            "there is no display, or a library that it needs is missing",
            format!("{remedy}\n  = note: {}", detail.trim_end_matches([' ', '}'])),
        )
    };
    format!(
        "error: cannot open a window: {problem}\n  = help: {remedy}\n  = note: `sightline simulate LEVEL` works without a window"
    )
}

/// Nothing need move: a menu is open, or nobody is looking. The battle waits, and frames are few.
#[derive(Resource, Default)]
pub struct Resting(pub bool);

pub(super) fn pace_frames(
    (window, _main_thread): (Single<(Entity, &Window)>, NonSendMarker),
    mut events: MessageReader<WindowEvent>,
    (screen, menus, save, time): (Res<Screen>, Res<Menus>, Res<Save>, Res<Time<Real>>),
    (mut settings, mut resting): (ResMut<WinitSettings>, ResMut<Resting>),
    (mut last_input, mut is_occluded): (Local<f32>, Local<bool>),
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
        || menus.is_open()
        || match *screen {
            Screen::Title => quiet > TITLE_RESTS || save.settings.reduced_motion,
            Screen::Levels => true,
            Screen::Play | Screen::Workshop => false,
        };
    let mode = if quiet < AFTER_INPUT && !is_minimised {
        UpdateMode::Continuous
    } else if resting.0 {
        UpdateMode::reactive_low_power(IDLE)
    } else if *screen == Screen::Title {
        UpdateMode::reactive_low_power(TITLE)
    } else {
        UpdateMode::Continuous
    };
    // An author's window is out of focus while they edit its file, and must stay lively.
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// Windows shrinks a minimised window to nothing. X11 sends no event at all, and must be asked.
fn is_put_away((id, window): (Entity, &Window)) -> bool {
    let ask = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(id)?.is_minimized());
    window.physical_size().min_element() <= 1 || !window.focused && ask() == Some(true)
}
