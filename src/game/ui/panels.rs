//! The slots that hold each frame's panels, and their layout in the window.

use bevy::prelude::*;

use super::{
    element::{Element, column, row},
    labels::Labels,
    tip::Tip,
};
use crate::game::core::{BottomPanel, Layout, MeasureLayout, Screen, Settings, theme};

/// Height of the workshop's top panel, in UI pixels.
const TOP_PANEL_HEIGHT: f32 = 44.0;
/// Width of the workshop's side panel, in UI pixels.
const SIDE_PANEL_WIDTH: f32 = 240.0;
/// Height of the workshop's hint, under the field, in UI pixels.
const HINT_HEIGHT: f32 = 34.0;
/// Height of the workshop's bottom bar when it shows the tools, in UI pixels.
const TOOL_BAR_HEIGHT: f32 = 60.0;
/// Height of the panels that float at the top of the play screen, in UI pixels.
pub const FLOATING_TOP_HEIGHT: f32 = 36.0;
/// Space between a floating panel and the window's edge, or the next panel, in UI pixels.
pub const FLOATING_GAP: f32 = 6.0;
/// The window size that the panels are designed for. In a larger window they are scaled up.
const REFERENCE_WINDOW_SIZE: Vec2 = vec2(1280.0, 720.0);
/// The smallest area that the panels fit in, in UI pixels. The UI scale is lowered if it would
/// leave less.
const MIN_UI_SIZE: Vec2 = vec2(850.0, 480.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Panels>().add_systems(Update, measure_layout.in_set(MeasureLayout));
}

/// The panels to show in this frame. Systems fill the slots, and `sync_panels` empties them.
#[derive(Resource, Default)]
pub struct Panels {
    /// The row of panels that floats over the top of the field, in play.
    pub floating_top: Option<Element>,
    /// The panels that float over the bottom of the field, in play.
    pub floating_bottom: Option<Element>,
    /// The column that lies to the left of the field, between those two, in play.
    pub floating_left: Option<Element>,
    /// The workshop's panel along the top of the window.
    pub top: Option<Element>,
    /// The workshop's panel to the right of the field.
    pub side: Option<Element>,
    /// The workshop's line of advice under the field.
    pub hint: Option<Element>,
    /// The workshop's bar at the bottom of the window. `Layout::bottom_panel` decides its height.
    pub bar: Option<Element>,
    /// Labels and cards over the field.
    pub labels: Labels,
    /// Banners, stacked downwards from the top of the field.
    pub banners: Vec<Element>,
    /// The menu or screen that covers the window and takes the keyboard focus. Give each menu its
    /// own key, so that the focus is reset when it opens.
    pub menu: Option<Element>,
    /// Toasts, stacked at the bottom left above every panel and menu.
    pub toasts: Vec<Element>,
    /// The tooltip for the object on the field that is under the pointer, if any.
    pub field_tip: Option<Tip>,
    /// The tooltip to draw, already positioned.
    pub(super) tooltip: Option<Element>,
}

/// Computes the UI scale and the field's rectangle from the window's size and the settings.
fn measure_layout(
    window: Single<&Window>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    mut layout: ResMut<Layout>,
    mut ui_scale: ResMut<UiScale>,
) {
    let size = window.size().max(Vec2::ONE);
    let preferred_scale = f32::from(settings.ui_scale) / 100.0
        * (size / REFERENCE_WINDOW_SIZE).min_element().max(1.0);
    // Round the scale down to a multiple of 1/40, because each text size needs its own font atlas.
    let scale = ((preferred_scale.min((size / MIN_UI_SIZE).min_element()) * 40.0 + 0.01).floor()
        / 40.0)
        .max(0.25);
    let inset = |top_left: Vec2, bottom_right: Vec2| Rect {
        min: top_left * scale,
        max: size - bottom_right * scale,
    };
    let whole = inset(Vec2::ZERO, Vec2::ZERO);
    let (field, clear) = match screen.get() {
        Screen::Play => {
            let [top, bottom] = [FLOATING_TOP_HEIGHT, layout.floating_bottom_height]
                .map(|height| vec2(0.0, height + FLOATING_GAP));
            (whole, inset(top.with_x(layout.floating_left_width), bottom))
        }
        Screen::Workshop => {
            let bottom = HINT_HEIGHT + bar_height(layout.bottom_panel, size.y / scale);
            let field = inset(vec2(0.0, TOP_PANEL_HEIGHT), vec2(SIDE_PANEL_WIDTH, bottom));
            (field, field)
        }
        _ => (whole, whole),
    };
    *layout = Layout { scale, size: size / scale, field, clear, ..*layout };
    if ui_scale.0 != scale {
        ui_scale.0 = scale;
    }
}

