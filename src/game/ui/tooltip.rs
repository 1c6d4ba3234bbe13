//! Shows the tooltip for whatever is under the pointer: a UI node that has a `Tip`, or else an
//! object on the field.

use bevy::{
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
    window::RequestRedraw,
};

use super::{
    element::{Element, column, key_hint, text},
    labels::Importance,
    panels::Panels,
    tip::Tip,
    widgets::{fact_row, space_between},
};
use crate::game::{
    core::{FrameSystems, Layout, Menu, Screen, theme, words::elide},
    input::Cursor,
};

/// Real seconds that the pointer must be over UI nodes before a tooltip appears, so that merely
/// crossing a panel shows none.
const HOVER_DELAY_SECONDS: f32 = 0.3;
/// Width of a tooltip, in UI pixels.
const TOOLTIP_WIDTH: f32 = 280.0;
/// Space between a tooltip and its subject or the window's edge, in UI pixels.
const TOOLTIP_GAP: f32 = 8.0;
/// Size of the square round the pointer that a tooltip avoids, in UI pixels.
const POINTER_SIZE: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PointerDwell>().add_systems(
        Update,
        (
            track_dwell.in_set(FrameSystems::Measure),
            describe_tooltip.after(FrameSystems::Draw).before(FrameSystems::SyncUi),
        ),
    );
}

/// How long the pointer has been still, which decides when tooltips appear.
#[derive(Resource, Default)]
pub struct PointerDwell {
    /// The pointer's last position, in window pixels. None if it is outside the window.
    pixel: Option<Vec2>,
    /// Real seconds since the pointer last moved.
    pub seconds: f32,
    /// Whether a mouse button has been down since the pointer last moved. This hides tooltips, so
    /// that the player can see the result of the click.
    pub is_dismissed: bool,
}

/// Updates `PointerDwell` from the pointer's movement and buttons.
fn track_dwell(
    mut dwell: ResMut<PointerDwell>,
    cursor: Res<Cursor>,
    mouse: Res<ButtonInput<MouseButton>>,
    time: Res<Time<Real>>,
) {
    if dwell.pixel == cursor.pixel {
        dwell.seconds += time.delta_secs();
    } else {
        *dwell = PointerDwell { pixel: cursor.pixel, ..default() };
    }
    dwell.is_dismissed |= mouse.get_pressed().chain(mouse.get_just_released()).next().is_some();
}

/// Chooses the tooltip for the hovered UI node or field object, and adds it to this
/// frame's panels.
fn describe_tooltip(
    mut panels: ResMut<Panels>,
    nodes: Query<(&Tip, &ComputedNode, &UiGlobalTransform)>,
    hovers: Res<HoverMap>,
    dwell: Res<PointerDwell>,
    layout: Res<Layout>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
    mut redraws: MessageWriter<RequestRedraw>,
    mut seconds_on_nodes: Local<f32>,
) {
    let pointer = dwell.pixel.filter(|_| !dwell.is_dismissed);
    let hits = hovers.get(&PointerId::Mouse).filter(|_| pointer.is_some());
    let hovered = hits.and_then(|hits| hits.keys().find_map(|&hit| nodes.get(hit).ok()));
    *seconds_on_nodes = hovered.map_or(0.0, |_| *seconds_on_nodes + time.delta_secs());
    let shown = match hovered {
        Some(_) if *seconds_on_nodes < HOVER_DELAY_SECONDS => {
            // An idle window would otherwise not redraw when the delay ends.
            redraws.write(RequestRedraw);
            None
        }
        Some((tip, node, transform)) => {
            let [centre, size] = [transform.translation, node.size()]
                .map(|physical| physical * node.inverse_scale_factor());
            Some((tip.clone(), Rect::from_center_size(centre, size)))
        }
        None => panels.field_tip.take().filter(|_| *menu == Menu::None).zip(pointer).map(
            |(tip, pixel)| {
                (tip, Rect::from_center_size(pixel / layout.scale, Vec2::splat(POINTER_SIZE)))
            },
        ),
    };
    panels.tooltip = shown.map(|(tip, subject)| {
        let tooltip = tooltip_box(tip);
        let is_over_field = layout.clear.contains(subject.center() * layout.scale);
        if *screen != Screen::Play || *menu != Menu::None || !is_over_field {
            return position_tooltip(tooltip, subject, &layout);
        }
        // Over the field in play, it goes wherever it covers least of what the player is working
        // on.
        let subject = Rect { min: subject.min * layout.scale, max: subject.max * layout.scale };
        panels.labels.reserve(subject, Importance::Essential);
        let size = tooltip.estimated_size() * layout.scale;
        tooltip.at(panels.labels.find_place(&layout, subject.center(), size).0.min / layout.scale)
    });
}

/// Builds the box that displays `tip`.
fn tooltip_box(tip: Tip) -> Element {
    let title = text(elide(&tip.title, 26)).font_size(15.0).bold();
    column()
        .width(TOOLTIP_WIDTH)
        .pad(12.0, 10.0)
        .gap(5.0)
        .rounded(8.0)
        .fill(theme::BACKDROP)
        .outline(theme::WALL_SIDE)
        .shadow()
        .with(space_between(title, column().with_all(tip.action.map(key_hint))))
        .with_all(tip.paragraphs.into_iter().map(|paragraph| text(paragraph).wrap()))
        .with_all(tip.facts.into_iter().map(|(name, value)| fact_row(name, value)))
}

/// Positions `tooltip` next to the rectangle `subject`, which is in UI pixels. Its height is not
/// known yet, so it is anchored on the side nearer the window's top or bottom edge, and grows
/// towards the middle.
fn position_tooltip(tooltip: Element, subject: Rect, layout: &Layout) -> Element {
    let (size, field) = (layout.size, layout.field);
    let (field_top, field_right) = (field.min.y / layout.scale, field.max.x / layout.scale);
    let is_in_side_panel = subject.center().x > field_right && subject.center().y > field_top;
    let is_in_middle = (subject.center().y / size.y - 0.5).abs() < 0.2;
    // Beside the subject, the tooltip has more room to grow than above or below it.
    let (left, [below, above]) = if is_in_side_panel {
        (field_right - TOOLTIP_GAP - TOOLTIP_WIDTH, [subject.min.y, subject.max.y])
    } else if is_in_middle && subject.max.x + TOOLTIP_WIDTH + 2.0 * TOOLTIP_GAP < size.x {
        (subject.max.x + TOOLTIP_GAP, [subject.min.y, subject.max.y])
    } else if is_in_middle {
        (subject.min.x - TOOLTIP_GAP - TOOLTIP_WIDTH, [subject.min.y, subject.max.y])
    } else {
        (
            subject.center().x - TOOLTIP_WIDTH / 2.0,
            [subject.max.y + TOOLTIP_GAP, subject.min.y - TOOLTIP_GAP],
        )
    };
    tooltip.absolute().style(|node| {
        node.left = px(left.min(size.x - TOOLTIP_WIDTH - TOOLTIP_GAP).max(TOOLTIP_GAP).round());
        if subject.center().y < size.y / 2.0 {
            node.top = px(below.max(TOOLTIP_GAP).round());
        } else {
            node.bottom = px((size.y - above).max(TOOLTIP_GAP).round());
        }
    })
}
