//! Opens the window, with Bevy's own plugins, executors and render path.

use bevy::{
    log::{self, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{PowerPreference, WgpuSettings},
    },
    window::{MonitorSelection, WindowMode, WindowResizeConstraints},
};

use super::{console, crash, startup};
use crate::game::core::Settings;

/// A software renderer, the windowing library's chatter and a paste of nothing are no faults.
const LOG_FILTER: &str = "wgpu=off,naga=off,winit=error,sctk_adwaita=off,icu_provider=off,bevy_render::renderer=error,bevy_winit=error,bevy_text::text_edit=error";

pub fn plugin(app: &mut App) {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // Mesa's device chooser looks for Wayland there and prints an error. wgpu chooses for itself.
        // SAFETY: the program has one thread until the plugins below are added.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    console::close_own_console();
    startup::explain_panics();
    // A laptop's integrated graphics are plenty, and spare its battery.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    let render_creation = WgpuSettings { power_preference, ..default() }.into();
    let plugins = DefaultPlugins
        .set(window_plugin())
        .set(LogPlugin { level: log::Level::WARN, filter: LOG_FILTER.into(), ..default() })
        // There are few pipelines, and so the first frame is whole.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() });
    app.add_plugins((plugins, crash::plugin)).add_systems(Update, apply_full_screen);
}

pub fn window_plugin() -> WindowPlugin {
    let window = Window {
        title: "Sightline".into(),
        name: Some("sightline".into()),
        resolution: Settings::default().window.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: Settings::LEAST_WINDOW.x as f32,
            min_height: Settings::LEAST_WINDOW.y as f32,
            ..default()
        },
        ..default()
    };
    // Closing asks first if the workshop has unsaved work.
    WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() }
}

fn apply_full_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    if settings.full_screen == (window.mode == WindowMode::Windowed) {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}