/// Returns the height of the bottom bar. The result and `window_height` are in UI pixels.
fn bar_height(bar: BottomPanel, window_height: f32) -> f32 {
    match bar {
        BottomPanel::Tools => TOOL_BAR_HEIGHT,
        BottomPanel::Drawer => (window_height / 3.0).round().max(190.0),
    }
}

impl Panels {
    /// Assembles all the panels into one element that covers the window. Each slot keeps its
    /// position in the tree even when it is empty.
    pub(super) fn compose(self, layout: &Layout, has_panel_focus: bool) -> Element {
        let take_focus = |panels: Element| if has_panel_focus { panels.menu() } else { panels };
        let is_floating = self.floating_top.is_some();
        let side = self.side.map(take_focus);
        let panel = |content: Option<Element>| match content {
            Some(content) => content.no_shrink().fill(theme::PANEL).blocking().clip(),
            None => row().style(|node| node.display = Display::None),
        };
        let layer = || column().cover_parent();
        let field = column()
            .grow()
            .with_all(self.banners)
            .align(AlignItems::Center)
            .pad(12.0, 12.0 + (layout.clear.min.y - layout.field.min.y) / layout.scale)
            .gap(8.0)
            .clip();
        let middle = column()
            .grow()
            .with(field)
            .with(panel(self.hint.map(|hint| hint.height(HINT_HEIGHT))))
            .with(panel(
                self.bar.map(|bar| bar.height(bar_height(layout.bottom_panel, layout.size.y))),
            ));
        let body = row()
            .grow()
            .align(AlignItems::Stretch)
            .with(middle)
            .with(panel(side.map(|side| side.width(SIDE_PANEL_WIDTH))));
        let frame =
            layer().with(panel(self.top.map(|top| top.height(TOP_PANEL_HEIGHT)))).with(body);
        let beside_field = layout.size - layout.clear.max / layout.scale;
        let toasts = layer()
            .with_all(self.toasts)
            .align(AlignItems::Start)
            .justify(JustifyContent::End)
            .gap(6.0);
        let toasts = toasts.style(|node| {
            node.padding =
                UiRect::new(px(12), px(beside_field.x + 12.0), px(0), px(beside_field.y + 12.0))
        });
        // The cards come first, so that the keyboard's focus starts on them.
        let edges = layer().pad(FLOATING_GAP, FLOATING_GAP).justify(JustifyContent::SpaceBetween);
        let (top, height) = (
            layout.clear.min.y / layout.scale + FLOATING_GAP,
            layout.clear.height() / layout.scale - 2.0 * FLOATING_GAP,
        );
        let left =
            self.floating_left.map(|left| left.max_height(height).at(vec2(FLOATING_GAP, top)));
        let floating = layer()
            .with(layer().with_all(self.labels.cards))
            .with(layer().with_all(left))
            .with(edges.with_all(self.floating_top).with_all(self.floating_bottom));
        layer()
            .with(layer().with_all(self.labels.elements))
            .with(if is_floating { take_focus(floating) } else { floating })
            .with(frame)
            .with(layer().with_all(self.menu.map(|menu| menu.grow().blocking().menu())))
            .with(toasts)
            .with(layer().with_all(self.tooltip))
    }
}
