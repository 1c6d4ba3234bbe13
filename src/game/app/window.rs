//! Remembers the window's size, fits it to the monitor, and sets the window's icon.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    render::gpu_readback::{Readback, ReadbackComplete},
    window::WindowResized,
    winit::WINIT_WINDOWS,
};

use crate::{
    game::{
        core::{Settings, theme},
        paint::Studio,
        ui::Icon,
    },
    level::{Rgb, TurretShape},
};

/// Height that a title bar and a task bar take from the monitor, in logical pixels.
const DESKTOP_BARS_HEIGHT: f32 = 90.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, (restore_size, request_icon))
        .add_systems(Update, (remember_size, read_icon, set_icon));
}

/// Returns the window size to request, and whether to maximise. A window that may not fit on
/// `screen` is maximised, since only the desktop knows how much room there really is.
fn fit_to_screen(wanted: Vec2, screen: Option<Vec2>) -> (Vec2, bool) {
    screen.map_or((wanted, false), |screen| {
        (wanted.min(screen), wanted.x > screen.x || wanted.y + DESKTOP_BARS_HEIGHT > screen.y)
    })
}

/// Gives the window its saved size, limited to its monitor.
fn restore_size(
    window: Single<(Entity, &mut Window)>,
    settings: Res<Settings>,
    _main_thread: NonSendMarker,
) {
    let (id, mut window) = window.into_inner();
    let monitor = WINIT_WINDOWS.with_borrow(|windows| {
        let window = windows.get_window(id)?;
        window.current_monitor().or(window.available_monitors().next())
    });
    let screen = monitor.map(|monitor| {
        Vec2::from(<[f32; 2]>::from(monitor.size().to_logical::<f32>(monitor.scale_factor())))
    });
    let (size, is_maximised) = fit_to_screen(
        UVec2::from(settings.window).as_vec2(),
        screen.filter(|size| size.min_element() > 0.0),
    );
    if size != window.size() {
        window.resolution.set(size.x, size.y);
    }
    if is_maximised {
        window.set_maximized(true);
    }
}

/// Stores the window's size in the settings when it is resized, unless it is full screen.
fn remember_size(
    mut resizes: MessageReader<WindowResized>,
    window: Single<&Window>,
    mut settings: ResMut<Settings>,
) {
    let min_size = Settings::MIN_WINDOW_SIZE.as_vec2();
    // A minimised window may shrink to nothing.
    if resizes.read().count() > 0 && !settings.full_screen && window.size().cmpge(min_size).all() {
        settings.window = window.size().round().as_uvec2().into();
    }
}

/// The image that the `Studio` is rendering for the window's icon.
#[derive(Component)]
struct PendingIcon(Handle<Image>);

/// The window icon's RGBA pixels, read back from the GPU. They are held here because the readback
/// does not arrive on the window's thread.
#[derive(Component)]
struct IconPixels(Vec<u8>);

/// Asks the `Studio` to render a turret as the window's icon.
fn request_icon(
    mut commands: Commands,
    mut studio: ResMut<Studio>,
    mut images: ResMut<Assets<Image>>,
) {
    let color = Rgb(theme::FRIEND.to_srgba().to_u8_array_no_alpha());
    let picture = Icon::Turret(TurretShape::Barrel, color).picture();
    commands.spawn(PendingIcon(studio.request(picture, &mut images))).observe(
        |readback: On<ReadbackComplete>, mut commands: Commands| {
            commands.entity(readback.entity).try_insert(IconPixels(readback.data.clone()));
        },
    );
}

/// Starts reading the icon back from the GPU once it has been rendered.
fn read_icon(
    mut commands: Commands,
    icon: Single<(Entity, &PendingIcon), Without<Readback>>,
    studio: Res<Studio>,
) {
    let (entity, PendingIcon(image)) = *icon;
    if studio.has_finished(image) {
        commands.entity(entity).insert(Readback::texture(image.clone()));
    }
}

/// Gives the window its icon once the pixels have arrived. This must run on the main thread.
fn set_icon(
    mut commands: Commands,
    icon: Single<(Entity, &IconPixels)>,
    window: Single<Entity, With<Window>>,
    _main_thread: NonSendMarker,
) {
    let (entity, IconPixels(pixels)) = *icon;
    let side = (pixels.len() as u32 / 4).isqrt();
    let icon = winit::window::Icon::from_rgba(pixels.clone(), side, side).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        windows.get_window(*window).map(|winit_window| winit_window.set_window_icon(icon))
    });
    commands.entity(entity).despawn();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_is_maximised_when_it_would_not_fit_on_the_screen() {
        let default_size = vec2(1280.0, 720.0);
        let screens = [(1920.0, 1080.0), (1280.0, 720.0), (1366.0, 768.0), (1024.0, 600.0)];
        let fitted = screens.map(|screen| fit_to_screen(default_size, Some(screen.into())));
        assert_eq!(
            fitted,
            [
                (default_size, false),
                (default_size, true),
                (default_size, true),
                (vec2(1024.0, 600.0), true)
            ]
        );
    }
}
