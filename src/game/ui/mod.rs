//! Panels. In every frame a system describes its panel as a tree of [`El`] and puts it in a slot of
//! [`Ui`]. `sync` then changes only the Bevy UI nodes that differ, so no panel keeps state of its
//! own, and none can go stale.

mod backing;
mod element;
mod focus;
mod icon;
mod sync;
pub mod widgets;

use bevy::{ecs::system::SystemParam, prelude::*, ui::FocusPolicy};

pub use self::{
    element::{El, Side, column, row, text},
    icon::Icon,
};
use super::{Frame, Screen, save::Save, theme};
use crate::sim::Stage;

/// Sizes of the panels, in UI pixels.
const TOP: f32 = 44.0;
const SIDE: f32 = 240.0;
const HINT: f32 = 30.0;
const BAR: f32 = 64.0;
/// The panels are designed for this size, and grow with a larger window.
const USUAL: Vec2 = vec2(1280.0, 720.0);
/// The least room that they fit in. A UI scale that would leave less is lowered.
const SMALLEST: Vec2 = vec2(850.0, 480.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ui>()
        .init_resource::<Layout>()
        .add_plugins((sync::plugin, focus::plugin, backing::plugin))
        .add_systems(Update, measure.in_set(Frame::Follow));
}

/// This frame's panels.
#[derive(Resource, Default)]
pub struct Ui {
    pub top: Option<El>,
    pub side: Option<El>,
    pub hint: Option<El>,
    pub bar: Option<El>,
    /// Placed with [`Layout::pin`]. They let clicks through.
    pub labels: Vec<El>,
    /// Stacked down from the top of the field.
    pub banners: Vec<El>,
    /// Covers the window, and takes the keyboard.
    pub menu: Option<El>,
    /// Above everything.
    pub notices: Vec<El>,
}

#[derive(Resource, Default)]
pub struct Layout {
    /// Logical pixels in a UI pixel.
    pub scale: f32,
    /// The window, in UI pixels.
    pub size: Vec2,
    /// What the panels leave for the field, in logical pixels.
    pub field: Rect,
}

impl Layout {
    pub fn is_narrow(&self) -> bool {
        self.size.x < 1150.0
    }

    pub fn is_short(&self) -> bool {
        self.size.y < 700.0
    }

    /// The nearest logical pixel to `pixel` at which a label of about `half_width` is over the field.
    pub fn keep_on_field(&self, pixel: Vec2, half_width: f32) -> Vec2 {
        let half = vec2(half_width, 14.0) * self.scale;
        pixel.min(self.field.max - half).max(self.field.min + half)
    }

    /// Centres `label` on a logical `pixel`, or as near as keeps it over the field.
    pub fn pin(&self, pixel: Vec2, half_width: f32, label: El) -> El {
        let at = (self.keep_on_field(pixel, half_width) / self.scale).round();
        let frame = row().with(label.fixed()).size(600.0, 60.0).justify(JustifyContent::Center);
        frame.style(|node| {
            (node.position_type, node.left, node.top) =
                (PositionType::Absolute, px(at.x - 300.0), px(at.y - 30.0))
        })
    }
}

pub(super) fn measure(
    window: Single<&Window>,
    (save, screen, stage): (Res<Save>, Res<Screen>, Res<Stage>),
    mut layout: ResMut<Layout>,
    mut ui_scale: ResMut<UiScale>,
) {
    let size = window.size().max(Vec2::ONE);
    let wanted = f32::from(save.settings.ui_scale) / 100.0 * (size / USUAL).min_element().max(1.0);
    // In steps, because each size of text takes its own place in the font atlas.
    let scale =
        ((wanted.min((size / SMALLEST).min_element()) * 40.0 + 0.01).floor() / 40.0).max(0.25);
    let has_bar = *screen == Screen::Workshop || super::hud::has_build_bar(&stage.level);
    let field = match *screen {
        Screen::Title | Screen::Levels => Rect::from_corners(Vec2::ZERO, size),
        Screen::Play | Screen::Workshop => Rect {
            min: vec2(0.0, TOP) * scale,
            max: size - vec2(SIDE, HINT + if has_bar { BAR } else { 0.0 }) * scale,
        },
    };
    *layout = Layout { scale, size: size / scale, field };
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

impl Ui {
    /// The whole window. Each slot keeps its place in the tree whether it is filled or not.
    fn compose(self, layout: &Layout) -> El {
        let panel = |content: Option<El>, side| match content {
            Some(content) => content.fixed().backing(theme::PANEL).rule(side).clip(),
            None => row().style(|node| node.display = Display::None),
        };
        let layer = || {
            column().style(|node| {
                (node.position_type, node.width, node.height) =
                    (PositionType::Absolute, percent(100), percent(100))
            })
        };
        let field = column()
            .grow()
            .all(self.banners)
            .align(AlignItems::Center)
            .pad(12.0, 12.0)
            .gap(8.0)
            .clip();
        let hint = self.hint.map(|hint| hint.height(HINT));
        let middle = column()
            .grow()
            .with(field)
            .with(panel(hint, Side::Top))
            .with(panel(self.bar.map(|bar| bar.height(BAR)), Side::Top));
        let body = row()
            .grow()
            .align(AlignItems::Stretch)
            .with(middle)
            .with(panel(self.side.map(|side| side.width(SIDE)), Side::Left));
        let frame =
            layer().with(panel(self.top.map(|top| top.height(TOP)), Side::Bottom)).with(body);
        let beside_field = layout.size - layout.field.max / layout.scale;
        let notices = layer()
            .all(self.notices)
            .align(AlignItems::Start)
            .justify(JustifyContent::End)
            .gap(6.0);
        let notices = notices.style(|node| {
            node.padding =
                UiRect::new(px(12), px(beside_field.x + 12.0), px(0), px(beside_field.y + 12.0))
        });
        // They would show through the panels' backing.
        let labels = layer()
            .all(self.labels)
            .clip()
            .size(layout.field.max.x / layout.scale, layout.field.max.y / layout.scale);
        layer()
            .with(labels)
            .with(frame)
            .with(layer().all(self.menu.map(|menu| menu.grow().blocking().menu())))
            .with(notices)
    }
}

/// Tells the field from the panels over it.
#[derive(SystemParam)]
pub struct Hover<'w, 's> {
    layout: Res<'w, Layout>,
    nodes: Query<'w, 's, (&'static FocusPolicy, &'static ComputedNode, &'static UiGlobalTransform)>,
}

impl Hover<'_, '_> {
    pub fn is_on_field(&self, pixel: Vec2) -> bool {
        let mut panels = self.nodes.iter().filter(|(policy, ..)| **policy == FocusPolicy::Block);
        self.layout.field.contains(pixel)
            && !panels.any(|(_, node, transform)| {
                area_of(node, transform).contains(pixel / self.layout.scale)
            })
    }
}

/// In physical pixels.
pub fn pixels_of(node: &ComputedNode, transform: &UiGlobalTransform) -> Rect {
    Rect::from_center_size(transform.translation, node.size())
}

/// In UI pixels.
fn area_of(node: &ComputedNode, transform: &UiGlobalTransform) -> Rect {
    let (Rect { min, max }, scale) = (pixels_of(node, transform), node.inverse_scale_factor());
    Rect { min: min * scale, max: max * scale }
}
