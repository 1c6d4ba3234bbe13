//! The real window's size, which is remembered and kept to the screen, and its icon.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowResized, winit::WINIT_WINDOWS};

use crate::{
    game::{
        core::{Settings, theme},
        paint::{
            Canvas,
            glyph::{self, Pose},
        },
    },
    geometry::angle,
    level::TurretShape,
};

/// Logical pixels of a screen's height that a title bar and a task bar take.
const FURNITURE: f32 = 90.0;
/// Texels a side.
const ICON: u32 = 64;

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, (restore_size, set_icon)).add_systems(Update, remember_size);
}

/// The size to ask for, and whether to maximise: only the desktop knows how much room there really is.
fn fit(wanted: Vec2, screen: Option<Vec2>) -> (Vec2, bool) {
    screen.map_or((wanted, false), |screen| {
        (wanted.min(screen), wanted.x > screen.x || wanted.y + FURNITURE > screen.y)
    })
}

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
    let screen = monitor
        .map(|it| Vec2::from(<[f32; 2]>::from(it.size().to_logical::<f32>(it.scale_factor()))));
    let (size, is_maximised) =
        fit(UVec2::from(settings.window).as_vec2(), screen.filter(|it| it.min_element() > 0.0));
    if size != window.size() {
        window.resolution.set(size.x, size.y);
    }
    if is_maximised {
        window.set_maximized(true);
    }
}

fn remember_size(
    mut resizes: MessageReader<WindowResized>,
    window: Single<&Window>,
    mut settings: ResMut<Settings>,
) {
    let least = Settings::LEAST_WINDOW.as_vec2();
    // A minimised window may shrink to nothing.
    if resizes.read().count() > 0 && !settings.full_screen && window.size().cmpge(least).all() {
        settings.window = window.size().round().as_uvec2().into();
    }
}

fn set_icon(window: Single<Entity, With<Window>>, _main_thread: NonSendMarker) {
    let mut canvas = Canvas::with_pixel(40.0 / ICON as f32);
    let at = Vec2::splat(-7.0);
    canvas.disc(Vec2::ZERO, 19.5, theme::GROUND);
    canvas.star(at, &canvas.arc(at, 27.0, 20.0, 50.0), theme::SIGHT);
    let pose = Pose { at, ahead: angle::direction(45.0), size: 7.5 };
    glyph::turret(&mut canvas, TurretShape::Barrel, pose, theme::FRIEND, 0.0, true);
    let image = canvas.rasterize(Rect::from_center_size(Vec2::ZERO, Vec2::splat(40.0)));
    let UVec2 { x, y } = image.size();
    let icon = image.data.and_then(|rgba| winit::window::Icon::from_rgba(rgba, x, y).ok());
    WINIT_WINDOWS
        .with_borrow(|windows| windows.get_window(*window).map(|it| it.set_window_icon(icon)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_is_maximised_on_a_screen_with_no_room_round_it() {
        let usual = vec2(1280.0, 720.0);
        let screens = [(1920.0, 1080.0), (1280.0, 720.0), (1366.0, 768.0), (1024.0, 600.0)];
        let fitted = screens.map(|screen| fit(usual, Some(screen.into())));
        assert_eq!(
            fitted,
            [(usual, false), (usual, true), (usual, true), (vec2(1024.0, 600.0), true)]
        );
    }
}
