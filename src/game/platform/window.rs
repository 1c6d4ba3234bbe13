//! Opens the window, with Bevy's own plugins, executors and render path.

use bevy::{
    ecs::system::NonSendMarker,
    log::{self, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::{MonitorSelection, OnMonitor, WindowMode, WindowResizeConstraints},
    winit::WINIT_WINDOWS,
};

use super::{console, crash, startup};
use crate::game::core::Settings;

/// Silences harmless log messages about software rendering, the windowing library and empty pastes.
const LOG_FILTER: &str = "wgpu=off,naga=off,winit=error,sctk_adwaita=off,icu_provider=off,bevy_render::renderer=error,bevy_winit=error,bevy_text::text_edit=error";

pub fn plugin(app: &mut App) {
    console::close_own_console();
    startup::install_startup_panic_hook();

    let plugins = DefaultPlugins
        .set(window_plugin())
        .set(LogPlugin { level: log::Level::WARN, filter: LOG_FILTER.into(), ..default() })
        // There are few pipelines, so compiling them at once is quick, and the first frame is
        // complete.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    app.add_plugins((plugins, crash::plugin))
        .add_systems(PreUpdate, read_full_screen.pipe(sync_full_screen_setting))
        .add_systems(Update, apply_full_screen);
}

/// Returns the configuration of the game's window.
pub fn window_plugin() -> WindowPlugin {
    let window = Window {
        title: "Sightline".into(),
        name: Some("sightline".into()),
        resolution: Settings::default().window.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: Settings::MIN_WINDOW_SIZE.x as f32,
            min_height: Settings::MIN_WINDOW_SIZE.y as f32,
            ..default()
        },
        ..default()
    };
    // Closing asks first if the workshop has unsaved work.
    WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() }
}

/// Bevy despawns a window along with the monitor that it is `OnMonitor`, so closing a laptop's lid
/// would quit the game. Nothing else uses that link, so it is removed whenever Bevy makes it.
pub(super) fn detach_from_monitor(link: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(link.entity).try_remove::<OnMonitor>();
}

/// Returns whether the window is actually full screen, or `None` before it has opened.
fn read_full_screen(
    window: Query<Entity, With<Window>>,
    _main_thread: NonSendMarker,
) -> Option<bool> {
    WINIT_WINDOWS.with_borrow(|windows| {
        Some(windows.get_window(window.single().ok()?)?.fullscreen().is_some())
    })
}

/// Updates the setting when the desktop enters or leaves full screen by itself, as with a Mac's
/// green button. Only changes are copied, since the window lags behind the setting when the game
/// sets it.
fn sync_full_screen_setting(
    In(is_full): In<Option<bool>>,
    mut was_full: Local<bool>,
    mut settings: ResMut<Settings>,
) {
    if let Some(is_full) = is_full
        && std::mem::replace(&mut *was_full, is_full) != is_full
    {
        settings.full_screen = is_full;
    }
}

/// Sets the window's mode to match the full-screen setting.
fn apply_full_screen(settings: Res<Settings>, mut window: Single<&mut Window>) {
    if settings.full_screen == (window.mode == WindowMode::Windowed) {
        window.mode = if settings.full_screen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_setting_follows_the_desktop_but_is_not_undone_while_the_window_catches_up() {
        let mut world = World::new();
        world.insert_resource(Settings { full_screen: true, ..default() });
        let settings = [None, Some(false), Some(true), Some(false), Some(true)].map(|is_full| {
            world.run_system_cached_with(sync_full_screen_setting, is_full).unwrap();
            world.resource::<Settings>().full_screen
        });
        assert_eq!(settings, [true, true, true, false, true]);
    }
}
