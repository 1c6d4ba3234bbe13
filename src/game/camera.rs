//! Fits the field to the part of the window that the panels leave, with zoom and pan.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::camera::CameraRenderGraph,
};

use super::{
    Frame, Screen,
    input::{Gesture, Key, Pointer},
    paint::Direct,
    screens::Menus,
    theme,
    ui::Layout,
};
use crate::sim::Stage;

/// Pixels left round the field, and round one with a turret at its edge.
const MARGIN: f32 = 8.0;
const WIDE_MARGIN: f32 = 34.0;
/// The closest zoom, in pixels a unit.
const MAX_SCALE: f32 = 6.0;
const ZOOM_STEP: f32 = 1.25;
/// Pixels a second, by keys.
const PAN_SPEED: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::GROUND))
        .init_resource::<Fit>()
        .init_resource::<Zoom>()
        .add_systems(Startup, spawn_camera)
        .add_systems(
            Update,
            (steer.in_set(Frame::Act), fit.in_set(Frame::Follow).after(super::ui::measure)),
        );
}

fn spawn_camera(mut commands: Commands) {
    // The shapes smooth their own edges, which costs less than multisampling.
    commands.spawn((
        Camera2d,
        CameraRenderGraph::new(Direct),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

/// How the field lies in the window. Pixels are logical, so the display's density does not matter.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Fit {
    /// Pixels a unit.
    pub scale: f32,
    /// The pixel of the field's bottom-left corner.
    pub origin: Vec2,
    /// The field units that the window shows, beside its panels.
    pub shown: Rect,
    /// Physical pixels in a logical one.
    pub density: f32,
    /// Pixels in one that lines and handles are measured in. They grow with the panels.
    pub grain: f32,
    /// The field is too large to play unzoomed, so the wheel zooms and a drag pans.
    pub is_large: bool,
}

impl Default for Fit {
    fn default() -> Self {
        Self {
            scale: 1.0,
            origin: Vec2::ZERO,
            shown: Rect::default(),
            density: 1.0,
            grain: 1.0,
            is_large: false,
        }
    }
}

impl Fit {
    pub fn to_field(self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) * Vec2::new(1.0, -1.0) / self.scale
    }

    pub fn to_pixel(self, point: Vec2) -> Vec2 {
        self.origin + point * Vec2::new(1.0, -1.0) * self.scale
    }

    /// The field units that a line or handle of so many pixels spans.
    pub fn units(&self, pixels: f32) -> f32 {
        pixels * self.grain / self.scale
    }
}

#[derive(Resource)]
pub struct Zoom {
    /// 1 shows the whole field.
    factor: f32,
    /// From the field's middle to the view's, in units.
    pub offset: Vec2,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { factor: 1.0, offset: Vec2::ZERO }
    }
}

fn steer(
    (mut gestures, mut keys): (MessageReader<Gesture>, MessageReader<Key>),
    (held, pointer, time): (Res<ButtonInput<KeyCode>>, Res<Pointer>, Res<Time<Real>>),
    (fit, layout, menus, screen): (Res<Fit>, Res<Layout>, Res<Menus>, Res<Screen>),
    mut zoom: ResMut<Zoom>,
) {
    let (mut notches, mut pan) = (0.0, Vec2::ZERO);
    for gesture in gestures.read() {
        match *gesture {
            Gesture::Zoom(turned) => notches += turned,
            Gesture::Pan(pixels) => pan += pixels * Vec2::new(-1.0, 1.0),
            _ => {}
        }
    }
    for key in keys.read() {
        notches +=
            f32::from(matches!(key, Key::Char('+' | '='))) - f32::from(*key == Key::Char('-'));
    }
    if menus.is_open() || !matches!(*screen, Screen::Play | Screen::Workshop) {
        return;
    }
    let ways = [
        (KeyCode::KeyW, Vec2::Y),
        (KeyCode::KeyA, Vec2::NEG_X),
        (KeyCode::KeyS, Vec2::NEG_Y),
        (KeyCode::KeyD, Vec2::X),
    ];
    if !held.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft]) {
        pan += ways
            .into_iter()
            .filter(|&(key, _)| held.pressed(key))
            .map(|(_, way)| way)
            .sum::<Vec2>()
            * PAN_SPEED
            * time.delta_secs();
    }
    let closest = (zoom.factor * MAX_SCALE / fit.scale).max(1.0);
    let factor = (zoom.factor * ops::powf(ZOOM_STEP, notches)).clamp(1.0, closest);
    // The point under the pointer stays under it.
    let pivot = pointer.at.map_or(Vec2::ZERO, |at| at - fit.to_field(layout.field.center()));
    *zoom = Zoom {
        factor,
        offset: zoom.offset + pan / fit.scale + pivot * (1.0 - zoom.factor / factor),
    };
}

/// Fitting is done by the projection, never by a viewport, which a window of no size would break.
fn fit(
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
    (stage, layout, screen): (Res<Stage>, Res<Layout>, Res<Screen>),
    (mut zoom, mut fit): (ResMut<Zoom>, ResMut<Fit>),
) {
    let size = stage.level.map.size;
    let is_at_edge =
        stage.level.turrets.iter().any(|post| post.at.min(size - post.at).min_element() < 20.0);
    let margin =
        layout.scale * if is_at_edge || *screen == Screen::Workshop { WIDE_MARGIN } else { MARGIN };
    let whole = match *screen {
        Screen::Title | Screen::Levels => (layout.field.size().max(Vec2::ONE) / size).max_element(),
        Screen::Play | Screen::Workshop => {
            ((layout.field.size() - 2.0 * margin).max(Vec2::ONE) / size).min_element()
        }
    };
    let scale = whole * zoom.factor;
    let slack = size / 2.0 * (1.0 - zoom.factor.recip());
    zoom.offset = zoom.offset.clamp(-slack, slack);
    let origin = layout.field.center() - (size / 2.0 + zoom.offset) * Vec2::new(scale, -scale);
    let mut new = Fit {
        scale,
        origin,
        density: window.scale_factor(),
        grain: layout.scale.max(1.0),
        is_large: size.max_element() > 2000.0,
        ..default()
    };
    new.shown = Rect::from_corners(new.to_field(layout.field.min), new.to_field(layout.field.max));
    fit.set_if_neq(new);

    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = new.to_field(window.size() / 2.0).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = scale.recip();
    }
}
