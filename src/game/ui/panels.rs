//! The slots that panels go in, and where those lie in the window.

use bevy::prelude::*;

use super::{
    element::{Element, column, row},
    labels::Labels,
    tip::Tip,
};
use crate::game::core::{Bar, FieldInUse, Layout, MeasureLayout, Settings, theme};

/// Sizes of the panels, in UI pixels.
const TOP: f32 = 44.0;
const SIDE: f32 = 240.0;
const HINT: f32 = 34.0;
const HINT_LINE: f32 = 16.0;
const BAR: f32 = 60.0;
/// The panels are designed for this size, and grow with a larger window.
const USUAL: Vec2 = vec2(1280.0, 720.0);
/// The least room that they fit in. A UI scale that would leave less is lowered.
const SMALLEST: Vec2 = vec2(850.0, 480.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panels>().add_systems(Update, measure_layout.in_set(MeasureLayout));
}

/// This frame's panels.
#[derive(Resource, Default)]
pub struct Panels {
    pub top: Option<Element>,
    pub side: Option<Element>,
    pub hint: Option<Element>,
    /// Room is left for it while [`Layout::bar`] says so.
    pub bar: Option<Element>,
    pub labels: Labels,
    /// Stacked down from the top of the field.
    pub banners: Vec<Element>,
    /// Covers the window, and takes the keyboard. Give each menu a key of its own, so that the
    /// focus starts afresh in it.
    pub menu: Option<Element>,
    /// Above every panel and menu.
    pub notices: Vec<Element>,
    /// Explains what the pointer is on, while that is a thing on the field.
    pub field_tip: Option<Tip>,
    pub(super) tooltip: Option<Element>,
}

fn measure_layout(
    window: Single<&Window>,
    settings: Res<Settings>,
    in_use: Option<Res<State<FieldInUse>>>,
    mut layout: ResMut<Layout>,
    mut ui_scale: ResMut<UiScale>,
) {
    let size = window.size().max(Vec2::ONE);
    let wanted = f32::from(settings.ui_scale) / 100.0 * (size / USUAL).min_element().max(1.0);
    // In steps, because each size of text takes its own place in the font atlas.
    let scale =
        ((wanted.min((size / SMALLEST).min_element()) * 40.0 + 0.01).floor() / 40.0).max(0.25);
    let field = match in_use {
        None => Rect::from_corners(Vec2::ZERO, size),
        Some(_) => Rect {
            min: vec2(0.0, TOP) * scale,
            max: size
                - vec2(SIDE, hint_height(&layout) + bar_height(layout.bar, size.y / scale)) * scale,
        },
    };
    *layout = Layout { scale, size: size / scale, field, ..*layout };
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

/// It is the same throughout a level, so that the field stays still as hints come and go.
fn hint_height(layout: &Layout) -> f32 {
    let lines = layout.longest_hint.div_ceil(layout.hint_line_length());
    (HINT_LINE * lines as f32).min(layout.size.y / 3.0).max(HINT)
}

fn bar_height(bar: Bar, window_height: f32) -> f32 {
    match bar {
        Bar::None => 0.0,
        Bar::Tools => BAR,
        Bar::Drawer => (window_height / 3.0).round().max(190.0),
    }
}

impl Panels {
    /// The whole window. Each slot keeps its place in the tree whether it is filled or not.
    pub(super) fn compose(self, layout: &Layout, has_side_focus: bool) -> Element {
        let side = self.side.map(|side| if has_side_focus { side.menu() } else { side });
        let panel = |content: Option<Element>| match content {
            Some(content) => content.fixed().fill(theme::PANEL).blocking().clip(),
            None => row().style(|node| node.display = Display::None),
        };
        let layer = || column().covering();
        let field = column()
            .grow()
            .all(self.banners)
            .align(AlignItems::Center)
            .pad(12.0, 12.0)
            .gap(8.0)
            .clip();
        let middle = column()
            .grow()
            .with(field)
            .with(panel(self.hint.map(|hint| hint.height(hint_height(layout)))))
            .with(panel(self.bar.map(|bar| bar.height(bar_height(layout.bar, layout.size.y)))));
        let body = row()
            .grow()
            .align(AlignItems::Stretch)
            .with(middle)
            .with(panel(side.map(|side| side.width(SIDE))));
        let frame = layer().with(panel(self.top.map(|top| top.height(TOP)))).with(body);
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
        layer()
            .with(layer().all(self.labels.elements))
            .with(frame)
            .with(layer().all(self.menu.map(|menu| menu.grow().blocking().menu())))
            .with(notices)
            .with(layer().all(self.tooltip))
    }
}
