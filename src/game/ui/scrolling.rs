//! Scrollbars for scrolling elements.

use bevy::{
    prelude::*,
    ui_widgets::{ControlOrientation, Scrollbar, ScrollbarThumb},
};

use crate::game::core::theme;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hide_unneeded_scrollbars);
}

/// Returns a vertical scrollbar for the scrolling node `area`. It must be spawned as a child of
/// that node.
pub(super) fn scrollbar(area: Entity) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(2),
        top: px(0),
        bottom: px(0),
        width: px(5),
        ..default()
    };
    let thumb = ScrollbarThumb { border_radius: BorderRadius::all(px(2.5)), border: UiRect::ZERO };
    (
        node,
        Scrollbar::new(area, ControlOrientation::Vertical, 16.0),
        IgnoreScroll(BVec2::TRUE),
        Visibility::Hidden,
        children![(thumb, BackgroundColor(theme::WALL_SIDE))],
    )
}

/// Shows each scrollbar only while its area's content overflows.
fn hide_unneeded_scrollbars(
    mut bars: Query<(&Scrollbar, &mut Visibility)>,
    areas: Query<&ComputedNode>,
) {
    for (bar, mut visibility) in &mut bars {
        let overflows =
            areas.get(bar.target).is_ok_and(|area| area.content_size().y > area.size().y + 2.0);
        visibility.set_if_neq(if overflows { Visibility::Inherited } else { Visibility::Hidden });
    }
}
