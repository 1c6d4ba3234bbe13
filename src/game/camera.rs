//! Fits the field to the part of the window that the panels leave, with zoom and pan.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};

use crate::{
    game::{
        core::{FrameSystems, Layout, LevelOpened, MeasureLayout, Screen, Viewport, theme},
        input::{Action, ActiveContexts, Context, Cursor, Gesture, ZOOM_STEP},
    },
    sim::core::Battlefield,
};

/// Margin round the field, where its surroundings show, in UI pixels.
const MARGIN: f32 = 24.0;
/// Replaces `MARGIN` in play, where the surroundings also show round the floating panels.
const PLAY_MARGIN: f32 = 21.0;
/// Replaces `MARGIN` in the workshop, and when a turret stands at the field's edge.
const WIDE_MARGIN: f32 = 34.0;
/// The closest zoom, in pixels per field unit.
const MAX_SCALE: f32 = 6.0;
/// Speed of panning with the keyboard, in pixels per second.
const PAN_SPEED: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::GROUND))
        .init_resource::<CameraZoom>()
        .add_systems(Startup, spawn_camera)
        .add_observer(zoom_and_pan_by_action)
        .add_observer(zoom_and_pan_by_gesture)
        .add_observer(reset_zoom)
        .add_systems(Update, fit_camera.in_set(FrameSystems::Measure).after(MeasureLayout));
}

fn spawn_camera(mut commands: Commands) {
    // The shapes smooth their own edges, which costs less than multisampling.
    commands.spawn((
        Camera2d,
        IsDefaultUiCamera,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
}

/// How far the player has zoomed and panned the view of the field.
#[derive(Resource)]
pub struct CameraZoom {
    /// Magnification, where 1 shows the whole field.
    factor: f32,
    /// The largest allowed `factor`, which corresponds to `MAX_SCALE`.
    max_factor: f32,
    /// Offset from the field's centre to the view's centre, in field units.
    pub offset: Vec2,
}

impl Default for CameraZoom {
    fn default() -> Self {
        Self { factor: 1.0, max_factor: 1.0, offset: Vec2::ZERO }
    }
}

impl CameraZoom {
    /// Zooms in by `notches` steps of the wheel, or out if negative. The field point `pivot` stays
    /// where it is on screen; with `None`, the view's centre does.
    fn zoom_by(&mut self, notches: f32, pivot: Option<Vec2>, viewport: &Viewport) {
        let factor = (self.factor * ops::powf(ZOOM_STEP, notches)).clamp(1.0, self.max_factor);
        let pivot_offset = pivot.map_or(Vec2::ZERO, |point| point - viewport.clear_area.center());
        self.offset += pivot_offset * (1.0 - self.factor / factor);
        self.factor = factor;
    }
}

/// Zooms and pans in response to keys.
fn zoom_and_pan_by_action(
    action: On<Action>,
    mut zoom: ResMut<CameraZoom>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
) {
    match *action {
        Action::ZoomIn => zoom.zoom_by(1.0, cursor.field_position, &viewport),
        Action::ZoomOut => zoom.zoom_by(-1.0, cursor.field_position, &viewport),
        Action::Pan(direction) => {
            zoom.offset +=
                direction.as_vec2() * PAN_SPEED * time.delta_secs().min(0.1) / viewport.scale
        }
        _ => {}
    }
}

/// Zooms and pans in response to the mouse, touchpad or touch screen.
fn zoom_and_pan_by_gesture(
    gesture: On<Gesture>,
    mut zoom: ResMut<CameraZoom>,
    cursor: Res<Cursor>,
    viewport: Res<Viewport>,
    contexts: ActiveContexts,
) {
    match *gesture {
        _ if !contexts.is_active(Context::Field) && !contexts.is_active(Context::SidePanel) => {}
        Gesture::Zoom(notches) => zoom.zoom_by(notches, cursor.field_position, &viewport),
        Gesture::Pan(pixels) => zoom.offset += pixels * vec2(-1.0, 1.0) / viewport.scale,
        _ => {}
    }
}

/// Returns the camera to its default view whenever a level is opened.
fn reset_zoom(_: On<LevelOpened>, mut zoom: ResMut<CameraZoom>) {
    *zoom = default();
}

/// Updates the camera and `Viewport` from the layout and zoom. It sets the projection, never the
/// camera's own viewport, which a window of zero size would break.
fn fit_camera(
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<IsDefaultUiCamera>>,
    battlefield: Res<Battlefield>,
    layout: Res<Layout>,
    screen: Res<State<Screen>>,
    mut zoom: ResMut<CameraZoom>,
    mut viewport: ResMut<Viewport>,
) {
    let size = battlefield.level.map.size;
    let is_at_edge = battlefield
        .level
        .turrets
        .iter()
        .any(|placement| placement.at.min(size - placement.at).min_element() < 20.0);
    let margin = layout.scale
        * match screen.get() {
            Screen::Workshop => WIDE_MARGIN,
            _ if is_at_edge => WIDE_MARGIN,
            Screen::Play => PLAY_MARGIN,
            _ => MARGIN,
        };
    let fit_scale = match screen.get() {
        Screen::Launching | Screen::Title | Screen::Levels | Screen::Nights | Screen::Ending => {
            ((layout.field.size() - 3.0 * margin).max(Vec2::ONE) / size).max_element()
        }
        Screen::Play | Screen::Workshop => {
            ((layout.clear.size() - 2.0 * margin).max(Vec2::ONE) / size).min_element()
        }
    };
    zoom.max_factor = (MAX_SCALE / fit_scale).max(1.0);
    let scale = fit_scale * zoom.factor;
    let max_offset = size / 2.0 * (1.0 - zoom.factor.recip());
    zoom.offset = zoom.offset.clamp(-max_offset, max_offset);
    // Tall things lean up the screen, so there is more room above the field than below it.
    let lean = margin * if *screen == Screen::Play { 0.2 } else { 0.3 };
    let middle = layout.clear.center() + Vec2::Y * lean;
    let origin = middle - (size / 2.0 + zoom.offset) * Vec2::new(scale, -scale);
    let mut new_viewport = Viewport {
        scale,
        origin,
        pixel_density: window.scale_factor(),
        line_scale: layout.scale.max(1.0),
        is_large: size.max_element() > 2000.0,
        ..default()
    };
    [new_viewport.visible_area, new_viewport.clear_area] =
        [layout.field, layout.clear].map(|area| {
            Rect::from_corners(new_viewport.to_field(area.min), new_viewport.to_field(area.max))
        });
    viewport.set_if_neq(new_viewport);

    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = new_viewport.to_field(window.size() / 2.0).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = scale.recip();
    }
}
